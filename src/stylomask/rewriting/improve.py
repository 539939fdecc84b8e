"""Improving a passage one checked change at a time.

Most of a small model's changes hide little, and one in three is wrong. Taking only those that are worth their risk
hides as much as taking its whole versions, with half as many changes to go wrong.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stylomask.rewriting.brief import Aim
from stylomask.rewriting.changes import Change
from stylomask.rewriting.check import SOUND_ENOUGH, Check, Source, hard_fault
from stylomask.rewriting.choose import risk, take
from stylomask.rewriting.passages import Passage, Version
from stylomask.rewriting.rules.constructions import single_changes
from stylomask.rewriting.slips import is_slip
from stylomask.text.draft import Draft
from stylomask.text.sentences import sentence_spans
from stylomask.text.variety import Variety

_MOST_STEPS = 8
_LEAST_GAIN = 2.5  # below which a change is not worth the time to check it


@dataclass(frozen=True)
class Improver:
    draft: Draft
    variety: Variety
    aim: Aim
    check: Check

    def improve(self, passage: Passage) -> None:
        """The changes are the model's that the passage holds, and the rules'."""
        for _ in range(_MOST_STEPS):
            so_far, found = passage.chosen, dict(self._one_change_away(passage))
            passage.versions += found
            worth = {version: gain + risk(so_far) - risk(version) for version, gain in found.items()}
            best = max(worth, key=worth.__getitem__, default=None)
            if not best or worth[best] <= 0:
                return
            take(passage, best.text, self.aim)

    def _one_change_away(self, passage: Passage) -> Iterator[tuple[Version, float]]:
        """Each sound version that is new, with its gain. A change is checked once, and only if it would gain."""
        so_far, known = passage.chosen, {version.text for version in passage.versions}
        sources = dict.fromkeys(passage.changes, Source.TUNED_MODEL)
        sources |= dict.fromkeys(self._by_rule(passage.text), Source.RULE)
        texts = {one: text for one in sources if (text := one.made_in(passage.text)) and text not in known}
        gains = {change: self.aim.gain(passage, text) for change, text in texts.items()}
        useful = [
            change
            for change, text in texts.items()
            if gains[change] > _LEAST_GAIN
            and passage.chances.get(change, 1.0)
            and not hard_fault(self.draft, passage.unit.text, text)
            and (sources[change] is Source.RULE or not is_slip(*map(self.draft.to_check, (passage.text, text))))
        ]
        self._check_new(passage, [(change, texts[change], sources[change]) for change in useful])
        for change in useful:
            if (soundness := so_far.soundness * passage.chances[change]) >= SOUND_ENOUGH:
                reason = so_far.reason if sources[change] is Source.RULE else "reworded"
                yield Version(texts[change], soundness, reason), gains[change]

    def _check_new(self, passage: Passage, offers: Sequence[tuple[Change, str, Source]]) -> None:
        """Each is read against the writer's own words, or a change to a change could drift from them unseen."""
        written = passage.unit.text
        new = {one: (one.made_in(written) or text, by) for one, text, by in offers if one not in passage.chances}
        passage.chances.update(zip(new, self.check.chances(self.draft, written, list(new.values())), strict=True))

    def _by_rule(self, text: str) -> Iterator[Change]:
        for start, end in sentence_spans(text):
            versions = (
                text[:start] + self.variety.respell(one) + text[end:] for one in single_changes(text[start:end])
            )
            yield from (Change.whole(text, version) for version in versions if version != text)
