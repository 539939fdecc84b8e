"""The browser extension, zipped for one browser."""

import json
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fastapi import APIRouter

from stylomask.choices import check_choice
from stylomask.editor.replies import Json

_PACKAGED = Path(__file__).parents[1] / "extension"  # a wheel has it here, and a checkout at its top
_SOURCE = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[4] / "extension/src"
# An extension may load no code from a server, so the scripts that it shares with the editor's page go into its zip.
_SHARED = [Path(__file__).parents[1] / "static" / name for name in ("checklist.js", "clicks.js", "crowd.js")]
# The source's manifest serves both browsers, and each warns of the other's keys: one at the top, one in `background`.
_FOREIGN_KEYS = {
    "chromium": ("browser_specific_settings", "scripts"),
    "firefox": ("minimum_chrome_version", "service_worker"),
}

router = APIRouter(prefix="/api")


@router.post("/extension/{browser}")
def extension(browser: str) -> Json:
    data = _zipped(_files_for(check_choice("browser", browser, _FOREIGN_KEYS)))
    return Json({"name": f"stylomask-{browser}.zip", "base64": b64encode(data).decode()})


def _files_for(browser: str) -> dict[str, bytes]:
    paths = (path for path in _SOURCE.rglob("[!.]*") if path.is_file())
    files = {path.relative_to(_SOURCE).as_posix(): path.read_bytes() for path in paths}
    files |= {path.name: path.read_bytes() for path in _SHARED}
    manifest, (at_top, in_background) = json.loads(files["manifest.json"]), _FOREIGN_KEYS[browser]
    del manifest[at_top], manifest["background"][in_background]
    return files | {"manifest.json": json.dumps(manifest, indent=2).encode()}


def _zipped(files: dict[str, bytes]) -> bytes:
    """It carries no date or owner, so it tells nothing of the computer that made it."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain Unix file that all can read
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return buffer.getvalue()
