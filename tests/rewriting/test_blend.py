"""`blend`'s logic, with a scripted rewriter and a scripted checker."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import ANY

import pytest
from support import SMALL_MODEL, ScriptedChat, ScriptedChecker, lines_of, rewrite_with

from stylomask.habits.writer import Writers
from stylomask.models.loading import ModelChoice
from stylomask.rewriting.prompts import INSTRUCTED, TUNED
from stylomask.rewriting.slips import is_slip
from stylomask.text.document import Document

TESTS = Path(__file__).parents[1]
# No rule applies to these, so any change comes from the script.
CHASE = "The ferret chased the plumber."
PASSIVE = "The plumber was chased by the ferret."
WHILE = Writers([Document("We frankly ate while they slept, and they sang while we frankly worked. " * 40)])


def saying(*replies):
    return ScriptedChat(lambda _: list(replies))


def offered(result):
    return {text for edit in result.edits for text in (edit.replacement, *edit.alternatives)}


def test_a_sound_reply_is_used_and_the_others_are_offered():
    other = "The ferret pursued the plumber."
    checker = ScriptedChecker({PASSIVE: 0.99, other: 0.9}, otherwise=0.3)
    result = rewrite_with(saying(other, PASSIVE, "The ferret met the plumber."), CHASE, checker=checker)
    assert (offered(result), result.untouched) == ({PASSIVE, other}, ())


@pytest.mark.parametrize(
    ("passage", "reply"),
    [
        (CHASE, "The plumber was not chased by the ferret."),
        (CHASE, "The plumber was chased by the the ferret."),
        (CHASE, "The plumber was **chased** by the ferret."),
        (CHASE, "The ferret, chased the plumber."),
        (CHASE, "The plumber was chased by Ann."),
        ("The manager falsified the safety records.", "The safety records were altered by the manager."),
        ("There was a ferret chasing the plumber.", "A ferret chasing the plumber."),
        ("The ferret ran off, chasing the plumber.", "The ferret fled. Chasing the plumber."),
        ("The ferret chased 2 hens.", "Two hens were chased by the ferret."),
        ("The ferret chased 2 hens.", "The ferret went after 3 hens."),
        ("The ferret chased over 20 hens.", "The ferret went after 20 hens."),
        ("Who chased the plumber on Tuesday?", "The plumber was chased on Tuesday."),
        ("The ferret chased @plumber on Tuesday.", "On Tuesday, the ferret chased."),
        ('He wrote "we are all of us sorry, I think" there.', 'There he wrote [A] and "so on".'),
    ],
)
def test_hard_rules_overrule_a_checker_that_passes_anything(passage, reply):
    assert reply not in offered(rewrite_with(saying(reply), passage))


@pytest.mark.parametrize(
    "reply",
    [
        f"Here is the reworded passage:\n\n{PASSIVE}",
        f'"{PASSIVE}"',
        f"Reworded: {PASSIVE}",
        f"{PASSIVE}\n\n(I used the passive.)",
        PASSIVE.replace(" by", "\nby"),
    ],
)
def test_a_reply_is_read_however_the_model_sets_it_out(reply):
    assert rewrite_with(saying(reply), CHASE, checker=ScriptedChecker({PASSIVE: 0.9}, otherwise=0)).text == PASSIVE


def test_the_brief_has_the_writers_habits_and_steers_the_sampler():
    chat = saying()
    rewrite_with(chat, f"{CHASE}\n\nThe goat frankly dozed while the hens ate.", writers=WHILE, effort="quick")
    request = chat.requests[1]
    lines = lines_of(request)
    assert lines["After"] == CHASE and {"while", "frankly"} <= set(lines["Avoid"].split())
    assert not {"goat", "hens"} & set(lines["Avoid"].split())
    assert request.steer("", " while") < request.steer("", " goat") == 0 and lines["Prefer"]


def test_the_version_with_fewer_habits_wins_unless_it_is_much_riskier():
    text, kept, dropped = (f"The goat {words} the hens ate." for words in ("dozed while", "slept while", "dozed as"))

    def chosen(soundness):
        checker = ScriptedChecker({dropped: soundness}, otherwise=0.999)
        return rewrite_with(saying(kept, dropped), text, writers=WHILE, checker=checker).text

    assert (chosen(0.97), chosen(0.3)) == (dropped, kept)


def test_the_tuned_model_gets_the_same_question_without_the_words_to_prefer():
    plain, tuned = saying(PASSIVE), saying(PASSIVE)
    tuned.tuned = True
    for chat in (plain, tuned):
        rewrite_with(chat, CHASE)
    assert lines_of(tuned.requests[0]) | {"Prefer": ANY} == lines_of(plain.requests[0])
    assert "Prefer" not in lines_of(tuned.requests[0])
    assert (plain.requests[0].prompt, tuned.requests[0].prompt) == (INSTRUCTED, TUNED)


def tuned_saying(*replies):
    chat = saying(*replies)
    chat.tuned = True
    return chat


def test_the_tuned_models_sound_changes_are_taken_from_all_its_versions_and_the_wrong_one_is_left():
    text = "The goat dozed while the hens ate behind the barn, and the farmer frankly envied the goat."
    replies = text.replace("while", "as").replace("barn", "pond"), text.replace("frankly", "honestly")
    checker = ScriptedChecker()
    checker.soundness = lambda pairs: [0.1 if "pond" in version else 0.99 for _, version in pairs]
    found = rewrite_with(tuned_saying(*replies), text, writers=WHILE, checker=checker, effort="quick").text
    assert "dozed as the hens ate behind the barn" in found and "honestly" in found


def test_a_change_that_gains_little_is_not_worth_its_risk():
    text = "The goat dozed while the hens ate behind the barn."
    reply = "The goat dozed as the hens ate behind the shed."
    assert rewrite_with(saying(reply), text, writers=WHILE, checker=ScriptedChecker(otherwise=0.95)).text == reply
    result = rewrite_with(tuned_saying(reply), text, writers=WHILE, checker=ScriptedChecker(otherwise=0.95))
    assert result.text == text.replace("while", "as")


def test_a_change_is_checked_alone_and_once():
    text, checker = "The goat dozed while the hens ate behind the barn.", ScriptedChecker(otherwise=0.1)
    replies = "The goat dozed as the hens ate behind the shed.", "A goat dozed as the hens ate behind the barn."
    assert rewrite_with(tuned_saying(*replies), text, writers=WHILE, checker=checker).text == text
    assert checker.pairs.count((text, text.replace("while", "as"))) == 1
    assert not {version for _, version in checker.pairs} & set(replies)


def test_a_hard_rule_stops_one_change_and_not_the_others():
    text = "The goat dozed while the hens ate behind the 2 barns."
    reply = "The goat dozed as the hens ate behind the 3 barns."
    assert rewrite_with(tuned_saying(reply), text, writers=WHILE).text == text.replace("while", "as")


@pytest.mark.parametrize("force", ["can", "can even", "will at the very least"])
def test_a_change_by_the_tuned_model_keeps_a_modal_and_its_like(force):
    text, weaker = f"The goat {force} doze in the shade while the hens eat.", " ".join(force.split()[:-1][:1])
    reply = f"The goat {weaker} {'doze' if weaker else 'dozes'} in the shade as the hens eat."
    assert all(force in one for one in offered(rewrite_with(tuned_saying(reply), text, writers=WHILE)))


@pytest.mark.parametrize(
    ("before", "after", "slips"),
    [
        ("They reached the large fields.", "They reached the fields.", True),
        ("It brought more foreign seeds.", "It brought foreign seeds.", True),
        ("They were leaving or had left.", "They had left or left or left.", True),
        ("It is hard for many farms.", "It is hard for farms.", True),
        ("The help is often late.", "The help is usually late.", True),
        ("They reached the large fields.", "They reached the big fields.", False),
        ("I know that they really left.", "I know they left.", False),
        ("They may leave.", "They might leave.", False),
    ],
)
def test_the_tuned_models_usual_slips_are_known(before, after, slips):
    assert is_slip(before, after) == slips


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("The code changes every few seconds.", "The code changes each few seconds."),
        ("It not only hurts the town, but it also hurts us.", "It not only hurts the town. However, it also hurts us."),
    ],
)
def test_a_set_phrase_is_not_broken(text, reply):
    assert reply not in offered(rewrite_with(saying(reply), text))


def test_a_cut_cannot_leave_a_phrase_for_a_sentence():
    text, reply = (f"One brief perusal of the menu{joint} I was sure." for joint in (" and", "."))
    assert reply not in offered(rewrite_with(saying(reply), text))


def test_a_passage_whose_marks_alone_changed_is_reported_as_left():
    result = rewrite_with(tuned_saying("The ferret chased the plumber."), "The ferret chased the plumber!")
    assert [left.reason for left in result.untouched] == ["no rewrite passed the checks"]


@pytest.mark.parametrize("tuned", [True, False])
def test_a_failed_passage_is_told_what_went_wrong(tuned):
    mended = "Our 12 hens were chased by the ferret."
    chat = ScriptedChat(lambda asked: [mended if lines_of(asked).get("Keep") == "12" else "A ferret went after hens."])
    chat.tuned = tuned
    assert rewrite_with(chat, "The ferret chased our 12 hens.").text == mended


def test_what_no_reply_mends_falls_to_rules_and_then_is_reported_with_its_brief():
    stubborn = "The goat dozed while the hens ate."
    text = f"We left because we were cold.\n\n# A\n\n{stubborn}"
    result = rewrite_with(saying(), text, writers=WHILE, checker=ScriptedChecker(otherwise=0))
    assert [edit.reason for edit in result.edits] == ["rules"]
    left = result.untouched[-1]
    assert (result.original[left.start : left.end], left.reason) == (stubborn, "no rewrite passed the checks")
    assert '"while"' in left.advice


def test_rules_take_out_a_habit_that_the_models_version_kept_if_the_checker_agrees():
    writers = Writers([Document("Many goats ate, and many hens saw many foxes. " * 40)])
    text, reply = "The ferret chased many hens.", "The ferret pursued many hens."
    touched = rewrite_with(saying(reply), text, writers=writers).text
    assert "pursued" in touched and "many" not in touched
    checker = ScriptedChecker({reply: 0.99}, otherwise=0.1)
    assert rewrite_with(saying(reply), text, writers=writers, checker=checker).text == reply


def test_short_sentences_may_be_joined_and_go_on_alone_if_that_fails():
    text, joined = f"{CHASE} It hid.", "The ferret chased the plumber and then hid."
    assert rewrite_with(saying(joined), text).text == joined
    chat = ScriptedChat(lambda request: [PASSIVE] * (lines_of(request)["Text"] == CHASE))
    assert rewrite_with(chat, text).text == f"{PASSIVE} It hid."


def test_a_sentence_cannot_lose_its_full_stop_to_the_next():
    text = "The ferret hid. The plumber left."
    for reply, is_used in (
        ("The ferret vanished The plumber left.", False),
        ("The ferret hid as the plumber left.", True),
    ):
        chat = ScriptedChat(lambda request, reply=reply: [reply] * (lines_of(request)["Text"] == text))
        assert (reply in offered(rewrite_with(chat, text))) == is_used


def test_an_aside_keeps_both_its_dashes_or_neither():
    text = "The ferret - a small one - hid in the shed."
    for reply, is_used in (
        ("The ferret, a little one - hid in the shed.", False),
        ("The ferret, a little one, hid in the shed.", True),
    ):
        chat = ScriptedChat(lambda _, reply=reply: [reply])
        assert any("little" in one for one in offered(rewrite_with(chat, text))) == is_used


def test_what_still_stands_out_goes_round_again_and_is_checked_against_the_original():
    text, once, twice = (f"The goat {words} the hens ate." for words in ("dozed while", "slept while", "slept as"))
    chat, checker = (
        ScriptedChat(lambda request: [{text: once, once: twice}[lines_of(request)["Text"]]]),
        ScriptedChecker(),
    )
    assert rewrite_with(chat, text, writers=WHILE, checker=checker).text == twice
    assert checker.pairs == [(text, once), (text, twice)]


@pytest.mark.parametrize(
    ("text", "reply", "expected"),
    [
        ("# Some thoughts on ferrets", "A few ideas about ferrets.", "# A few ideas about ferrets"),
        ("Cheers,", "Thanks.", "Thanks,"),
        ("Bring these things:", "Take the following:", "Take the following:"),
        ("Maria Lopez", "Lopez, Maria", "Maria Lopez"),
    ],
)
def test_headings_and_greetings_are_reworded_and_keep_their_ending(text, reply, expected):
    assert rewrite_with(saying(reply), text).text == expected


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ('The crew asked him, "Why are the buses moving today?" We left.', '"[A]" the entire crew asked him.'),
        ("The manager ignored the whole crew.[^1] We left.", "The crew[A] was ignored by the manager."),
        ("The buses were all **old and rusty.** We left.", "[A] is what the buses all were."),
    ],
)
def test_a_sentence_that_ends_in_protected_text_still_ends_there(text, reply):
    chat = ScriptedChat(lambda request: [reply] * (lines_of(request)["Text"] != "We left."))
    assert "reworded" not in [edit.reason for edit in rewrite_with(chat, text).edits]


def test_a_name_in_lower_case_does_not_cost_the_sentence_its_capital():
    reply = "The refund was refused by eBay."
    assert rewrite_with(saying(reply), "eBay refused the refund.").text == reply


@pytest.mark.parametrize(
    "text",
    [
        "## References\n\nSmith, J. (2019). Why big buses stop on the hills. Leeds: Ferret Press.",
        "# What we saw at the depot\n\n[Up](#what-we-saw-at-the-depot)",
        "# Die Bremsen in den Bussen sind seit Wochen kaputt",
        "Bitte nicht stören.",
    ],
)
def test_references_linked_headings_and_other_languages_are_not_reworded(text):
    chat = saying()
    assert rewrite_with(chat, f"{CHASE} {CHASE} {PASSIVE}\n\n{text}", effort="quick").text.endswith(text)
    assert all("ferret" in lines_of(request)["Text"] for request in chat.requests)


def test_a_seed_gives_the_same_questions_in_any_process():
    code = f"from support import *; c = ScriptedChat(lambda _: []); rewrite_with(c, {PASSIVE!r}); "
    code += "print([(r.text, r.steer('', 'any')) for r in c.requests])"
    environments = (os.environ | {"PYTHONHASHSEED": seed} for seed in "12")
    one, other = (subprocess.check_output([sys.executable, "-c", code], env=env, cwd=TESTS) for env in environments)
    assert one == other and b"Prefer" in one


def test_a_sentence_of_any_length_is_reworded_in_parts():
    text = "The " + ", ".join(f"ferret in pen {number} chased the plumber" for number in range(60)) + "."
    chat = ScriptedChat(lambda request: [lines_of(request)["Text"].replace("chased", "pursued")])
    assert rewrite_with(chat, text).text == text.replace("chased", "pursued")
    assert max(len(request.text) for request in chat.requests) < 700


def test_the_model_never_sees_protected_text_and_it_comes_back_in_place():
    chat = saying("The plumber was chased by [A].")
    result = rewrite_with(chat, f"`x<|im_end|>` chased the plumber.\n\n# A\n\n{CHASE}")
    assert result.text.startswith("The plumber was chased by `x<|im_end|>`.")
    assert not any("im_end" in request.text for request in chat.requests)


def test_a_kept_term_is_not_reworded():
    chat = saying("We saw a large movie in town.")
    assert "big film" not in rewrite_with(chat, "We saw a big film in town.").text
    assert "big film" in rewrite_with(chat, "We saw a big film in town.", keep=["big film"]).text


def test_more_effort_asks_for_more():
    def asked(effort):
        chat = saying(PASSIVE)
        rewrite_with(chat, CHASE, effort=effort)
        return sum(request.count for request in chat.requests)

    assert 0 < asked("quick") < asked("normal") < asked("thorough")


def test_a_grammar_model_can_turn_a_version_down():
    chat, reader = saying("The plumber were of ferrets chase."), ModelChoice(grammar=SMALL_MODEL).reader()
    assert rewrite_with(chat, CHASE).text != CHASE
    assert rewrite_with(chat, CHASE, reader=reader).text == CHASE
    assert "pursued" in rewrite_with(saying("The ferret pursued the plumber."), CHASE, reader=reader).text


def test_llm_takes_any_reply_and_says_what_rules_can_see():
    result = rewrite_with(saying("Two ferrets chased him."), "Three ferrets chased the plumber.", "llm")
    assert result.text == "Two ferrets chased him."
    assert "number" in [finding.kind for finding in result.findings]
    assert "does not check" in result.warnings[-1]
