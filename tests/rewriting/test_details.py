"""`details=` and "Before you send", from end to end."""

import json

import pytest
from support import chat_server

import stylomask
from stylomask.habits.habit import Habit, Place
from stylomask.rewriting.result import Rewrite
from stylomask.text.edits import Edit, Untouched
from stylomask.verifier.verdict import Verdict, Verdicts

DRAFT = (
    "Perhaps the pump failed on 14 March, because Priya Raman didn't check it.\n\n"
    "I raised it on the next day. Nobody else was in the room.\n\nMany thanks,\nMaureen\n"
)


def quoted(step):
    return [mention.text for mention in step.mentions]


@pytest.mark.parametrize("details", ["blur", "hide"])
def test_a_concealed_detail_is_nowhere_in_the_result_and_is_no_change_of_meaning(details):
    result = stylomask.rewrite(DRAFT, method="rules", details=details, seed=1)
    everything = json.dumps(result.to_dict()).lower()
    assert "priya" not in everything and "14 march" not in everything
    assert not result.findings and f"details:{details}" in result.signature
    assert any("detail " in edit.reason for edit in result.edits) and result.concealed


def test_details_are_kept_by_default_and_an_unknown_setting_is_refused():
    assert "Priya Raman" in stylomask.rewrite(DRAFT, method="rules").text
    with pytest.raises(stylomask.InputError, match='Did you mean "blur"'):
        stylomask.rewrite(DRAFT, method="rules", details="blurr")


def test_a_model_never_sees_what_is_concealed():
    seen = []
    with chat_server(lambda text: seen.append(text) or text.replace("failed", "broke")) as address:
        result = stylomask.rewrite(DRAFT, method="llm", server=address, details="blur")
    assert "broke in March" in result.text and "Priya" not in " ".join([*seen, result.text])


def test_compare_does_not_count_what_was_concealed():
    text = stylomask.rewrite(DRAFT, method="rules", details="blur", seed=1).text
    assert stylomask.compare(DRAFT, text).findings and not stylomask.compare(DRAFT, text, details="blur").findings


def test_the_list_opens_with_what_points_to_the_writer_and_quotes_the_rewrite():
    result = stylomask.rewrite(DRAFT, method="rules", seed=1)
    steps = result.before_you_send
    assert steps[0].kind == "detail" and "else was in the room" in quoted(steps[0])[0] and "Cut" in steps[0].advice
    assert {"14 March", "Priya Raman"} <= {text for step in steps for text in quoted(step)}
    assert all(result.text[one.start : one.end] == one.text for step in steps for one in step.mentions)
    assert steps[-1].kind == "verdict" and "--me" in steps[-1].advice
    assert any("Removed" in warning for warning in result.warnings)
    assert not any("Removed" in step.message for step in steps)


@pytest.mark.parametrize("details", ["blur", "hide"])
def test_the_list_quotes_a_sentence_whose_detail_can_be_guessed(details):
    draft = "The pump failed.\n\nI have diabetes, and the canteen has nothing but cake. It was late."
    first = stylomask.rewrite(draft, method="rules", details=details, seed=1).before_you_send[0]
    assert first.kind == "detail" and "guess" in first.message
    assert [("cake" in text, "diabetes" in text, "late" in text) for text in quoted(first)] == [(True, False, False)]


def test_the_list_has_shared_wording_whole_sentences_that_were_left_and_the_verdict():
    text = "\\author{Some words of markup here}\n\nIt was definately a rum old do."
    at = text.index
    said = Verdict(0.9, "linkable", "Alike.", ("Give more writing.",))
    result = Rewrite(
        text,
        (Edit(at("definately"), at(" a rum"), "definitely", "normalised"),),
        (
            Untouched(0, at("\n"), "markup"),
            Untouched(at("It"), at("definately"), "none passed", "Shorten it."),
            Untouched(at(" a rum"), len(text), "none passed", "Shorten it."),
        ),
        (),
        (),
        said.warnings,
        "",
        Verdicts(said, said),
        echoes=(Habit("shared phrase", "", "", (Place(at("a rum"), len(text) - 1),)),),
    )
    shared, left, verdict = result.before_you_send
    assert (quoted(shared), quoted(left)) == (["a rum old do"], ["It was definitely a rum old do."])
    assert left.advice == "Shorten it." and verdict.advice.startswith("Do not send it yet.")


def test_the_list_names_each_gap_where_a_statement_was_taken_out_and_none_of_the_writers_own():
    draft = "The pump failed, as [DETAIL7] shows.\n\nI have diabetes and I inject insulin in the boiler room."
    result = stylomask.rewrite(draft, method="rules", details="blur", seed=1)
    (step,) = (step for step in result.before_you_send if step.kind == "taken out")
    assert "insulin" not in result.text and "[DETAIL7]" in result.text
    assert quoted(step) and all(result.text.index(gap) > result.text.index("shows") for gap in quoted(step))
