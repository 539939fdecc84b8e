"""One thing that a writer does, and where."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from stylomask.habits.prose import Span
from stylomask.text.draft import Draft


@dataclass(frozen=True)
class Place:
    start: int
    end: int


@dataclass(frozen=True)
class Habit:
    """`spans` are its places in the original, in order. `tell` is its name in `tells.toml`, if it has one."""

    kind: str
    message: str = field(repr=False)
    advice: str = field(repr=False)
    spans: tuple[Place, ...]
    tell: str | None = None


def places_in(draft: Draft, spans: Iterable[Span]) -> tuple[Place, ...]:
    """From offsets in the scrubbed text to those of the original."""
    return tuple(Place(*draft.scrubbed.original_span(*span)) for span in spans)
