"""Whether a version is sound. Hard rules guard numbers, names, negations and masks, and a model judges the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from math import exp
from typing import Protocol

from stylomask.meaning.check import Judges, rule_findings
from stylomask.meaning.parsing import Reading, read
from stylomask.meaning.wording import softened_charges
from stylomask.rewriting.form import is_well_formed, lost_figures
from stylomask.rewriting.passages import Version
from stylomask.rewriting.prompts import Fault
from stylomask.text.draft import Draft
from stylomask.text.words import words

_HARD = frozenset("name number unit date bound negation symbol quotation literal dropped".split())
_MOST_SURPRISE, _MORE_A_WORD = 5.0, 0.5  # nats
SOUND_ENOUGH = 0.92  # of a change, and of all the changes to one passage together


class Source(Enum):
    """What is added to the checker's log-odds, which are those of the tuned model's changes. The others err less.

    A larger model's lets three in four sound paraphrases through, and one in twelve with a mistake put in.
    """

    TUNED_MODEL = 0.0
    RULE = 1.75
    LARGER_MODEL = 3.0


class Reads(Protocol):
    signature: str

    def added_surprise(self, passage: str, version: str) -> float: ...


@dataclass(frozen=True)
class Check:
    """`reader` is a language model that the writer asked for as a second opinion on grammar."""

    checker: Judges
    reader: Reads | None = None

    def judge(self, draft: Draft, passage: str, texts: Iterable[str]) -> list[Version | Fault]:
        """Whole versions from a larger model. One that differs only in its punctuation is left out."""
        faults = {text: hard_fault(draft, passage, text) for text in texts if words(text) != words(passage)}
        asked = [text for text, fault in faults.items() if not fault]
        chances = self.chances(draft, passage, [(text, Source.LARGER_MODEL) for text in asked])
        sound = {text: Version(text, chance) for text, chance in zip(asked, chances, strict=True) if chance}
        return [sound.get(text) or fault or Fault() for text, fault in faults.items()]

    def chances(self, draft: Draft, passage: str, versions: Sequence[tuple[str, Source]]) -> list[float]:
        """The soundness of versions that break no hard rule, or 0 for one that fails."""
        pairs = [(draft.unmask(passage), draft.unmask(text)) for text, _ in versions]
        found = []
        for pair, (_, source), chance in zip(pairs, versions, self.checker.soundness(pairs), strict=True):
            shifted = chance / (chance + (1 - chance) * exp(-source.value)) if chance else 0.0
            found.append(shifted if shifted >= SOUND_ENOUGH and self._reads_well(*pair) else 0.0)
        return found

    def _reads_well(self, written: str, version: str) -> bool:
        most = _MOST_SURPRISE + _MORE_A_WORD * len(words(written))
        return not self.reader or self.reader.added_surprise(written, version) <= most


def hard_fault(draft: Draft, passage: str, version: str) -> Fault | None:
    if not is_well_formed(draft, passage, version):
        return Fault(lost_figures(passage, version))
    old, new = draft.to_check(passage), draft.to_check(version)
    spans = [(finding.start, finding.end) for finding in rule_findings(old, new) if finding.kind in _HARD]
    before, after = read(old), read(new)
    spans += ((one.finding.start, one.finding.end) for one in softened_charges(before, after))
    # The rules excuse a lost "not" where other words could make up for it. That is too much to leave to a model.
    were, are = _negations(before), _negations(after)
    spans += (were or [(0, len(old))]) * (len(were) != len(are))
    # A finding about something added spans the whole passage, and what is protected is never shown to the model.
    lost = (old[start:end] for start, end in spans if end - start < len(old))
    return Fault([text for text in dict.fromkeys(lost) if text and text in passage]) if spans else None


def _negations(reading: Reading) -> list[tuple[int, int]]:
    return [reading.span(mark.first, mark.last) for mark in reading.of_kind("negation")]
