"""Concealing details in the editor, and "Before you send", in Chromium."""

import pytest
from editor_page import draft_of, press, write
from playwright.sync_api import expect

pytestmark = pytest.mark.system

DRAFT = "We told Omar Haddad on 14 March. Nobody else was in the room. Then Omar Haddad left the depot."


def rewritten(page, editor, details):
    page.goto(editor.address)
    write(page, DRAFT)
    page.get_by_label("Method").select_option("rules")
    page.locator("#details").select_option(details)
    press(page, "Rewrite")
    expect(page.locator("#review")).to_be_visible()


def test_one_click_in_the_draft_blurs_every_mention_and_undo_brings_them_back(page, editor):
    page.goto(editor.address)
    draft = "We told Sergeant Haddad on 14 March. Then Sergeant Haddad left the depot."
    write(page, draft)
    page.locator("#draft .underline.identifier", has_text="Haddad").first.click()
    press(page.locator(".popover"), "Blur")
    expect(page.locator(".cm-content")).to_have_text(
        "We told a sergeant on 14 March. Then that sergeant left the depot."
    )
    press(page, "Undo")
    expect(page.locator(".cm-content")).to_have_text(draft)


def test_the_list_is_acted_on_in_the_review_and_that_is_no_change_of_meaning(page, editor):
    rewritten(page, editor, "keep")
    press(page.locator(".mention", has_text="“Omar Haddad”", has=page.get_by_role("button")), "Hide")
    expect(page.locator(".wording.new", has_text="[NAME1]")).to_have_count(2)
    press(page.locator(".step").first, "Cut the sentence")
    expect(page.locator(".step").first).to_contain_text("Changed:")
    text = draft_of(page)
    assert "room" not in text and "Omar" not in text and "  " not in text
    expect(page.locator("#sentences")).not_to_contain_text("meaning")
    for _ in range(2):
        press(page, "Undo")
    assert draft_of(page).count("Omar Haddad") == 2


def test_a_blurred_rewrite_shows_what_went_and_offers_it_in_no_wording(page, editor):
    rewritten(page, editor, "blur")
    row = page.locator(".sentence").first
    expect(row.locator(".old")).to_contain_text("Omar Haddad")
    expect(row.locator(".flags")).to_contain_text("was concealed")
    expect(page.locator("#sentences")).not_to_contain_text("Check the meaning")
    result = editor.rewrite(DRAFT, details="blur")["result"]
    wordings = [text for one in result["sentences"] for text in (one["original"], one["text"], *one["alternatives"])]
    assert "Omar" not in " ".join([*wordings, draft_of(page)])
