"""Make editor.png again, from the examples and a real server: python docs/images/editor.py"""

import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))
from browsers import chromium_options  # noqa: E402
from editor_server import running_editor  # noqa: E402

expect.set_options(timeout=120_000)

with running_editor() as editor, sync_playwright() as playwright:
    browser = playwright.chromium.launch(**chromium_options())
    page = browser.new_page(viewport={"width": 1200, "height": 790})
    page.goto(editor.address)
    page.set_input_files("#open-file", ROOT / "examples/report.md")
    page.set_input_files("#known-files", sorted((ROOT / "examples/known").iterdir()))
    expect(page.locator("#known-list li")).to_have_count(7)
    expect(page.locator("#toast")).to_be_empty()
    expect(page.locator("#findings")).to_have_attribute("aria-busy", "false")
    page.locator("#draft .underline", has_text=";").first.click()
    page.mouse.move(0, 0)
    expect(page.locator(".popover")).to_be_in_viewport()
    page.screenshot(path=Path(__file__).with_suffix(".png"))
