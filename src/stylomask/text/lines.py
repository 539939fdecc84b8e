"""Pointing a reader to places in a text."""

from collections.abc import Iterable
from itertools import accumulate, pairwise

_MOST_NAMED = 12


def name_lines(text: str, offsets: Iterable[int]) -> str:
    """The lines that hold these offsets, as "line 3" or "lines 3, 8"."""
    breaks = accumulate(text.count("\n", *stretch) for stretch in pairwise([0, *sorted(offsets)]))
    lines = sorted({before + 1 for before in breaks})
    more = f" and {len(lines) - _MOST_NAMED} more" if len(lines) > _MOST_NAMED else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:_MOST_NAMED]))}{more}"
