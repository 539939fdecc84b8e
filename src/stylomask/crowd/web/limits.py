"""Limits on the size and the rate of requests."""

import asyncio
import threading
import time
from collections import Counter
from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import Depends, Request
from starlette.requests import ClientDisconnect

from stylomask.crowd.refusals import RefusedError

LARGEST_BODY = 512_000
WINDOW = 60  # seconds
_MOST_FIELDS = 10


class RateLimit:
    """Counts by link or receipt, never by address. Only keys that exist are counted, so its memory is bounded."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._counts: Counter[str] = Counter()
        self._start = time.monotonic()

    def count(self, key: str, share: int = 1) -> None:
        """A key that many people use has a larger `share`."""
        with self._lock:
            if time.monotonic() - self._start >= WINDOW:
                self._counts, self._start = Counter(), time.monotonic()
            self._counts[key] += 1
            if self._counts[key] > self._most * share:
                raise RefusedError("too-fast", "There have been too many requests. Wait a minute, and try again.")


async def read_body(request: Request) -> bytes:
    """It stays in memory, and nothing past the limit is read."""
    body = bytearray()
    try:
        async with asyncio.timeout(WINDOW):
            async for part in request.stream():
                body += part
                if len(body) > LARGEST_BODY:
                    raise RefusedError("too-large", "That is far too long to send. Go back, and shorten it.")
    except (TimeoutError, ClientDisconnect):
        raise RefusedError("invalid", "Only part of the request arrived. Send it again.") from None
    return bytes(body)


Body = Annotated[bytes, Depends(read_body)]


async def read_form(request: Request, body: Body) -> dict[str, str]:
    """It is left on the request, so that a page which reports a failure can give back what was typed."""
    try:
        form = dict(parse_qsl(body.decode(errors="replace"), max_num_fields=_MOST_FIELDS))
    except ValueError:
        raise RefusedError("invalid", "That is not one of this site's forms. Open your link again.") from None
    request.state.form = form
    return form


Form = Annotated[dict[str, str], Depends(read_form)]
