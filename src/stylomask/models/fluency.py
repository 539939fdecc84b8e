"""A language model as a reader: how much more surprising it finds a version of a sentence than the sentence.

A slip of grammar, or a word in the wrong sense, is what surprises it most.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from stylomask.models.llama import SEQUENCES, Llama, Slot, Weights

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
        self._surprises: list[float] = []

    def added_surprises(self, sentence: str, versions: Sequence[str]) -> list[float]:
        """In nats, and infinite for a text too long to read.

        Only the stretch around each change is read, all of them at once. Successive calls share the sentence's reading.
        """
        old, *news = (self._weights.tokenize(f"{_LEAD_IN} {text}", special=False) for text in (sentence, *versions))
        changes = {at: _change(old, new) for at, new in enumerate(news) if len(old) + len(new) <= _CACHE_TOKENS}
        self._read_sentence(old, max((change.end for change in changes.values()), default=0))
        found = dict.fromkeys(range(len(news)), inf)
        for group in _groups(changes, _CACHE_TOKENS - len(old)):
            found |= zip(group, self._read_changes([changes[at] for at in group]), strict=True)
        return list(found.values())

    def _read_sentence(self, tokens: list[int], end: int) -> None:
        if tokens != self._sentence:
            self._llama.forget_all()
            self._surprises = []
        self._sentence = []  # until the reading is whole, as it may be interrupted
        self._surprises += self._read([(tokens[:end], len(self._surprises) + 1, _SENTENCE)])[0]
        self._sentence = tokens

    def _read_changes(self, changes: Sequence[_Change]) -> list[float]:
        runs = [(change.tokens, change.start, sequence) for sequence, change in enumerate(changes, _SENTENCE + 1)]
        try:
            for _, start, sequence in runs:
                self._llama.share(_SENTENCE, sequence, start - 1)
            read = self._read(runs)
        finally:
            for *_, sequence in runs:
                self._llama.forget(sequence)
        return [sum(new) - sum(self._surprises[c.start - 1 : c.end - 1]) for new, c in zip(read, changes, strict=True)]

    def _read(self, runs: Sequence[tuple[list[int], int, int]]) -> list[list[float]]:
        """For each run of tokens, the negative log-probability of each from its start on."""
        places = [(tokens, at, sequence) for tokens, start, sequence in runs for at in range(start, len(tokens))]
        expected = self._llama.read_on(
            [Slot(tokens[at - 1], at - 1, sequence, True) for tokens, at, sequence in places]
        )
        surprises = (-float(scores[tokens[at]]) for scores, (tokens, at, _) in zip(expected, places, strict=True))
        return [list(islice(surprises, max(len(tokens) - start, 0))) for tokens, start, _ in runs]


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
