"""A language model as a reader: how much more surprising it finds a version of a sentence than the sentence.

A slip of grammar, or a word in the wrong sense, is what surprises it most.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from stylomask.models.llama import SEQUENCES, Llama, Scores, Slot, Weights

_LEAD_IN = "I see."  # reading on from an earlier sentence keeps the model from expecting a title
_AFTERMATH = 5  # tokens read beyond a change; its effect on later ones is slight
_CACHE_TOKENS = 768
_SENTENCE = 0


class _Change(NamedTuple):
    """A version's tokens as far as they are read. They part from the sentence's at `start`, and stand for those up
    to `end`."""

    tokens: list[int]
    start: int
    end: int


class Fluency:
    def __init__(self, weights: Weights) -> None:
        self.signature = weights.signature
        self._weights = weights
        self._llama = Llama(weights, _CACHE_TOKENS)
        self._sentence: list[int] = []
        self._expected: list[Scores] = []  # after each of its tokens that has been read

    def added_surprises(self, sentence: str, versions: Sequence[str]) -> list[float]:
        """In nats, and infinite for a text too long to read.

        Only the stretch around each change is read, all of them at once. Successive calls share the sentence's reading.
        """
        old, *news = (self._weights.tokenize(f"{_LEAD_IN} {text}", special=False) for text in (sentence, *versions))
        changes = {at: _change(old, new) for at, new in enumerate(news) if len(old) + len(new) <= _CACHE_TOKENS}
        if old != self._sentence:
            self._llama.forget_all()
            self._expected = []
        self._sentence = []  # until the reading is whole, as it may be interrupted
        found = dict.fromkeys(range(len(news)), inf)
        for group in _groups(changes, _CACHE_TOKENS - len(old)):
            found |= zip(group, self._read(old, [changes[at] for at in group]), strict=True)
        self._sentence = old
        return list(found.values())

    def _read(self, old: list[int], changes: Sequence[_Change]) -> list[float]:
        """Read on in the sentence as far as the changes need, and the changes too, in the same step."""
        runs = dict(enumerate(changes, _SENTENCE + 1))
        shared = [
            Slot(old[at], at, _SENTENCE, True, tuple(sequence for sequence, run in runs.items() if at < run.start))
            for at in range(len(self._expected), max(max(run.start, run.end - 1) for run in changes))
        ]
        own = [
            Slot(token, at, sequence, True)
            for sequence, run in runs.items()
            for at, token in enumerate(run.tokens[run.start : -1], run.start)
        ]
        for sequence, run in runs.items():
            self._llama.share(_SENTENCE, sequence, run.start)
        expected = self._llama.expectations([*shared, *own])
        self._expected += islice(expected, len(shared))
        added = [
            _surprise(run.tokens[run.start :], chain([self._expected[run.start - 1]], expected))
            - _surprise(old[run.start : run.end], self._expected[run.start - 1 :])
            for run in changes
        ]
        for sequence in runs:
            self._llama.forget(sequence)
        return added


def _surprise(tokens: Sequence[int], expected: Iterable[Scores]) -> float:
    """It takes one of the expectations for each token, and no more."""
    return -sum(float(scores[token]) for token, scores in zip(tokens, expected, strict=False))


def _change(old: list[int], new: list[int]) -> _Change:
    start = _agreeing(old, new)
    unread = max(_agreeing(old[start:][::-1], new[start:][::-1]) - _AFTERMATH, 0)
    return _Change(new[: len(new) - unread], start, len(old) - unread)


def _groups(changes: Mapping[int, _Change], room: int) -> Iterator[list[int]]:
    """As many changes at a time as the cache and its sequences can hold."""
    most = max((len(change.tokens) - change.start + 1 for change in changes.values()), default=1)
    size, keys = min(max(room // most, 1), SEQUENCES - 1), list(changes)
    return (keys[at : at + size] for at in range(0, len(keys), size))


def _agreeing(one: Sequence[int], other: Sequence[int]) -> int:
    """How many tokens the two have in common from the start."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
