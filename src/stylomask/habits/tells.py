"""Habits of typing, spelling and punctuation, as `tells.toml` describes them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import regex

from stylomask.habits.prose import Prose, Span


@dataclass(frozen=True)
class Tell:
    name: str
    kind: str
    says: str
    advice: str
    pattern: str
    other: str | None = None
    opens: bool = False
    between: bool = False

    def places(self, prose: Prose) -> list[Span]:
        return self._find(self.pattern, prose)

    def tally(self, prose: Prose) -> tuple[int, int]:
        """How often the writer does it, and how many chances they had."""
        uses = len(self.places(prose))
        return uses, uses + len(self._find(self.other, prose)) if self.other else max(uses, prose.size)

    def _find(self, pattern: str, prose: Prose) -> list[Span]:
        compiled = _compiled(pattern)
        if self.opens:
            return [found.span() for span in prose.sentences if (found := compiled.match(prose.text, *span))]
        if self.between:
            matches = ((at, compiled.search(space)) for at, space in prose.breaks)
            return [(at + found.start(), at + found.end()) for at, found in matches if found]
        return [found.span() for found in compiled.finditer(prose.text)]


@cache
def tells() -> tuple[Tell, ...]:
    described = tomllib.loads(files(__package__).joinpath("tells.toml").read_text(encoding="utf-8"))
    return tuple(Tell(name, **fields) for name, fields in described.items())


@cache
def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern)
