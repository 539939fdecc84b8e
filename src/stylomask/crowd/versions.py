"""The versions of a text that stand, with their ratings."""

from collections import defaultdict
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from stylomask.crowd.storage.tables import APPROVED, RATE, STANDING, Assignment, Task, Text

MACHINE = "machine"


@dataclass(frozen=True)
class Version:
    kind: str
    text: str = field(repr=False)
    ratings: tuple[int, ...]
    is_approved: bool = False


def versions_by_text(session: Session, which: ColumnElement[bool]) -> dict[str, list[Version]]:
    """For each text that `which` selects, by its uid: the machine's version if there is one, then people's."""
    columns = Text.uid, Task.kind, Task.rated_id, Assignment.id, Assignment.state, Assignment.answer, Assignment.score
    standing = select(*columns).select_from(Assignment).join(Assignment.task).join(Task.text)
    rows = session.execute(standing.where(which, Assignment.state.in_(STANDING)).order_by(Assignment.id)).all()
    scores = defaultdict(list)
    for row in (row for row in rows if row.kind == RATE):
        scores[row.uid, row.rated_id].append(row.score)
    found = {
        uid: [Version(MACHINE, machine, tuple(scores[uid, None]))] if machine else []
        for uid, machine in session.execute(select(Text.uid, Text.machine).where(which))
    }
    for row in (row for row in rows if row.kind != RATE):
        found[row.uid].append(Version(row.kind, row.answer, tuple(scores[row.uid, row.id]), row.state == APPROVED))
    return found
