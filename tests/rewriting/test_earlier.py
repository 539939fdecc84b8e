"""`--earlier`: a rewrite keeps away from the texts that were published before it."""

import json
from collections import Counter
from random import Random

import pytest
from support import ScriptedChat, lines_of, rewrite_with, run
from voices import NOTICE, OWN
from voices.posts import POSTS

import stylomask
from stylomask.features.style import SIZE
from stylomask.habits.earlier import Earlier
from stylomask.habits.writer import Writers
from stylomask.rewriting.even.typography import Typography
from stylomask.rewriting.fillers import without_fillers
from stylomask.rewriting.units import prepare
from stylomask.text.document import Document
from stylomask.text.draft import parse

*PUBLISHED, DRAFT = POSTS
CHASE = "The ferret chased the plumber."


def after(*texts):
    return Earlier(list(map(Document, texts)))


def rewritten(text, earlier, *replies, **settings):
    return rewrite_with(ScriptedChat(lambda _: list(replies)), text, earlier=after(*earlier), **settings)


@pytest.mark.parametrize("method", ["rules", "blend"])
def test_the_aside_and_the_sign_off_go_and_the_phrase_that_stays_is_reported(method):
    alone, result = (rewritten(DRAFT, earlier, method=method) for earlier in ((), PUBLISHED))
    assert "Frankly" in alone.text and "Mind how" in alone.text and not alone.shared
    assert "Frankly" not in result.text and "The new table" in result.text
    assert result.text.endswith("spoke frankly about it.\n")
    assert [(mark.kind, mark.text.strip()) for mark in result.removed] == [("sign-off", "Mind how you go.")]
    assert any("breakfast" in result.text[place.start : place.end] for one in result.shared for place in one.spans)
    assert "still shares wording" in result.warnings[-1] and "|earlier:2|" in result.signature


def test_a_kept_term_spares_the_sign_off_which_is_then_reported():
    result = rewritten(DRAFT, PUBLISHED, method="rules", keep=["how you go"])
    assert "Mind how you go" in result.text and "sign-off" in [habit.kind for habit in result.shared]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"{CHASE} Mind how you go!", CHASE),
        (f"{CHASE}\n\nMind how you go.\n\nBest wishes,\nOmar Haddad", f"{CHASE}\n\nBest wishes,"),
        ("Mind how you go.", None),
        (f"{CHASE} Mind how you go. The path by the old mill has been under water all week.", None),
        (f'{CHASE}\n\n"Mind how you go."', None),
        (f"{CHASE}\n\n- Mind how you go.", None),
        (f"{CHASE}\n\n```\n\nMind how you go.\n\n```", None),
    ],
)
def test_only_a_closing_in_the_writers_own_words_is_a_sign_off(text, left):
    draft = parse(Document(text), remove_marks=True, sign_offs=after(*PUBLISHED).sign_offs)
    assert draft.scrubbed.text == (left or text)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("The plan is, frankly, a mess.", "The plan is a mess."),
        ("We paid, and frankly, we lost.", "We paid, and we lost."),
        ("She spoke plainly and frankly, which we liked.", None),
        ("Honestly, the ferret chased the plumber.", None),
        ("Look, listen and learn from the ferret.", None),
    ],
)
def test_an_aside_is_cut_only_if_it_is_one_and_was_used_before(text, left):
    units = without_fillers(prepare(parse(Document(text))), [Document("Frankly, it rained.\n\nLook, we tried.")])
    assert " ".join(unit.text for unit in units) == (left or text)


def test_an_aside_of_the_known_writing_is_cut_too():
    text = "Honestly, the ferret chased the plumber."
    with_it, without = (stylomask.rewrite(text, method="rules", me=me) for me in ("Honestly, we lost.", "We lost it."))
    assert "onestly" not in with_it.text and "onestly" in without.text


def test_blend_is_briefed_against_the_earlier_wording_and_chooses_away_from_it():
    versions = "The ferret eagerly pursued the plumber.", "The ferret keenly pursued the plumber."
    for used, unused in (versions, versions[::-1]):
        assert rewritten("The ferret avidly chased the plumber.", [used], *versions).text == unused
    chat = ScriptedChat(lambda _: [])
    rewrite_with(chat, "The goat gleefully ate a hat.", earlier=after("We sang gleefully."), effort="quick")
    assert "gleefully" in lines_of(chat.requests[0])["Avoid"] and chat.requests[0].steer("", " gleefully") < 0


def test_rules_choose_away_from_the_earlier_wording():
    text = "Hence, the ferret chased the plumber."
    for used, unused in (("Consequently", "Therefore"), ("Therefore", "Consequently")):
        earlier = [f"{used}, the ferret ate. As a result, the hens left. " * 5]
        assert rewritten(text, earlier, method="rules").text.startswith(unused)


def test_earlier_habits_lead_as_far_as_the_crowd_and_no_further():
    habits = Writers().habits(parse(Document(OWN)))
    leaning = habits.after(Counter({SIZE: 500, "word:the": 120}))
    usual = int(habits.crowd.rate("word:the") * 500)
    added = [leaning.trace("word:the", n, 500) - habits.trace("word:the", n, 500) for n in (0, usual, 2 * usual)]
    assert added[0] == pytest.approx(added[1]) and added[1] < added[2]


def test_a_series_goes_through_the_ways_of_typing_even_with_one_seed():
    plain, texts, ways = parse(Document('It\'s a "big" ferret - a fast one.')), [], []
    for _ in range(3):
        ways.append(Typography.drawn(plain, Random(0), after(*texts).drafts))
        texts.append(plain.unmask(ways[-1].typed(plain, plain.sentences[0].masked)) + ' He is 5" tall.')
    assert len({way.dash for way in ways}) == len({(way.opening, way.apostrophe) for way in ways}) == 3
    assert len({after(*POSTS[:count]).varied(7) for count in range(4)}) == 4 and after().varied(7) == 7


def test_the_draft_itself_and_other_authors_are_not_its_earlier_texts():
    earlier = Earlier([Document(DRAFT, author="a"), Document(POSTS[0], author="a"), Document(POSTS[1], author="b")])
    assert [one.text for one in earlier.before(Document(DRAFT, author="a")).documents] == [POSTS[0]]
    result = rewritten(DRAFT, [DRAFT], method="rules")
    assert "Mind how you go" in result.text and "nothing to avoid" in result.warnings[-1]


def test_a_baseline_says_that_it_avoids_nothing_and_strangers_share_nothing():
    assert any("does not avoid" in said for said in rewritten(DRAFT, PUBLISHED, method="llm").warnings)
    assert not stylomask.rewrite(NOTICE, method="rules", earlier=POSTS).shared
    with pytest.raises(stylomask.InputError, match="--earlier is empty"):
        stylomask.rewrite(DRAFT, method="rules", earlier=[" "])


def test_the_command_reads_a_folder_and_lists_what_is_still_shared(tmp_path):
    for number, post in enumerate(PUBLISHED):
        (tmp_path / f"{number}.txt").write_text(post)
    status, out, said = run("rewrite", "-", "--method", "rules", "--earlier", tmp_path, "--json", stdin=DRAFT.encode())
    assert status == 0 and "breakfast" in json.loads(out)["shared"][0]["message"]
    assert "Your earlier texts have the same wording" in said and "(sign-off)" in said
