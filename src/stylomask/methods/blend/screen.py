"""Step 5: a candidate passes only if it is well formed, keeps the meaning, and reads as well as the sentence."""

from collections.abc import Sequence
from enum import Enum
from typing import Protocol

from stylomask.meaning.check import MeaningCheck, Verdict, differs_in_wording_alone, is_beyond_doubt, rule_findings
from stylomask.meaning.reading import Reading, read
from stylomask.meaning.wording import match_words
from stylomask.methods.blend.form import is_untangled, is_well_formed, repeats_a_word
from stylomask.methods.blend.rewordings import is_listed
from stylomask.methods.blend.small_words import is_balanced
from stylomask.text.draft import Draft
from stylomask.text.words import words

_LEAST_MEANING = 0.85
_MEANING_RISK, _SURPRISE_RISK = 16.0, 0.4


class Source(Enum):
    """Where a candidate came from. The value is the most surprise, in nats, that it may add to the sentence's."""

    EQUIVALENT = 2.0  # a synonym whose sense no model has confirmed
    MODEL = 3.0
    UNLISTED = 4.0  # a phrase that the model suggests and the table of rewordings lacks
    LISTED = 4.5
    RULE = 5.0
    COMBINED = None  # safe rules, and changes that each passed alone, are not read again


class Reads(Protocol):
    signature: str

    def added_surprises(self, sentence: str, versions: Sequence[str]) -> list[float]: ...


class Screen:
    """Judges the masked versions of one sentence, the cheap tests first."""

    def __init__(self, draft: Draft, sentence: str, check: MeaningCheck, reader: Reads) -> None:
        self._draft, self._sentence, self._check, self._reader = draft, sentence, check, reader
        self._reading = read(draft.unmask(sentence))
        self._surprises: dict[str, float] = {}
        self._flawless: dict[str, bool] = {}
        self._verdicts: dict[str, Verdict] = {}

    def risk(self, text: str, source: Source) -> float | None:
        """None for a candidate that fails. Otherwise a cost that grows as it nears failing."""
        if not (self.is_reworded(text) and self.is_promising(text, source) and keeps_meaning(self.verdict(text))):
            return None
        return _MEANING_RISK * (1 - self.verdict(text).score) + self.awkwardness(text)

    def awkwardness(self, text: str) -> float:
        """The cost of the surprise that a version adds, if it has been read."""
        return _SURPRISE_RISK * max(self._surprises.get(text, 0), 0)

    def is_reworded(self, text: str) -> bool:
        """A version that differs only in its punctuation is not a rewrite."""
        return words(text) != words(self._sentence)

    def is_promising(self, text: str, source: Source) -> bool:
        """Every test but entailment, which is the slowest."""
        return self.is_plausible(text, source) and (source.value is None or self.added_surprise(text) <= source.value)

    def is_plausible(self, text: str, source: Source) -> bool:
        """The tests that need no model."""
        if text not in self._flawless:
            self._flawless[text] = is_well_formed(self._draft, self._sentence, text) and not rule_findings(
                self._reading.text, self._draft.unmask(text)
            )
        return self._flawless[text] and self._is_accounted_for(text, source)

    def of(self, version: str) -> "Screen":
        """The screen for further changes to a version."""
        return self if version == self._sentence else Screen(self._draft, version, self._check, self._reader)

    def verdict(self, text: str) -> Verdict:
        if text not in self._verdicts:
            (self._verdicts[text],) = self._check.judge([(self._reading.text, self._draft.unmask(text))])
        return self._verdicts[text]

    def has_read(self, text: str) -> bool:
        return text in self._surprises

    def added_surprise(self, text: str) -> float:
        self.read([text])
        return self._surprises[text]

    def read(self, texts: Sequence[str]) -> None:
        """Reading several versions at once is quicker than reading each."""
        if unread := [text for text in texts if text not in self._surprises]:
            found = self._reader.added_surprises(self._reading.text, list(map(self._draft.unmask, unread)))
            self._surprises |= zip(unread, found, strict=True)

    def _is_accounted_for(self, text: str, source: Source) -> bool:
        """Whether every word that came or went is explained. A rule or a table explains its own changes."""
        if source in (Source.EQUIVALENT, Source.LISTED, Source.UNLISTED) and repeats_a_word(self._sentence, text):
            return False
        if source in (Source.RULE, Source.EQUIVALENT, Source.LISTED, Source.COMBINED):
            return True
        reading = read(self._draft.unmask(text))
        if source is Source.UNLISTED:
            return differs_in_wording_alone(self._reading, reading)
        return (
            is_untangled(self._sentence, text)
            and is_balanced(self._reading, reading)
            and is_beyond_doubt(self._reading, reading)
            and _has_listed_synonyms(self._reading, reading)
        )


def keeps_meaning(verdict: Verdict) -> bool:
    return not verdict.findings and verdict.score >= _LEAST_MEANING


def _has_listed_synonyms(before: Reading, after: Reading) -> bool:
    """The meaning check accepts a synonym in any of its senses, so the stricter table must have it too."""
    return all(
        any(is_listed(old, new) for old in _phrases_at(before, lost) for new in _phrases_at(after, gained))
        for lost, gained in match_words(before, after).synonyms
    )


def _phrases_at(reading: Reading, at: int) -> list[str]:
    return [" ".join(token.word for token in reading.tokens[at : at + size]) for size in (1, 2)]
