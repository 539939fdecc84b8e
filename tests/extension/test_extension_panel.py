"""The panel: inspecting, reviewing, and keeping the writer's work whatever goes wrong."""

import re
from pathlib import Path

import pytest
from editor_server import running_editor
from playwright.sync_api import expect

from stylomask.models.loading import ModelChoice

pytestmark = pytest.mark.system

EXAMPLES = Path(__file__).parents[1] / "voices/short"
LINE = "The manager ignored a big problem with the brakes."
FINISHED = LINE.replace("big", "large")


def test_an_alert_selects_and_replaces_the_right_word_after_emoji(writer, accessibility_faults):
    text = "🚌🚌 At the café, I definately saw the manager sign the forms."
    writer.type("#plain", text)
    draft = writer.invoke().locator("#draft")
    writer.panel.locator(".alerts li", has_text="definately").get_by_role("button", name="Show").click()
    assert draft.evaluate("(box) => box.value.slice(box.selectionStart, box.selectionEnd)") == "definately"
    expect(writer.panel.locator("#findings")).to_contain_text("no verdict without your known writing")
    assert not accessibility_faults(writer.panel)
    writer.press("“definately” → “definitely”")
    expect(draft).to_have_value(text.replace("definately", "definitely"))
    expect(writer.panel.locator("#findings")).not_to_contain_text("definately")
    draft.press("ControlOrMeta+z")
    expect(draft).to_have_value(text)


def test_a_draft_can_be_rewritten_and_inserted_by_keyboard_with_the_rules(writer):
    writer.type("#plain", "I didn't see the forms, and I definately can't find them at the depot.")
    panel = writer.invoke()
    expect(panel.locator("#draft")).to_be_focused()
    for key in ("Tab", "End", "Tab", "Tab", "Tab", "Enter"):
        panel.keyboard.press(key)
    expect(panel.locator("#preview-title")).to_be_focused()
    for _ in range(2 + panel.locator("#steps button:visible").count()):  # past the text, and any step's remedies
        panel.keyboard.press("Tab")
    expect(panel.locator("#insert")).to_be_focused()
    panel.keyboard.press("Enter")
    expect(writer.site.locator("#plain")).to_have_value(re.compile("did not .* definitely"))


def test_the_review_shows_changed_meaning_what_was_left_and_markup_as_text(writer, accessibility_faults):
    writer.type("#plain", "The brakes were left for 6 weeks at the depot. Omar Haddad saw <img src=x> on the forms.")
    review = writer.invoke().locator("#review")
    writer.rewrite()
    expect(review).to_contain_text('Check the meaning. The number "6" became "9".')
    expect(review).to_contain_text("Left as written: the model repeated it.")
    expect(writer.panel.locator("#steps")).to_contain_text("“Omar Haddad”")
    expect(review).to_contain_text("<img src=x>")
    expect(writer.panel.locator("main img")).to_have_count(0)
    assert not accessibility_faults(writer.panel)


def test_closing_warns_and_the_rewrite_is_there_when_the_panel_opens_again(writer, model, accessibility_faults):
    writer.site.focus("#plain")
    writer.invoke().fill("#draft", LINE)
    model.may_answer.clear()
    writer.rewrite(wait=False)
    expect(writer.panel.locator("#stage")).to_have_text("Rewriting…")
    assert not accessibility_faults(writer.panel)
    with writer.panel.expect_event("close"):
        with writer.panel.expect_event("dialog") as warning:
            writer.panel.close(run_before_unload=True)
        warning.value.accept()
    expect(writer.invoke().locator("#source")).to_contain_text("Taking up the rewrite")
    model.may_answer.set()
    expect(writer.panel.locator("#draft")).to_have_value(LINE)
    writer.insert()
    expect(writer.site.locator("#plain")).to_have_value(FINISHED)


def test_edits_by_hand_are_there_when_the_panel_opens_again(writer):
    writer.site.focus("#plain")
    writer.invoke().fill("#draft", LINE)
    writer.rewrite()
    writer.panel.fill("#finished", "My own ending.")
    with writer.panel.expect_response(
        lambda reply: reply.url.endswith("/edits") and "More." in reply.request.post_data
    ):
        writer.panel.fill("#draft", f"{LINE} More.")
    writer.panel.close()
    expect(writer.invoke().locator("#finished")).to_have_value("My own ending.")
    expect(writer.panel.locator("#draft")).to_have_value(f"{LINE} More.")
    expect(writer.panel.locator("#insert")).to_be_disabled()
    writer.press("Use this text as it stands")
    writer.insert()
    expect(writer.site.locator("#plain")).to_have_value("My own ending.")


def test_the_server_forgets_a_rewrite_once_it_is_inserted(writer):
    writer.type("#plain", LINE)
    writer.invoke()
    writer.rewrite()
    with writer.panel.expect_response("**/cancel") as forgotten:
        writer.insert()
    assert forgotten.value.json()["result"] is None


def test_invoking_on_other_text_asks_before_it_replaces_work(writer, accessibility_faults):
    writer.site.focus("#plain")
    writer.invoke().fill("#draft", LINE)
    writer.type("#subject", "Another matter")
    expect(writer.invoke().locator("#choice")).to_contain_text("would replace “Another matter”")
    expect(writer.panel.locator("#draft")).to_have_value(LINE)
    assert not accessibility_faults(writer.panel)
    writer.press("Keep my work, for that field")
    writer.press("Use as written")
    expect(writer.panel.locator("#destination")).to_contain_text("in place of “Another matter”")
    writer.insert()
    expect(writer.site.locator("#subject")).to_have_value(LINE)
    writer.panel.fill("#draft", "A second thought")
    writer.type("#rich", "A third matter")
    writer.invoke()
    writer.press("Discard it, and take that text")
    expect(writer.panel.locator("#draft")).to_have_value("A third matter")
    expect(writer.panel.locator("#preview")).to_be_hidden()


def test_a_missing_model_and_an_oversized_draft_give_the_remedy_and_keep_the_draft(writer, editor, monkeypatch):
    monkeypatch.setattr(editor.session, "models", ModelChoice("nobody/absent"))
    writer.invoke()
    for text, remedy in [(LINE, "stylomask models pull"), ("The word goes on. " * 12_000, "Split it into parts")]:
        writer.panel.locator("#draft").evaluate("(box, text) => { box.value = text }", text)
        writer.rewrite(wait=False)
        expect(writer.panel.locator("#problem")).to_contain_text(remedy)
        assert writer.panel.input_value("#draft") == text


def test_cancelling_stops_the_rewrite_and_frees_the_draft(writer, model):
    writer.type("#plain", LINE)
    writer.invoke()
    model.may_answer.clear()
    writer.rewrite(wait=False)
    expect(writer.panel.locator("#stage")).to_have_text("Rewriting…")
    with writer.panel.expect_response("**/cancel") as cancelled:
        writer.press("Cancel")
    assert cancelled.value.json()["state"] == "cancelled"
    expect(writer.panel.locator("#draft")).to_be_editable()
    expect(writer.panel.locator("#draft")).to_have_value(LINE)
    expect(writer.panel.locator("#preview")).to_be_hidden()


def test_the_pairing_outlasts_a_stopped_server_whose_known_writing_gives_a_verdict(newcomer, tmp_path):
    with running_editor(folder=tmp_path) as first:
        newcomer.pair(first)
    text = (EXAMPLES / "report.md").read_text(encoding="utf-8")
    newcomer.panel.fill("#draft", text)
    newcomer.rewrite(wait=False)
    expect(newcomer.panel.locator("#problem")).to_contain_text("Start it with “stylomask serve”")
    expect(newcomer.panel.locator("#findings")).to_contain_text("is not answering")
    expect(newcomer.panel.locator("#draft")).to_have_value(text)
    with running_editor(me=EXAMPLES / "known", folder=tmp_path, port=int(first.url.rpartition(":")[2])):
        newcomer.press("Try again")
        expect(newcomer.panel.locator("#findings .badge")).to_have_text(re.compile("Linkable|Uncertain|No link found"))
        expect(newcomer.panel.locator("#findings")).to_contain_text("This tests style alone")
        expect(newcomer.panel.locator("#findings")).to_contain_text("subjects and vocabulary point to your known")


def test_a_name_that_is_replaced_after_the_rewrite_does_not_reach_the_site(writer):
    text = "I told Maria Lopez of a big problem. Then I saw Maria Lopez leave with the forms."
    writer.site.focus("#plain")
    writer.invoke().fill("#draft", text)
    writer.rewrite()
    writer.panel.locator("#steps").get_by_role("button", name="Hide").click()
    expect(writer.panel.locator("#steps .changed").first).to_contain_text("Maria Lopez")
    writer.insert()
    hidden = text.replace("Maria Lopez", "[NAME1]")
    expect(writer.site.locator("#plain")).to_have_value(hidden.replace("big", "large"))
    expect(writer.panel.locator("#draft")).to_have_value(hidden)
    writer.panel.fill("#finished", "I told Omar Haddad of the problem.")
    expect(writer.panel.locator("#delivery")).to_be_empty()
    expect(writer.panel.locator("#report")).to_contain_text("“Omar Haddad” It names")


def test_nothing_leaves_while_the_draft_has_changes_that_the_finished_text_lacks(writer, accessibility_faults):
    panel, later = writer.invoke(), f"{LINE} And a later thought."
    writer.site.focus("#plain")
    expect(writer.invoke().locator("#source")).to_contain_text("Your reply")
    panel.fill("#draft", LINE)
    writer.press("Use as written")
    panel.fill("#draft", later)
    expect(panel.locator("#finished")).to_have_value(later)

    panel.fill("#draft", LINE)
    writer.rewrite()
    for text, is_ready in [(later, False), (LINE, True), (later, False)]:
        panel.fill("#draft", text)
        for way in ("#insert", "#copy"):
            expect(panel.locator(way)).to_be_enabled(enabled=is_ready)
    expect(panel.locator("#outdated ins")).to_have_text("And a later thought.")
    assert not accessibility_faults(panel)
    writer.press("Use this text as it stands")
    writer.insert()
    expect(writer.site.locator("#plain")).to_have_value(FINISHED)


def test_a_sentence_that_was_tidied_is_not_called_left_as_written(writer):
    writer.type("#plain", "Definately not.")
    writer.invoke().select_option("#method", "rules")
    writer.press("Rewrite")
    expect(writer.panel.locator("#finished")).to_have_value("Definitely not.")
    expect(writer.panel.locator(".sentences .warning")).to_contain_text("Not reworded, apart from the marked changes")


def test_cancelling_a_rewrite_that_was_taken_up_again_keeps_its_draft(writer, model):
    writer.site.focus("#plain")
    writer.invoke().fill("#draft", LINE)
    model.may_answer.clear()
    writer.rewrite(wait=False)
    writer.panel.keyboard.press("Enter")
    expect(writer.panel.locator("#stage")).to_have_text("Rewriting…")
    writer.panel.close()
    writer.invoke()
    writer.press("Cancel")
    expect(writer.panel.locator("#draft")).to_be_editable()
    expect(writer.panel.locator("#draft")).to_have_value(LINE)


@pytest.mark.parametrize("way", ["#insert", "#copy"])
def test_the_draft_outlasts_a_reload_of_the_page_that_it_went_to(writer, way):
    writer.site.focus("#plain")
    writer.invoke().fill("#draft", LINE)
    writer.rewrite()
    writer.panel.click(way)
    expect(writer.panel.locator("#delivery")).not_to_be_empty()
    writer.site.reload()
    expect(writer.invoke().locator("#source")).to_contain_text("No text field")
    writer.site.focus("#plain")
    writer.invoke()
    writer.press("Keep my work, for that field")
    expect(writer.panel.locator("#draft")).to_have_value(LINE)
    writer.insert()
    expect(writer.site.locator("#plain")).to_have_value(FINISHED)


def test_show_brings_its_finding_into_sight(writer):
    filler = "The buses went out in the morning and came back at night.\n" * 60
    draft = writer.invoke().locator("#draft")
    draft.fill(f"{filler}I saw Omar Haddad there.\n{filler}")
    writer.panel.locator(".alerts li", has_text="Omar Haddad").get_by_role("button", name="Show").click()
    middle = draft.evaluate("(box) => (box.scrollTop + box.clientHeight / 2) / box.scrollHeight")
    assert middle == pytest.approx(0.5, abs=0.02)
    expect(draft).to_be_in_viewport(ratio=0.95)


def test_an_old_error_goes_when_the_writer_types(writer):
    writer.invoke()
    writer.press("Use as written")
    expect(writer.panel.locator("#problem")).to_contain_text("empty")
    writer.panel.fill("#draft", LINE)
    expect(writer.panel.locator("#problem")).to_be_empty()
