"""How strongly the verifier answers to each feature of wording.

A feature has a weight, a prior and a cap. The log of each is a sum over the feature's traits, with factors that
scripts/build_verifier_response.py fits, so that no feature has a value of its own to overfit.
"""

from functools import cache

import numpy as np

from stylomask.attackers.verification.background import Background, read_shipped
from stylomask.habits.mixture import Vector

FAMILIES = ("affix", "frame", "length", "letters", "mark", "opener", "small", "syntax", "tags", "word", "words")
TRAITS = ("any", *FAMILIES, "rate", "burstiness", "steadiness")

_LOW_RATE = 1e-4  # uses per token


def traits(background: Background) -> Vector:
    """A row for each feature of wording, and a column for each of `TRAITS`."""
    chosen = background.wording
    return np.column_stack(
        [
            np.ones(len(chosen)),
            background.families[chosen, None] == np.array(FAMILIES),
            np.log(background.pooled[chosen] / _LOW_RATE).clip(min=-1) / 2,
            3 * np.log(background.burstiness[chosen]),
            3 * np.log(background.steadiness / np.median(background.steadiness)),
        ]
    )


@cache
def shipped_factors() -> Vector:
    """A row for each of `TRAITS`: what it adds to the logs of the weight, the prior and the cap."""
    stored = read_shipped("response.json")
    return np.array([stored[trait] for trait in TRAITS])
