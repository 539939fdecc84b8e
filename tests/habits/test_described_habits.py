import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from voices import KNOWN, OWN, STRANGER, crowd

import stylomask
from stylomask.habits import phrasing
from stylomask.habits.prose import Prose
from stylomask.habits.tells import tells
from stylomask.text.document import Document
from stylomask.text.draft import parse


def habits(text, **options):
    """Each habit's kind and message, and the text at its places."""
    found = stylomask.inspect(text, **options).habits
    return [(habit.kind, habit.message, [text[place.start : place.end] for place in habit.spans]) for habit in found]


def places(text, kind, **options):
    return [texts for found, _, texts in habits(text, **options) if found == kind]


def test_a_habit_gives_both_rates_and_its_places():
    ((message, texts),) = [(m, texts) for _, m, texts in habits(OWN, me=KNOWN) if 'with "So"' in m]
    assert message.startswith('You open 1 sentence in 7 with "So"; others, 1 in ')
    assert texts == ["So"] * 4


def test_places_are_in_the_original_despite_hidden_characters():
    assert ["So"] * 4 in places(OWN.replace("office", "of\u200b\u200bfice"), "opener", me=KNOWN)


def test_with_known_writing_only_the_habits_that_it_shares_are_given():
    assert places(STRANGER, "typography")[0][0] == "  "
    assert not places(STRANGER, "typography", me=KNOWN)


def test_a_name_made_of_plain_words_is_no_habit():
    draft = "Rain fell on Black Friars. " * 6
    assert any("black" in message for _, message, _ in habits(draft.replace("Black Friars", "black friars")))
    assert not any("black" in message for _, message, _ in habits(draft))


def test_a_habit_that_the_others_share_is_none():
    assert places(OWN, "opener") and not places(OWN, "opener", others=crowd(OWN))


def test_a_misspelling_is_shared_only_if_the_known_writing_has_it():
    draft = f"{OWN}\nI didn't recieve the letter."
    assert places(draft, "shared misspelling", me=KNOWN) == [["definately"]]
    assert places(draft, "misspelling", me=KNOWN) == [["recieve"]]
    assert places(draft, "misspelling") == [["definately"], ["recieve"]]


def test_rare_words_and_phrases_are_shared_but_names_and_everyday_phrases_are_not():
    known = [*KNOWN, "It was a hopeless kerfuffle. We ate flabby crumpets with Ines Varga at the end of the day."]
    draft = "What a kerfuffle! At the end of the day Ines Varga prefers flabby crumpets."
    shared = {text for kind, _, texts in habits(draft, me=known) if kind.startswith("shared") for text in texts}
    assert {"kerfuffle", "flabby crumpets"} <= shared <= {"kerfuffle", "flabby crumpets", "crumpets"}


def test_quotations_and_code_are_not_the_writers_habits():
    draft = 'He wrote "I will definately be there on time" and ran `recieve now` twice.'
    assert not places(draft, "misspelling")


@pytest.mark.parametrize(
    ("name", "text", "tally"),
    [
        ("two-spaces", "It rained.  We left. They stayed.", (1, 2)),
        ("indent", "It rained.\n\tWe left.\n\n   They stayed.\nAll was well.", (2, 3)),
        ("spaced-indent", "It rained.\n\tWe left.\n\n   They stayed.\nAll was well.", (1, 2)),
        ("trailing-space", "It rained. \nWe left.\n\tThey stayed.  So did I. ", (1, 2)),
        ("extra-lines", "It rained.\n\n \nWe left.\n\n\tThey stayed.\nAll was well.", (1, 3)),
        ("no-blank-line", "It rained.\n\n \nWe left.\n\n\tThey stayed. \n\tAll was well.", (1, 3)),
        ("serial-comma", "We had eggs, ham, and tea. They had rice, fish and beer.", (1, 2)),
        ("lower-case-i", "Then i left, and I know i did.", (2, 3)),
        ("missing-apostrophe", "We dont go, and they don’t stay.", (1, 2)),
        ("british", "The colour of the center.", (1, 2)),
        ("bare-opener", "However we left. However, they stayed however long.", (1, 2)),
        ("semicolon", "We left; they stayed.", (1, 4)),
    ],
)
def test_a_tell_counts_its_uses_and_its_chances(name, text, tally):
    (tell,) = [tell for tell in tells() if tell.name == name]
    assert tell.tally(Prose.of(parse(Document(text)))) == tally


def test_an_indent_is_a_habit_at_its_places():
    assert places(OWN.replace("\n\n", "\n\n\t"), "layout") == [["\t"] * 3]
    assert not places(OWN, "layout")


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("It rained.\n\n\nWe left.  \nThey stayed.", "markdown"),
        ("It rained.\n\n  We left.", "latex"),
        ("- It rained.\n  - We left.", "text"),
        ("The Flood\n\n\nIt rained.\n\n> We left.\n\n\nThey stayed.", "text"),
        ("It rained all through the night and into the \n   morning, and we left.", "text"),
    ],
    ids=["markdown", "latex", "list", "heading and quotation", "wrapped line"],
)
def test_structure_and_wrapping_are_not_layout(text, format):
    assert Prose.of(parse(Document(text, format))).breaks == ()


def test_layout_keeps_its_places_when_prose_is_joined_and_cut():
    one = Prose.of(parse(Document("It rained.\n\tWe left. \nThey stayed.")))
    twice = Prose.joined([one, one])
    assert [space for _, space in twice.breaks] == ["\n\t", " \n"] * 2
    assert twice.part(3, 6) == one
    assert twice.part(1, 4).breaks == ((len("We left."), " \n"),)


def test_rates_are_put_in_round_numbers():
    assert phrasing.per_sentence("So", 0.2, 1 / 61.7) == 'You open 1 sentence in 5 with "So"; others, 1 in 62.'
    assert phrasing.per_word("shout", 1 / 1234, 1e-7) == "You shout once in 1,200 words; others, almost never."
    assert phrasing.per_chance("shout", 1, 0.7) == "You shout every time; others, 7 in 10."


PIECES = st.sampled_from(
    [*'So|i|the|definately|Ann|don’t|`x`|# |> |- |"|!|...|;|—|\u200b|é|😀|12|\n|\n\n|. |, '.split("|"), *" " * 9]
)


@settings(max_examples=60)
@given(st.lists(PIECES, max_size=80).map("".join))
def test_any_draft_gets_a_score_and_places_inside_it(tail):
    draft = f"{OWN[:400]} {tail}"
    found = stylomask.inspect(draft, me=KNOWN)
    spans = [*found.identifiers, *(place for habit in found.habits for place in habit.spans)]
    assert 0 <= found.score <= 1 and all(0 <= span.start < span.end <= len(draft) for span in spans)
