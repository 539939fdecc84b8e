"""From evidence to odds.

In a genre that the background holds, a stranger's draft scores near zero. In any other, strangers resemble the
writer too, so the draft is measured against the writer's own pieces instead. The misfit decides between the two.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, log

import numpy as np

from stylomask.attackers.verification.background import read_shipped
from stylomask.attackers.verification.profile import DRAFT_SIZES, Evidence

KNOWN_SIZES = (750, 6000)
UNFAMILIAR = "other"
# A familiar genre's regression gives everyone in an unfamiliar genre huge odds, so even a small share of it misleads.
_DECISIVENESS = 3

Weights = Mapping[str, Sequence[float]]
"""Of a logistic regression for each genre, and for `UNFAMILIAR`."""


@dataclass(frozen=True)
class Calibration:
    gate: Sequence[float]
    everything: Weights
    wording: Weights

    def unfamiliarity(self, misfit: float) -> float:
        """From 0 to 1: how far the known writing is taken to be of a genre that the background lacks."""
        return probability(_DECISIVENESS * (self.gate[0] + self.gate[1] * misfit))

    def log_odds(self, evidence: Evidence, *, wording_only: bool = False) -> float:
        """That the writer wrote the draft and a stranger did not, starting from even odds."""
        weights = self.wording if wording_only else self.everything
        strange = self.unfamiliarity(evidence.misfit)
        shares = {genre: share * (1 - strange) for genre, share in evidence.genres.items()} | {UNFAMILIAR: strange}
        return sum(
            share * float(np.dot(weights[genre], terms(evidence, genre, wording_only=wording_only)))
            for genre, share in shares.items()
        )


def terms(evidence: Evidence, genre: str, *, wording_only: bool) -> list[float]:
    """The inputs of a regression. Each comes again times each length, since less text gives weaker evidence."""
    found = [evidence.wording, evidence.marks, evidence.choices]
    if genre == UNFAMILIAR:
        # A whole genre may share its typing, so there agreement counts for nothing.
        found = [evidence.wording - evidence.own_wording, evidence.marks - evidence.own_marks, min(evidence.choices, 0)]
    scales = 1, _shortfall(evidence.draft_words, DRAFT_SIZES), _shortfall(evidence.known_words, KNOWN_SIZES)
    return [value * scale for scale in scales for value in [1, *(found[:1] if wording_only else found)]]


def probability(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -50)))


@cache
def shipped_calibration() -> Calibration:
    return Calibration(**read_shipped("calibration.json"))


def _shortfall(words: int, sizes: Sequence[int]) -> float:
    return log(sizes[-1] / min(max(words, sizes[0]), sizes[-1]))
