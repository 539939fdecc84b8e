"""What a campaign would cost at paper 2's rate."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from stylomask.crowd.campaigns import Plan
from stylomask.crowd.storage.tables import RATE, REPAIR, REWRITE, Text

_CENTS, _WORDS, _FEE = 10, 250, 0.10
RATE_OF_PAY = f"${_CENTS / 100:.2f} for each {_WORDS} words or part of that, and a fee of {_FEE:.0%}"


class Cost(NamedTuple):
    answers: int
    dollars: float


def estimate(texts: Sequence[Text], plan: Plan) -> dict[str, Cost]:
    """By kind of task. The paper prices only rewrites, so the other two are given the same price."""
    costs = {}
    for kind in (REWRITE, REPAIR, RATE):
        answers = [_answers(text, plan)[kind] for text in texts]
        units = sum(count * ceil(len(text.body.split()) / _WORDS) for count, text in zip(answers, texts, strict=True))
        costs[kind] = Cost(sum(answers), round(units * _CENTS * (1 + _FEE)) / 100)
    return {kind: cost for kind, cost in costs.items() if cost.answers}


def _answers(text: Text, plan: Plan) -> dict[str, int]:
    repairs, machines = (plan.repairs, 1) if text.machine else (0, 0)
    return {REWRITE: plan.rewrites, REPAIR: repairs, RATE: plan.ratings * (plan.rewrites + repairs + machines)}
