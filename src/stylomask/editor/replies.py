"""What the API answers with."""

import json
from typing import Any

from fastapi.responses import JSONResponse

from stylomask.editor.wording import describe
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
