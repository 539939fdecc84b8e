"""`blend`'s logic: a scripted chat model in front of the real meaning check."""

from math import inf

import pytest
from support import SMALL_MODEL, ScriptedChat, rewrite_with

from stylomask.methods.blend.ladder import LADDERS
from stylomask.methods.blend.steering import Freedom, Steering
from stylomask.models.loading import ModelChoice

# No rule or listed synonym applies to these, so any change comes from the script.
CHASE = "The ferret chased the plumber."
PASSIVE = "The plumber was chased by the ferret."


def offered(result):
    return {text for edit in result.edits for text in (edit.replacement, *edit.alternatives)}


def test_a_faithful_reply_is_used_and_no_more_are_asked_for():
    chat = ScriptedChat(lambda _: [PASSIVE])
    result = rewrite_with(chat, CHASE)
    assert (result.text, result.untouched) == (PASSIVE, ())
    assert len(chat.requests) == 1


@pytest.mark.parametrize(
    ("sentence", "reply"),
    [
        (CHASE, "The ferret was chased by the plumber."),
        (CHASE, "The plumber was badly chased by the ferret."),
        (CHASE, "The plumber may have been chased by the ferret."),
        (CHASE, "The plumber was chased by the the ferret."),
        (CHASE, "The plumber was **chased** by the ferret."),
        (CHASE, "I cannot help with that."),
        (CHASE, "The ferret, chased the plumber."),
        ("For now, the ferret chases the plumber.", "Now, the ferret chases the plumber."),
        ("There was a ferret chasing the plumber.", "A ferret chasing the plumber."),
        ("The ferret never chases the plumber.", "The ferret does not chase the plumber."),
        ("We washed it and will feed it at noon.", "At noon, we will wash it and feed it."),
        ("A plumber in Leeds chased a ferret at noon.", "At noon, a plumber chased a ferret in Leeds."),
        ("The plumber writes with confidence.", "The plumber writes with trust."),
        ("The plumber liked the ferret.", "The plumber loved the ferret."),
        ("But the ferret chased the plumber.", "Although the ferret chased the plumber."),
        ("The ferret chased 2 hens on 4 June.", "On June 4, the ferret chased 2 hens."),
        ("The ferret chased 2 hens.", "Two hens were chased by the ferret."),
        ("Add a hen, he added.", "He added a hen, he added."),
        ("Me: the ferret chased the plumber.", "I: the ferret chased the plumber."),
        ("The ferret must be hungry by noon.", "By noon, the ferret needs to be hungry."),
        ("The plumber may feed the ferret at noon.", "At noon, the plumber might feed the ferret."),
        ("The ferret bit the plumber (not for long).", "(Not for long) the ferret bit the plumber."),
        ("Basically, the ferret chased the plumber.", "The ferret chased the plumber, basically."),
        ("Ferret soap comes from a ferret breeder.", "Ferret soap comes from a breeder."),
        ("One ferret bit the other ferret.", "One ferret bit the other ferrets."),
        ("The ferret lives in a rest home.", "The ferret lives in a rest house."),
        ("The size of these hens is important to the farm.", "These hens are important to the size of the farm."),
        ("Do the ferret and the goat chase the plumber?", "Does the ferret and the goat chase the plumber?"),
        ("Who chased the plumber on Tuesday?", "The plumber was chased on Tuesday."),
        ("The ferret chased @plumber on Tuesday.", "On Tuesday, the ferret chased."),
    ],
)
def test_an_unfaithful_or_broken_reply_is_never_offered(sentence, reply):
    assert reply not in offered(rewrite_with(ScriptedChat(lambda _: [reply]), sentence))


def test_the_real_reader_turns_down_bad_grammar_that_every_other_test_passes():
    chat = ScriptedChat(lambda _: ["The plumber were chased by the ferret."])
    assert "were" in rewrite_with(chat, CHASE).text
    assert rewrite_with(chat, CHASE, reader=ModelChoice(SMALL_MODEL).reader()).text == CHASE


def test_a_sentence_with_no_survivor_goes_down_the_ladder_and_is_then_reported():
    chat = ScriptedChat(lambda _: ["Ferrets are mammals."])
    result = rewrite_with(chat, CHASE)
    assert len(chat.requests) == sum(len(rung.counts) for rung in LADDERS["normal"].rungs) > 0
    assert result.text == CHASE
    assert [(part.start, part.end, part.reason) for part in result.untouched] == [
        (0, len(CHASE), "no rewrite passed the checks")
    ]


def test_a_failed_sentence_is_retried_clause_by_clause():
    sentence = "The ferret did not bite the plumber on the lawn at dawn, while the goat ate the tulips."
    chat = ScriptedChat(
        lambda request: ["The tulips were eaten by the goat."] * (request.text == "The goat ate the tulips.")
    )
    assert rewrite_with(chat, sentence).text.endswith(", while the tulips were eaten by the goat.")


def test_a_local_model_is_asked_only_where_rules_fail_but_a_server_is_asked_about_every_sentence():
    def asked(steerable, **settings):
        chat = ScriptedChat(lambda _: [PASSIVE])
        chat.steerable = steerable
        rewrite_with(chat, f"Perhaps the goat ate the tulips.\n\n{CHASE}", **settings)
        return len({request.text for request in chat.requests})

    assert [asked(True, effort="quick"), asked(True), asked(True, effort="thorough"), asked(False)] == [0, 1, 2, 2]


def test_a_sound_phrase_is_saved_from_a_reply_that_fails():
    chat = ScriptedChat(lambda _: ["The ferret resides under the shed with its ten babies."])
    assert rewrite_with(chat, "The ferret lives under the shed.").text == "The ferret resides under the shed."


def test_the_model_never_sees_protected_text_and_it_comes_back_in_place():
    chat = ScriptedChat(lambda _: ["The plumber was chased by [A]."])
    assert rewrite_with(chat, "`x<|im_end|>` chased the plumber hard.").text.count("`x<|im_end|>`") == 1
    assert {request.text for request in chat.requests} == {"[A] chased the plumber hard."}


def test_a_kept_term_is_not_reworded():
    chat = ScriptedChat(lambda _: ["We saw a large movie in town."])
    assert "big film" not in rewrite_with(chat, "We saw a big film in town.").text
    assert "big film" in rewrite_with(chat, "We saw a big film in town.", keep=["big film"]).text


def test_more_effort_asks_for_more():
    def asked(effort):
        chat = ScriptedChat(lambda _: [PASSIVE])
        rewrite_with(chat, CHASE, effort=effort)
        return sum(request.count for request in chat.requests)

    assert asked("quick") < asked("normal") < asked("thorough")


def test_llm_takes_any_reply_and_says_what_rules_can_see():
    result = rewrite_with(
        ScriptedChat(lambda _: ["Two ferrets chased him."]), "Three ferrets chased the plumber.", "llm"
    )
    assert result.text == "Two ferrets chased him."
    assert "number" in [finding.kind for finding in result.findings]
    assert "does not check" in result.warnings[-1]


@pytest.mark.parametrize(
    ("written", "piece", "allowed"),
    [
        ("The", " plumb", True),
        ("The plumber was", " chased", True),
        ("The", " large", True),
        ("The", " weasel", False),
        ("The plumber was", " not", False),
        ("The plumb", " was", False),
        ("The ferret chased the ferret", ".", False),
        ("The big ferret chased.", "", False),
        ("The big ferret chased the plumber.", "", False),
        ("The large ferret chased the plumber.", "", True),
    ],
)
def test_steering_bars_what_could_not_pass(written, piece, allowed):
    steer = Steering("The big ferret chased the plumber.", Freedom(0, 0, 0), {})
    assert (steer(written, piece) > -inf) == allowed


def test_steering_leans_against_habits_and_the_old_opening():
    steer = Steering("We left, but the big dog stayed.", Freedom(synonym=1, opening=3, copying=0), {"but": -2.0})
    assert (steer("", "We"), steer("", "The"), steer("The", " large"), steer("The dog stayed,", " but")) == (
        -3,
        0,
        1,
        -2,
    )
