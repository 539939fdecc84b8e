"""The extension's files, and the zips that the editor makes of them."""

import json
import os
import re
import shutil
import subprocess
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from stylomask.version import __version__

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "extension/src"
SHARED = ["checklist.js", "clicks.js", "crowd.js"]


def test_the_manifest_reaches_no_site_by_itself_and_has_the_packages_version():
    manifest = json.loads((SOURCE / "manifest.json").read_text(encoding="utf-8"))
    assert manifest["permissions"] == ["activeTab", "scripting"]
    assert not manifest.keys() & {"host_permissions", "content_scripts", "web_accessible_resources"}
    assert manifest["version"] == __version__


def test_a_zip_has_every_script_that_another_imports(unzipped):
    scripts = {path.name: path.read_text(encoding="utf-8") for path in unzipped("chromium").glob("*.js")}
    imported = set(re.findall(r'from "\./([^"]+)"', "".join(scripts.values())))
    assert set(SHARED) < imported <= scripts.keys()


@pytest.mark.parametrize(
    ("browser", "background", "own_key"),
    [("chromium", "service_worker", "minimum_chrome_version"), ("firefox", "scripts", "browser_specific_settings")],
)
def test_a_zip_has_every_file_and_only_its_own_browsers_keys(unzipped, browser, background, own_key):
    packed, source = (
        {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        for folder in (unzipped(browser), SOURCE)
    )
    source |= {Path(name): (ROOT / "src/stylomask/editor/static" / name).read_bytes() for name in SHARED}
    manifest, whole = (json.loads(files.pop(Path("manifest.json"))) for files in (packed, source))
    assert packed == source and manifest.pop("background").keys() == {background, "type"}
    assert manifest.items() < whole.items() and len(manifest) == len(whole) - 2 and own_key in manifest


def test_a_zip_has_no_date_and_another_browser_is_refused(editor):
    with ZipFile(BytesIO(b64decode(editor.post("/api/extension/firefox").json()["base64"]))) as archive:
        assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    refused = editor.post("/api/extension/safari")
    assert refused.status_code == 400 and "firefox" in refused.json()["error"]


@pytest.mark.system
def test_the_editor_saves_each_zip(browser, editor):
    with browser.new_page() as page:
        page.goto(editor.address)
        page.get_by_role("button", name="Extension").click()
        for name, background in (("Chromium", b"service_worker"), ("Firefox", b'"scripts"')):
            with page.expect_download() as saved:
                page.get_by_role("button", name=f"Save for {name}").click()
            assert saved.value.suggested_filename == f"stylomask-{name.lower()}.zip"
            with ZipFile(saved.value.path()) as archive:
                assert background in archive.read("manifest.json")


@pytest.mark.system
def test_web_ext_finds_nothing_in_firefoxs_zip(node_modules, unzipped):
    command = [shutil.which("node"), node_modules / "web-ext/bin/web-ext.js", "lint", "--no-config-discovery"]
    done = subprocess.run(
        [*command, "--source-dir", unzipped("firefox"), "--output", "json"],
        env=os.environ | {"NO_UPDATE_NOTIFIER": "1"},
        capture_output=True,
    )
    report = json.loads(done.stdout)
    assert (done.returncode, report["errors"], report["warnings"], report["notices"]) == (0, [], [], [])
