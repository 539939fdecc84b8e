"""Choosing, over the whole document, the versions that leave the fewest habits for the least risk."""

from collections.abc import Sequence
from math import log

from stylomask.rewriting.brief import Aim
from stylomask.rewriting.passages import Passage, Version

# By habits alone the worst versions win, since broken English is unlike anyone.
_RISK = 125.0  # for each nat of doubt. On the tuning essays, this lets about one passage in forty go wrong
_SWEEPS = 3


def choose(passages: Sequence[Passage], aim: Aim) -> None:
    """Each passage's best version depends on the others', so they are gone through until none changes."""
    for _ in range(_SWEEPS):
        before = [passage.text for passage in passages]
        for passage in passages:
            if passage.versions:
                take(passage, ranked(passage, aim)[0].text, aim)
        if before == [passage.text for passage in passages]:
            return


def take(passage: Passage, text: str, aim: Aim) -> None:
    aim.tally.replace(passage.text, text)
    passage.text = text


def ranked(passage: Passage, aim: Aim) -> list[Version]:
    return sorted(passage.versions, key=lambda one: risk(one) - aim.gain(passage, one.text))


def risk(version: Version) -> float:
    return -_RISK * log(version.soundness)
