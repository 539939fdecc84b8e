"""What the routes share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from sqlalchemy.orm import Session

from stylomask.crowd.links import PANEL, SEND, opened_link
from stylomask.crowd.storage.database import Database
from stylomask.crowd.storage.tables import Link
from stylomask.crowd.web.limits import RateLimit

_SHARES = {PANEL: 10, SEND: 2}


@dataclass(frozen=True)
class _Site:
    database: Database
    limit: RateLimit

    @contextmanager
    def entered(self, kind: str, key: str) -> Iterator[tuple[Session, Link]]:
        """A transaction for the holder of a link. Reply only after it has ended."""
        with self.database.transaction() as session:
            link = opened_link(session, kind, key)
            self.limit.count(link.digest, _SHARES.get(kind, 1))
            yield session, link


async def _site(request: Request) -> _Site:
    return _Site(request.app.state.database, request.app.state.limit)


Site = Annotated[_Site, Depends(_site)]
