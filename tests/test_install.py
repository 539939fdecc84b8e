"""Installing as a user does, outside the checkout. The git case installs the last commit."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx2
import pytest
from support import SMALL_MODEL

from stylomask.extras import EXTRAS
from stylomask.version import __version__

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[1]
LOCK = ROOT / "constraints.txt"
UV = sys.executable, "-m", "uv"
READY_MADE = "--only-binary=:all:", f"--constraint={LOCK}"


@pytest.fixture(autouse=True)
def away_from_the_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    call(*UV, "build", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def with_pip(source, folder):
    call(sys.executable, "-m", "venv", folder)
    call(folder / "bin/pip", "install", "--no-compile", *READY_MADE, source)
    return folder / "bin/stylomask", folder


def with_uv(source, folder):
    """Without the lock, as in the README, so it gets the newest libraries that pyproject.toml allows."""
    places = {"UV_TOOL_DIR": str(folder), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    call(*UV, "tool", "install", "--python", sys.executable, source, env=os.environ | places)
    return folder / "bin/stylomask", folder / "stylomask"


@pytest.mark.parametrize(
    "system",
    ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"],
)
def test_the_lock_has_a_ready_made_package_for_all_that_a_writer_needs(system):
    options = ["--python-version=3.11", f"--python-platform={system}", "--no-header", "--no-annotate", *READY_MADE]
    mac = {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
    needed = call(*UV, "pip", "compile", ROOT / "pyproject.toml", *options, env=os.environ | mac).split()
    assert needed and set(needed) <= set(LOCK.read_text().split())


def test_the_wheel_has_every_file_of_the_package(wheel):
    tracked = call("git", "ls-files", "stylomask", cwd=ROOT / "src").splitlines()
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert tracked and names >= set(tracked)
    assert not [name for name in names if "node_modules" in name]


@pytest.mark.parametrize(("install", "source"), [(with_pip, "wheel"), (with_uv, "folder"), (with_uv, "git")])
def test_an_installed_copy_rewrites_and_serves(install, source, wheel, tmp_path):
    sources = {"wheel": wheel, "folder": ROOT, "git": f"git+{ROOT.as_uri()}"}
    command, environment = install(sources[source], tmp_path / "installed")
    libraries = {path.name for path in environment.glob("lib/*/site-packages/*")}
    assert "stylomask" in libraries and not libraries & {module for extra in EXTRAS.values() for module in extra}
    assert call(command, "--version", cwd=tmp_path) == f"stylomask {__version__}\n"
    draft = "Perhaps the pump failed on 3 May, but Ann didn’t fix it.\n"
    rewritten = call(command, "rewrite", "-", "--model", SMALL_MODEL, "--effort", "quick", input=draft, cwd=tmp_path)
    assert "3 May" in rewritten and "didn’t" not in rewritten
    serve = [command, "serve", "--port", "0", "--no-browser", "--me", ROOT / "examples/known"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as server:
        try:
            origin, token = server.stdout.readline().strip().split("/#token=")
            with httpx2.Client(base_url=origin, headers={"Authorization": f"Bearer {token}"}, timeout=120) as page:
                parts = re.findall(r'(?:src|href)="([^"#:]+)"', page.get("/").text)
                assert parts and all(page.get(part).status_code == 200 for part in parts)
                assert page.post("/api/inspect", json={"text": draft}).json()["verdict"] == "uncertain"
                assert page.post("/api/extension/firefox").json()["base64"]
        finally:
            server.terminate()
