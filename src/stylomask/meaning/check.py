"""The meaning check: whether one passage still says what another did.

Rules find differences, some certain and some mere doubts. A checker then gives the chance that the pair is sound.
A certain difference is always a finding. A doubt is one only when the checker does not vouch for the pair, but
it lowers the score either way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from stylomask.meaning.facts import fact_differences
from stylomask.meaning.findings import Difference, Finding
from stylomask.meaning.negation import negation_differences
from stylomask.meaning.parsing import Reading, read_pair
from stylomask.meaning.structure import structure_differences
from stylomask.meaning.symbols import symbol_differences
from stylomask.meaning.wording import (
    Matching,
    dropped_items,
    match_meanings,
    match_words,
    softened_charges,
    word_differences,
)
from stylomask.models.vectors import Embedded

LEAST_SOUNDNESS = 0.8  # for a version to be used unread
_VOUCHED = 0.35  # the soundness from which doubts are set aside; the checker underrates free paraphrase
_CERTAIN_COST, _DOUBT_COST = 0.4, 0.95


class Judges(Protocol):
    signature: str

    def soundness(self, pairs: Sequence[tuple[str, str]]) -> list[float | None]: ...


class Embeds(Protocol):
    signature: str

    def embed(self, texts: Sequence[str]) -> list[Embedded]: ...


@dataclass(frozen=True)
class Assessment:
    """`score` runs from 0 to 1. It is the checker's `soundness`, marked down by the rules."""

    score: float
    findings: tuple[Finding, ...] = ()
    soundness: float = 1.0


class MeaningCheck:
    def __init__(self, checker: Judges, similarity: Embeds) -> None:
        self._checker, self._similarity = checker, similarity
        self.signature = f"{checker.signature}+{similarity.signature}"

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Assessment]:
        """Judge each (original, rewritten) pair."""
        changed = _changed(pairs)
        assessments = {
            pair: _assessment(len(pair[0]), self._differences(*pair), soundness)
            for pair, soundness in zip(changed, self._checker.soundness(changed), strict=True)
        }
        return [assessments.get(pair, Assessment(1.0)) for pair in pairs]

    def likenesses(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The cosine between the embeddings of each pair, held between 0 and 1."""
        changed = _changed(pairs)
        texts = [text for pair in changed for text in pair]
        vectors = [found.of(0, len(text)) for text, found in zip(texts, self._similarity.embed(texts), strict=True)]
        cosines = {pair: float(old @ new) for pair, old, new in zip(changed, vectors[::2], vectors[1::2], strict=True)}
        return [min(max(cosines.get(pair, 1.0), 0.0), 1.0) for pair in pairs]

    def _differences(self, original: str, rewritten: str) -> list[Difference]:
        before, after = read_pair(original, rewritten)
        matching = match_words(before, after)
        if matching.lost and matching.gained:
            matching = match_meanings(matching, (before, after), self._similarity.embed([original, rewritten]))
        return _all_differences(before, after, matching)


def _changed(pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    return list(dict.fromkeys(pair for pair in pairs if pair[0].split() != pair[1].split()))


def rule_findings(original: str, rewritten: str) -> list[Finding]:
    """The certain differences that need no model to find."""
    return [found.finding for found in _all_differences(*read_pair(original, rewritten), Matching()) if found.certain]


def _all_differences(before: Reading, after: Reading, matching: Matching) -> list[Difference]:
    old, new = (
        reading.content | {mark.first: mark.cue.value for mark in reading.of_kind("person")}
        for reading in (before, after)
    )
    new |= {gained: old[lost] for lost, gained in matching.synonyms}
    loosely = new | {gained: old[lost] for lost, gained in matching.related}
    return [
        *fact_differences(before, after),
        *symbol_differences(before, after),
        *negation_differences(before, after, old, new),
        *structure_differences(before, after, old, loosely),
        *dropped_items(before, after),
        *softened_charges(before, after),
        *word_differences(before, after, matching),
    ]


def _assessment(length: int, differences: Sequence[Difference], soundness: float | None) -> Assessment:
    certain = list(dict.fromkeys(found.finding for found in differences if found.certain))
    doubts = [found.finding for found in differences if not found.certain]
    if soundness is None:
        message = "This passage is too long for the checker, so it could not be checked in full."
        return Assessment(0.0, (*certain, Finding("unchecked", 0, length, message)), 0.0)
    score = _CERTAIN_COST ** len(certain) * _DOUBT_COST ** len(doubts) * soundness
    if certain or soundness >= _VOUCHED:
        return Assessment(score, tuple(certain), soundness)
    unexplained = Finding("meaning", 0, length, "The rewrite seems to say something different, or reads badly.")
    return Assessment(score, tuple(doubts) or (unexplained,), soundness)
