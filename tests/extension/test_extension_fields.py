"""Taking text from a site's fields, and putting the finished text back."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.system

DRAFT = "The manager ignored a big problem with the brakes.\n\nNobody wrote it down in the big book."
FINISHED = DRAFT.replace("big", "large")
LINE = "The manager ignored a big problem with the brakes."


def test_a_textarea_is_rewritten_on_approval_and_undone_in_one_step(writer):
    writer.type("#plain", DRAFT)
    expect(writer.invoke().locator("#draft")).to_have_value(DRAFT)
    writer.rewrite()
    expect(writer.panel.locator(".diff del")).to_have_text(["big", "big"])
    expect(writer.panel.locator(".diff ins")).to_have_text(["large", "large"])
    expect(writer.site.locator("#plain")).to_have_value(DRAFT)
    writer.insert()
    expect(writer.site.locator("#plain")).to_have_value(FINISHED)
    writer.undo()
    expect(writer.site.locator("#plain")).to_have_value(DRAFT)


def test_reacts_state_follows_the_insertion_and_the_undo(writer):
    writer.type("#controlled", DRAFT)
    writer.invoke()
    writer.rewrite()
    writer.insert()
    assert writer.site.text_content("#state") == FINISHED
    writer.undo()
    expect(writer.site.locator("#controlled")).to_have_value(DRAFT)
    assert writer.site.text_content("#state") == DRAFT


def test_a_contenteditable_keeps_its_paragraphs_and_undo_brings_back_its_formatting(writer):
    before = (
        "<p>The manager ignored a big problem with the <b>brakes</b>.</p><p>Nobody wrote it down in the big book.</p>"
    )
    writer.site.locator("#rich").evaluate("(field, html) => { field.innerHTML = html; field.focus() }", before)
    expect(writer.invoke().locator("#draft")).to_have_value(DRAFT)
    writer.rewrite()
    expect(writer.panel.locator("#formatted")).to_be_visible()
    writer.insert()
    expect(writer.site.locator("#rich p")).to_have_text(FINISHED.split("\n\n"))
    writer.undo()
    expect(writer.site.locator("#rich")).to_have_js_property("innerHTML", before)


def test_an_editor_with_a_model_of_its_own_would_post_the_finished_text(writer):
    writer.type("#modelled", LINE)
    writer.invoke()
    writer.rewrite()
    writer.insert()
    assert writer.site.evaluate("wouldPost") == LINE.replace("big", "large")


@pytest.mark.parametrize("selector", ["#plain", "#rich"])
def test_only_the_selection_is_taken_and_replaced(writer, selector):
    writer.type(selector, f"A big 🚌 café. {LINE} The big end.")
    writer.site.locator(selector).evaluate(
        """(field, [start, end]) => field.setSelectionRange
            ? field.setSelectionRange(start, end)
            : getSelection().setBaseAndExtent(field.firstChild, start, field.firstChild, end)""",
        [15, 15 + len(LINE)],
    )
    expect(writer.invoke().locator("#draft")).to_have_value(LINE)
    writer.rewrite()
    writer.insert()
    held = writer.site.locator(selector).evaluate("(field) => field.value ?? field.textContent")
    assert held == f"A big 🚌 café. {LINE.replace('big', 'large')} The big end."


def test_fields_in_a_component_a_frame_and_one_line_take_markup_as_text(writer):
    text = "<b>Mind</b> the <img src=x onerror=alert(1)> gap."
    framed = writer.site.frame_locator("#own-frame").locator("body")
    for number, field in enumerate([writer.site.locator("#shadowed"), framed, writer.site.locator("#subject")]):
        field.click()
        writer.site.keyboard.insert_text(f"Old text {number}")
        expect(writer.invoke().locator("#draft")).to_have_value(f"Old text {number}")
        writer.panel.fill("#draft", text)
        writer.press("Use as written")
        writer.insert()
        assert field.evaluate("(field) => field.value ?? field.textContent") == text


def test_what_is_typed_in_the_field_during_a_rewrite_is_not_replaced(writer, model):
    writer.type("#plain", LINE)
    writer.invoke()
    model.may_answer.clear()
    writer.rewrite(wait=False)
    writer.type("#plain", " One more thing. ")
    model.may_answer.set()
    writer.panel.click("#insert")
    expect(writer.panel.locator("#delivery-problem")).to_contain_text("has changed")
    expect(writer.site.locator("#plain")).to_have_value(f"{LINE} One more thing. ")
    writer.press("Insert at the cursor")
    expect(writer.site.locator("#plain")).to_have_value(f"{LINE} One more thing. {LINE.replace('big', 'large')}")


def test_a_field_that_cuts_the_text_is_noticed_and_the_text_can_be_copied(writer):
    writer.site.focus("#short")
    writer.invoke().fill("#draft", LINE)
    writer.press("Use as written")
    writer.panel.click("#insert")
    expect(writer.panel.locator("#delivery-problem")).to_contain_text("does not now hold exactly this text")
    writer.press("Copy")
    expect(writer.panel.locator("#delivery")).to_have_text("Copied.")
    writer.site.press("#plain", "ControlOrMeta+v")
    expect(writer.site.locator("#plain")).to_have_value(LINE)


@pytest.mark.parametrize(
    "event",
    [
        "location.reload()",
        "subject.remove()",
        "subject.type = 'password'",
        "subject.blur(); subject.onfocus = () => setTimeout(() => plain.focus())",
    ],
)
def test_nothing_is_inserted_once_the_field_is_not_what_it_was(writer, event):
    writer.site.focus("#subject")
    writer.invoke().fill("#draft", LINE)
    writer.press("Use as written")
    writer.site.evaluate(f"() => {{ window.stale = true; {event} }}")
    writer.site.wait_for_function("(reloads) => !(reloads && window.stale)", arg="reload" in event)
    writer.panel.click("#insert")
    expect(writer.panel.locator("#delivery-problem")).to_contain_text("The field is gone")
    assert not any(writer.site.locator("input, textarea").evaluate_all("(all) => all.map((field) => field.value)"))
    expect(writer.panel.locator("#finished")).to_have_value(LINE)


@pytest.mark.parametrize("selector", ["#password", "#revealed"])
def test_a_password_is_not_read(writer, selector):
    writer.type(selector, "correct horse battery")
    expect(writer.invoke().locator("#source")).to_contain_text("password")
    expect(writer.panel.locator("#draft")).to_have_value("")


def test_text_that_cannot_be_replaced_can_still_be_inspected_or_pasted(writer):
    writer.site.locator("#article").select_text()
    expect(writer.invoke().locator("#findings")).to_contain_text("Omar Haddad")
    writer.press("Use as written")
    expect(writer.panel.locator("#copy")).to_be_visible()
    expect(writer.panel.locator("#insert")).to_be_hidden()
    writer.site.frame_locator("#foreign-frame").locator("textarea").click()
    expect(writer.invoke().locator("#source")).to_contain_text("another site’s frame")
