"""What the API answers with, and how a failure is put without quoting the draft."""

import json
import traceback
from pathlib import Path
from typing import Any

from fastapi.responses import JSONResponse

from stylomask.editor.wording import without_flags
from stylomask.errors import InputError, StylomaskError


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        # A browser's string can hold half of a surrogate pair, which only an escape can carry back.
        return json.dumps(content).encode()


class Refusal(StylomaskError):
    """An error with an HTTP status of its own."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def error_reply(error: Exception) -> Json:
    status = error.status if isinstance(error, Refusal) else 400 if isinstance(error, InputError) else 500
    return Json({"error": describe(error)}, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)


def describe(error: Exception) -> str:
    """An unexpected exception's message can quote the draft, so only its kind and place are given."""
    if isinstance(error, StylomaskError):
        return without_flags(str(error))
    if isinstance(error, MemoryError):
        return "There is too little memory. Close other programs, or choose the rules method."
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(place.filename).name}:{place.lineno}"
    return f"stylomask failed ({type(error).__name__} in {where}). Your text is as it was. Please report this."
