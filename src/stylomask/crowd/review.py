"""The owner's say over answers."""

from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from stylomask.crowd.briefs import Brief
from stylomask.crowd.refusals import RefusedError
from stylomask.crowd.storage.tables import ANSWERED, APPROVED, RATE, REJECTED, SUBMITTED, Assignment, Campaign, Task

LARGEST_ID = 2**31 - 1


@dataclass(frozen=True)
class Answer:
    id: int
    state: str
    worker: str
    brief: Brief
    text: str = field(repr=False)
    score: int | None


def answers_to_review(session: Session, campaign: Campaign, limit: int, *, judged_too: bool = False) -> list[Answer]:
    """Writing first, and the answers for one text together."""
    states = ANSWERED if judged_too else [SUBMITTED]
    waiting = select(Assignment).where(Assignment.campaign_id == campaign.id, Assignment.state.in_(states))
    ordered = waiting.join(Assignment.task).order_by(Task.kind == RATE, Task.text_id, Assignment.id).limit(limit)
    return [
        Answer(one.id, one.state, one.worker.label, Brief.of(one.task), one.answer, one.score)
        for one in session.scalars(ordered).all()
    ]


def judge(session: Session, campaign: Campaign, number: int, *, approve: bool) -> None:
    """A rejected answer frees its place, and is rated no further. It can be approved until that place is taken."""
    assignment = session.get(Assignment, number) if 0 < number <= LARGEST_ID else None
    if not assignment or assignment.campaign_id != campaign.id or assignment.state not in ANSWERED:
        raise RefusedError("unknown-answer", f"This campaign has no answer {number}. Check the number.")
    task, was_rejected = assignment.task, assignment.state == REJECTED
    if approve and was_rejected and task.taken == task.wanted:
        raise RefusedError("full", f"Another worker has the place of answer {number}. Reject their answer first.")
    task.taken += was_rejected - (not approve)
    assignment.state = APPROVED if approve else REJECTED
    if rating := session.scalar(select(Task).where(Task.rated_id == assignment.id)):
        rating.closed = not approve
