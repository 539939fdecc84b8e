"""Transactions, and erasing what was deleted."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import Engine, delete, exc, func, select
from sqlalchemy.orm import Session

from stylomask.crowd.storage.engines import engine_for
from stylomask.crowd.storage.migrating import migrate
from stylomask.crowd.storage.tables import Erasure, Row
from stylomask.errors import StylomaskError

# A driver's own message can quote a row, or part of the URL.
_CAUSES = {
    "authentication": "it refused the user or the password",
    "password": "it wants a password",
    "does not exist": "the database or the user does not exist",
    "permission denied": "the user lacks a right that is needed",
    "lock": "it is busy",
    "connect": "its server cannot be reached",
}


class UnavailableError(StylomaskError):
    """The database did not do what was asked. Trying again may work."""


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.clock: Callable[[], float] = time.time

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Once the block has ended without an error, its changes are on the disk."""
        with _plain_errors(), Session(self.engine, expire_on_commit=False) as session, session.begin():
            yield session

    def finish_erasing(self) -> None:
        """If an `Erasure` is waiting, write the tables afresh, so that their files hold nothing that was deleted."""
        with self.transaction() as session:
            last = session.scalar(select(func.max(Erasure.id)))
        if last is not None:
            self._write_afresh()
            with self.transaction() as session:
                session.execute(delete(Erasure).where(Erasure.id <= last))

    def _write_afresh(self) -> None:
        with _plain_errors(), self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            if connection.dialect.name == "postgresql":
                connection.exec_driver_sql(f"VACUUM FULL {', '.join(Row.metadata.tables)}")
                return
            connection.exec_driver_sql("VACUUM")
            # There is a write-ahead log only if another program turned it on.
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise UnavailableError("Another program is reading the database. Close it, and try again.")


@contextmanager
def open_database(url: str, *, create: bool = False) -> Iterator[Database]:
    """Old tables are brought up to date, and an erasure that was cut short is finished."""
    database = Database(engine_for(url, create=create))
    try:
        with database.transaction() as session:
            migrate(session.connection())
        database.finish_erasing()
        yield database
    finally:
        database.engine.dispose()


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError:
        raise UnavailableError("Another change to the database came first. Try again.") from None
    except (exc.DBAPIError, exc.TimeoutError) as error:
        raise UnavailableError(f"The database cannot be used: {_cause(error)}. Check it, and try again.") from None


def _cause(error: Exception) -> str:
    if not isinstance(error, exc.DBAPIError):
        return "it is busy"
    if isinstance(error.orig, sqlite3.Error):
        return str(error.orig)
    said = str(error.orig).lower()
    return next((cause for sign, cause in _CAUSES.items() if sign in said), type(error.orig).__name__)
