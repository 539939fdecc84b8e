"""A language model as a thesaurus that knows the context.

The model is shown a sentence and then made to copy it as its "rewording". What it would rather have written at
a word is an alternative to that word in this very sense, and one reading gives them for every word at once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from math import inf

import numpy as np

from stylomask.models.alternatives import Alternative, Appeal
from stylomask.models.llama import Llama, Scores, Slot, Weights, log_shares

_PROMPT = """Each sentence is reworded with exact synonyms. The meaning stays the same.

Sentence: The staff gave us a quick answer about the bill.
Reworded: The staff gave us a fast reply regarding the bill.

Sentence: It was hard for me to find a spot where Omar could rest.
Reworded: It was difficult for me to locate a place where Omar could relax.

Sentence: This shows that the rule came about by chance.
Reworded: This demonstrates that the rule arose by accident.

Sentence:"""
_TURN = "\nReworded:"
_CACHE_TOKENS = 768
_CHOICES, _BRANCHES = 8, 12  # departures considered at one word, and followed in one sentence
_LONGEST_PHRASE, _MOST_REPLACED = 4, 3  # tokens written, and words replaced
_LEAST_SCORE, _LEAST_RETURN = -3.5, -2.5  # log-probabilities: of a departure, and of going back to the copy
_AFTER_WORD = b' .,;:!?)]"*_/'
_SHARED, _COPY, _FIRST_BRANCH = 0, 1, 2


@dataclass(frozen=True)
class _Copy:
    """A sentence's tokens, which the reply holds from `position` on."""

    tokens: list[int]
    pieces: list[bytes]
    position: int

    def offset(self, at: int) -> int:
        """How many characters come before a token, the leading space included."""
        return len(b"".join(self.pieces[:at]).decode(errors="ignore"))

    def word_ends(self, first: int) -> list[int]:
        return [at for at in range(first + 1, len(self.pieces)) if self.pieces[at][:1] in _AFTER_WORD]


@dataclass(frozen=True)
class _Branch:
    """A departure from the copy at its token `first`."""

    first: int
    tokens: tuple[int, ...]
    score: float
    odds: float
    sequence: int = -1


class Thesaurus:
    def __init__(self, weights: Weights) -> None:
        self._weights, self._llama = weights, Llama(weights, _CACHE_TOKENS)
        self._prompt = self._tokens(_PROMPT)
        self._llama.read_run(self._prompt, 0, _SHARED)

    def alternatives(self, sentence: str, appeal: Appeal) -> list[Alternative]:
        """The likeliest first. There are none for a sentence too long to read twice."""
        tokens, lead = self._tokens(f" {sentence}"), self._tokens(f" {sentence}{_TURN}")
        copy = _Copy(tokens, list(map(self._weights.piece, tokens)), len(self._prompt) + len(lead))
        if copy.position + len(tokens) + _BRANCHES * _LONGEST_PHRASE > _CACHE_TOKENS:
            return []
        try:
            found = [
                pair
                for at, scores in enumerate(self._replying(lead, tokens))
                for pair in self._departures(copy, at, scores, appeal)
            ]
            best = [branch for _, branch in nlargest(_BRANCHES, found, key=lambda pair: pair[0])]
            return sorted(self._follow(copy, best), key=lambda alternative: -alternative.score)
        finally:
            self._forget()

    def way_back(self, sentence: str, alternative: Alternative) -> float:
        """The log-probability of the old phrase as a rewording of the new. A shift of meaning is hard to undo."""
        before, new = sentence[: alternative.start], alternative.text
        lead = self._tokens(f" {before}{new}{sentence[alternative.end :]}{_TURN} {before}".rstrip())
        old, (copied, *_) = self._tokens(f" {sentence[alternative.start : alternative.end]}"), self._tokens(f" {new}")
        try:
            first, *rest = self._replying(lead, old)
        finally:
            self._forget()
        first = first if copied == old[0] else _without(first, copied)
        return float(sum(scores[token] for scores, token in zip([first, *rest], old, strict=True)))

    def _replying(self, lead: Sequence[int], reply: Sequence[int]) -> Iterator[Scores]:
        """What the model expects at each token of a reply."""
        self._llama.share(_SHARED, _COPY)
        tokens, start = [*lead, *reply[:-1]], len(self._prompt)
        return self._llama.expectations(
            [Slot(token, start + at, _COPY, at >= len(lead) - 1) for at, token in enumerate(tokens)]
        )

    def _departures(self, copy: _Copy, at: int, scores: Scores, appeal: Appeal) -> Iterator[tuple[float, _Branch]]:
        """The other ways to begin the word at a token, each with its claim to be followed."""
        if not _opens_word(copy.pieces[at]):
            return
        others = _without(scores, copy.tokens[at])
        for token in np.argpartition(-others, _CHOICES)[:_CHOICES].tolist():
            piece, score = self._weights.piece(token), float(others[token])
            is_skip = token in copy.tokens[at + 1 : at + 3]
            if _opens_word(piece) and score > _LEAST_SCORE and not is_skip:
                claim = score + appeal(copy.offset(at), piece[1:].decode())
                if claim > -inf:
                    yield claim, _Branch(at, (token,), score, float(scores[token] - scores[copy.tokens[at]]))

    def _follow(self, copy: _Copy, departures: Sequence[_Branch]) -> Iterator[Alternative]:
        """Let every branch write on, until it is ready to go back to copying."""
        branches = [replace(branch, sequence=at) for at, branch in enumerate(departures, _FIRST_BRANCH)]
        for branch in branches:
            self._llama.share(_COPY, branch.sequence, copy.position + branch.first)
        while branches:
            self._llama.read(
                [Slot(b.tokens[-1], copy.position + b.first + len(b.tokens) - 1, b.sequence, True) for b in branches]
            )
            expected = [(branch, log_shares(self._llama.logits(at))) for at, branch in enumerate(branches)]
            yield from filter(None, (self._returned(copy, *pair) for pair in expected))
            branches = list(filter(None, (self._grown(copy, *pair) for pair in expected)))

    def _returned(self, copy: _Copy, branch: _Branch, scores: Scores) -> Alternative | None:
        ends = copy.word_ends(branch.first)[:_MOST_REPLACED]
        chance, end = max(((float(scores[copy.tokens[at]]), -at) for at in ends), default=(-inf, 0))
        if chance < _LEAST_RETURN:
            return None
        text = b"".join(map(self._weights.piece, branch.tokens)).decode()[1:]
        return Alternative(copy.offset(branch.first), copy.offset(-end) - 1, text, branch.score + chance, branch.odds)

    def _grown(self, copy: _Copy, branch: _Branch, scores: Scores) -> _Branch | None:
        best = int(scores.argmax())
        is_return = best in (copy.tokens[at] for at in copy.word_ends(branch.first)[:_MOST_REPLACED])
        if is_return or len(branch.tokens) == _LONGEST_PHRASE or not self._weights.piece(best).strip().isalpha():
            return None
        return replace(branch, tokens=(*branch.tokens, best), score=branch.score + float(scores[best]))

    def _tokens(self, text: str) -> list[int]:
        return self._weights.tokenize(text, special=False)

    def _forget(self) -> None:
        for sequence in range(_COPY, _FIRST_BRANCH + _BRANCHES):
            self._llama.forget(sequence)


def _opens_word(piece: bytes) -> bool:
    return piece[:1] == b" " and piece[1:].isalpha()


def _without(scores: Scores, token: int) -> Scores:
    """The log-probabilities, given that this token is not the one written."""
    others = scores.copy()
    others[token] = -inf
    return log_shares(others)
