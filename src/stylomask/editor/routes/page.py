"""The page itself. It holds no secret, so it needs no token."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

STATIC = Path(__file__).parent.parent / "static"

router = APIRouter()
mimetypes.add_type("text/javascript", ".js")  # Windows's registry may say otherwise, and then no module loads


@router.get("/")
def page(request: Request) -> HTMLResponse:
    """The editor component writes a style sheet of its own, which the policy admits by a nonce."""
    return HTMLResponse((STATIC / "index.html").read_text(encoding="utf-8").replace("{nonce}", request.state.nonce))
