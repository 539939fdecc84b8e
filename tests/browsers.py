"""How the tests start Chromium. Set CHROMIUM to use one that is not on the PATH."""

import os
import shutil

import pytest

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def chromium_options(*flags):
    """Keywords for Playwright's `launch` and `launch_persistent_context`."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.fail("Chromium was not found. Install it, or set CHROMIUM to its path.")
    return {"executable_path": path, "args": [*QUIET, *flags]}
