"""Taking a task from 100,000, against taking one from 1,000: python benchmarks/crowd.py [SMALL_URL LARGE_URL]

With no URLs it uses SQLite. Give two empty PostgreSQL databases to measure that. It fails if the ratio is over 2.
"""

import sys
import tempfile
import time
from contextlib import ExitStack
from statistics import median

from machine import describe_machine
from sqlalchemy import update

from stylomask.crowd import links
from stylomask.crowd.campaigns import Plan, add_campaign, add_text, delete_campaign, locked_campaign, new_uid
from stylomask.crowd.leases import Desk
from stylomask.crowd.storage.database import Database, open_database
from stylomask.crowd.storage.tables import Task, Text

SIZES, ROUNDS, MOST = (1_000, 100_000), 200, 2.0
NAME = "benchmark"


def fill(database: Database, size: int) -> list[str]:
    """The workers' keys. The first half of the tasks are full, so a search from the start would have to pass them."""
    with database.transaction() as session:
        campaign = add_campaign(session, NAME, Plan())
        for _ in range(size):
            add_text(session, campaign, text := Text(uid=new_uid(), body="The roof leaks. " * 30, keep=[]))
        session.flush()
        full = Task.campaign_id == campaign.id, Task.text_id <= text.id - size // 2
        session.execute(
            update(Task).where(*full).values(taken=Task.wanted).execution_options(synchronize_session=False)
        )
        return list(links.invite(session, campaign, ROUNDS).values())


def take(database: Database, key: str) -> tuple[float, float]:
    """Seconds until the commit, which is mostly the disk's time, and seconds in all."""
    start = time.perf_counter()
    with database.transaction() as session:
        assert Desk(session, links.opened_link(session, links.WORK, key).worker, database.clock()).take()
        session.flush()
        found = time.perf_counter()
    return found - start, time.perf_counter() - start


def measure(databases: list[Database]) -> float:
    keys = [fill(database, size) for database, size in zip(databases, SIZES, strict=True)]
    # They take turns, so that a change in load falls on both alike.
    rounds = [list(map(take, databases, pair)) for pair in zip(*keys, strict=True)]
    ratios = []
    for at, part in enumerate(("without the commit", "with the commit")):
        small, large = (median(times[side][at] for times in rounds) for side in (0, 1))
        ratios.append(large / small)
        print(f"{databases[0].engine.dialect.name}, {part}: {small * 1000:.1f} ms from {SIZES[0]:,} tasks,", end=" ")
        print(f"{large * 1000:.1f} ms from {SIZES[1]:,}; ratio {large / small:.2f}")
    for database in databases:
        with database.transaction() as session:
            delete_campaign(session, locked_campaign(session, NAME))
    return max(ratios)


if __name__ == "__main__":
    print(describe_machine())
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        urls = sys.argv[1:] or [f"sqlite:///{scratch}/{size}.sqlite" for size in SIZES]
        ratio = measure([stack.enter_context(open_database(url, create=True)) for url in urls])
    sys.exit(ratio > MOST)
