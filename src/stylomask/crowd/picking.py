"""Choosing one of a text's versions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import Protocol

from stylomask.crowd.versions import Version
from stylomask.errors import InputError
from stylomask.features.style import SIZE, draft_counts
from stylomask.habits.profile import Habits
from stylomask.habits.writer import Writers
from stylomask.text.document import Document, guess_format
from stylomask.text.draft import parse

_LEAST_RATING, _LEAST_MEANING = 4, 0.5


class Picker(Protocol):
    name: str

    def pick(self, original: Document, versions: Sequence[Version]) -> Version | None: ...


@dataclass
class AtRandom:
    """As in paper 2. A text's draw rests on the seed and its wording alone, so texts that are the same get the same."""

    seed: int
    name: str = "random"

    def pick(self, original: Document, versions: Sequence[Version]) -> Version | None:
        return Random(ascii([self.seed, original.text.split()])).choice(versions)


@dataclass
class HidesBest:
    """The fewest of the writer's habits, counted as `blend` counts them. No attacker is asked."""

    writers: Writers = field(default_factory=Writers)
    name: str = "best"

    def pick(self, original: Document, versions: Sequence[Version]) -> Version | None:
        habits = self.writers.habits(parse(original))
        ranked = sorted(versions, key=lambda version: _trace(habits, version.text))
        return next((version for version in ranked if _keeps_meaning(original.text, version)), None)


def _trace(habits: Habits, text: str) -> float:
    counts = draft_counts(parse(Document(text, guess_format(text))))
    features = sorted({*counts, *habits.writer})
    return sum(habits.trace(name, counts[name], counts[SIZE]) for name in features) / max(counts[SIZE], 1)


def _keeps_meaning(original: str, version: Version) -> bool:
    """People's word comes first. The meaning check is made for light edits, and fails many a free but faithful one."""
    if version.ratings:
        return fmean(version.ratings) >= _LEAST_RATING
    return version.is_approved or _meaning(original, version.text) >= _LEAST_MEANING


def _meaning(original: str, rewritten: str) -> float:
    from stylomask.api import compare

    try:
        return compare(original, rewritten).scores["meaning"] or 0.0
    except InputError:
        return 0.0
