"""How far a campaign has come."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from stylomask.crowd.storage.tables import (
    ANSWERED,
    CREDITS,
    KINDS,
    RATE,
    REJECTED,
    STANDING,
    SUBMITTED,
    Assignment,
    Campaign,
    Task,
    Text,
    Worker,
)


@dataclass(frozen=True)
class Progress:
    """Counted in answers. Ratings are wanted only for the versions that there are."""

    wanted: int
    done: int
    leased: int
    rejected: int


@dataclass(frozen=True)
class Status:
    """`workers` counts each one's standing answers by kind, and those rejected. `readability` is the mean rating."""

    name: str
    texts: int
    tasks: dict[str, Progress]
    to_review: int
    readability: float | None
    workers: dict[str, dict[str, int]]


def status_of(session: Session, campaign: Campaign, now: float) -> Status:
    texts = session.scalar(select(func.count()).where(Text.campaign_id == campaign.id)) or 0
    answers = select(Assignment).join(Assignment.task).where(Assignment.campaign_id == campaign.id)
    to_review = session.scalar(answers.with_only_columns(func.count()).where(Assignment.state == SUBMITTED)) or 0
    scores = answers.with_only_columns(func.avg(Assignment.score)).where(Assignment.state.in_(STANDING), ~Task.closed)
    mean = session.scalar(scores.where(Task.kind == RATE, Task.rated_id.is_not(None)))
    tasks = {kind: _progress(session, campaign, kind, now) for kind in KINDS}
    return Status(campaign.name, texts, tasks, to_review, mean and round(float(mean), 2), _workers(session, campaign))


def _progress(session: Session, campaign: Campaign, kind: str, now: float) -> Progress:
    live = Task.campaign_id == campaign.id, Task.kind == kind, ~Task.closed
    tests = Assignment.state.in_(STANDING), Assignment.expires >= now, Assignment.state == REJECTED
    counts = select(*(func.count().filter(test) for test in tests)).select_from(Assignment).join(Assignment.task)
    wanted = session.scalar(select(func.sum(Task.wanted)).where(*live)) or 0
    done, leased, rejected = session.execute(counts.where(*live)).one()[:3]
    return Progress(wanted, done, leased, rejected)


def _workers(session: Session, campaign: Campaign) -> dict[str, dict[str, int]]:
    workers = session.scalars(select(Worker).where(Worker.campaign_id == campaign.id).order_by(Worker.id)).all()
    counts = {worker.id: Counter(worker.withdrawn) for worker in workers}
    answers = select(Assignment.worker_id, Task.kind, Assignment.state).join(Assignment.task)
    own = answers.where(Assignment.campaign_id == campaign.id, Assignment.state.in_(ANSWERED))
    for worker_id, kind, state in session.execute(own):
        counts[worker_id][state if state == REJECTED else kind] += 1
    credits = {worker.label: {key: counts[worker.id][key] for key in CREDITS} for worker in workers}
    return {label: some for label, some in credits.items() if any(some.values())}
