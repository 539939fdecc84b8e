"""The steps in order: brief, propose, check, choose, and round again for what still stands out."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from random import Random

from stylomask.models.chat import ChatModel
from stylomask.models.loading import make_room_for_rewriting
from stylomask.rewriting.assemble import Left, Outcome, Reworded
from stylomask.rewriting.brief import Aim
from stylomask.rewriting.changes import changes_in
from stylomask.rewriting.check import Check, hard_fault
from stylomask.rewriting.choose import choose, ranked
from stylomask.rewriting.efforts import EFFORTS, Effort
from stylomask.rewriting.even.normalise import tidy
from stylomask.rewriting.even.typography import Typography
from stylomask.rewriting.fillers import without_fillers
from stylomask.rewriting.improve import Improver
from stylomask.rewriting.method import Progress, SentenceMethod, part_of
from stylomask.rewriting.passages import Passage, Version, passages_of
from stylomask.rewriting.prompts import Fault
from stylomask.rewriting.propose import Ask, propose
from stylomask.rewriting.rules.variants import rule_variants, settle
from stylomask.rewriting.settings import Settings
from stylomask.rewriting.tally import Tally
from stylomask.rewriting.units import prepare
from stylomask.text.draft import Draft
from stylomask.text.variety import Variety
from stylomask.text.words import words

_WORDS_TO_JOIN, _WORDS = 36, 20  # in a passage of several sentences, for a writer of short ones and for others
_RULE_VERSIONS, _MOST_ALTERNATIVES = 8, 3
_NONE_PASSED = "no rewrite passed the checks"


class Blend(SentenceMethod):
    checks_meaning = avoids_earlier = True

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._chat = settings.models.rewriter()
        self._check = Check(settings.models.checker(), settings.models.reader())

    def outcomes(self, draft: Draft, seed: int, progress: Progress) -> list[Outcome]:
        make_room_for_rewriting()
        rewriting = _Rewriting(draft, self.settings, self._chat, self._check, Random(seed))
        rewriting.run(EFFORTS[self.settings.effort], progress)
        return list(rewriting.outcomes(_MOST_ALTERNATIVES * self.settings.alternatives))

    def signed(self, draft: Draft) -> dict[str, str]:
        reader = self._check.reader
        return {
            "method": "blend",
            "effort": self.settings.effort,
            "typography": "drawn",
            "model": self._chat.signature,
            "check": self._check.checker.signature,
            **({"grammar": reader.signature} if reader else {}),
            **self.settings.writers.signed(draft),
        }

    def warnings(self, draft: Draft) -> list[str]:
        return self.settings.writers.warnings(draft)


class _Rewriting:
    """One draft on its way through the steps."""

    def __init__(self, draft: Draft, settings: Settings, chat: ChatModel, check: Check, random: Random) -> None:
        self._draft, self._chat, self._check, self._random = draft, chat, check, random
        self._earlier = earlier = settings.earlier.before(draft.document)
        known, self._variety = settings.writers.known_of(draft.document), Variety.of(draft.own_words())
        units = without_fillers(prepare(draft), [*known, *earlier.documents])
        tally = Tally(settings.writers.habits(draft).after(earlier.counts), [unit.text for unit in units], random)
        self._aim = Aim(tally, known, random, earlier)
        self._improver = Improver(draft, self._variety, self._aim, check)
        self._passages = passages_of(draft, units, _WORDS_TO_JOIN if self._aim.leaning > 0 else _WORDS)

    def run(self, effort: Effort, progress: Progress) -> None:
        stages = _stages(progress, [1.0, *[0.4] * effort.retries, *effort.rounds])
        faults = self._ask(dict.fromkeys(self._passages), effort.versions, next(stages))
        for _ in range(effort.retries):
            faults = self._ask(self._split(faults), effort.versions, next(stages))
        self._split(faults)
        choose(self._passages, self._aim)
        for share in effort.rounds:
            worst = sorted(self._passages, key=self._aim.exposure, reverse=True)[: ceil(share * len(self._passages))]
            self._ask(dict.fromkeys(worst), effort.versions, next(stages))
            choose(self._passages, self._aim)
        for passage in self._passages:
            self._apply_rules(passage)
        choose(self._passages, self._aim)

    def outcomes(self, most_alternatives: int) -> Iterator[Outcome]:
        typography = Typography.drawn(self._draft, self._random, self._earlier.drafts)
        for passage in self._passages:
            outcome = self._outcome(passage, most_alternatives)
            yield typography.outcome(self._draft, outcome) if passage.unit.normalised else outcome

    def _ask(
        self, wanted: Mapping[Passage, Fault | None], count: int, progress: Progress
    ) -> dict[Passage, Fault | None]:
        """Add each passage's sound versions. Gives those that still have none, and what went wrong with them."""
        briefs = {passage: self._aim.brief(passage) for passage in wanted if passage.is_open}
        asks = [Ask(one, brief, self._aim.biases(one), count, wanted[one]) for one, brief in briefs.items()]
        faults: dict[Passage, Fault | None] = dict.fromkeys(wanted)
        proposals = propose(self._chat, self._draft, asks, self._random.getrandbits(48))
        for done, (ask, texts) in enumerate(proposals, 1):
            tidied = list(dict.fromkeys(self._variety.respell(tidy(text)) for text in texts))
            failed = (self._take_apart if self._chat.tuned else self._take_whole)(ask.passage, tidied)
            faults[ask.passage] = max(failed, key=lambda fault: len(fault.lost), default=None)
            progress(done / len(asks))
        return {passage: fault for passage, fault in faults.items() if not passage.versions}

    def _take_whole(self, passage: Passage, texts: Sequence[str]) -> list[Fault]:
        """A larger model's changes depend on each other, and are seldom wrong."""
        known = {version.text for version in passage.versions}
        judged = self._check.judge(self._draft, passage.unit.text, [text for text in texts if text not in known])
        passage.versions += (found for found in judged if isinstance(found, Version))
        return [found for found in judged if isinstance(found, Fault)]

    def _take_apart(self, passage: Passage, texts: Sequence[str]) -> list[Fault]:
        passage.changes += (change for text in texts for change in changes_in(passage.text, text))
        self._improver.improve(passage)
        return [hard_fault(self._draft, passage.unit.text, text) or Fault() for text in texts if not passage.versions]

    def _apply_rules(self, passage: Passage) -> None:
        """A passage that has no sound version even so gets the safe rules, which need no check."""
        if passage.is_open:
            self._improver.improve(passage)
        if not passage.versions and not passage.unit.skip:
            texts = map(self._variety.respell, rule_variants(passage.text, self._random, _RULE_VERSIONS))
            passage.versions += (Version(text, 1.0, "rules") for text in texts if text != passage.text)

    def _split(self, faults: Mapping[Passage, Fault | None]) -> dict[Passage, Fault | None]:
        """The sentences of a passage that failed go on alone, so that one hard one does not hold the others back."""
        parts = {passage: passage.split(self._draft) for passage in faults}
        self._passages = [part for passage in self._passages for part in parts.get(passage, [passage])]
        return {
            part: fault and Fault([lost for lost in fault.lost if lost in part.text])
            for passage, fault in faults.items()
            for part in parts[passage]
        }

    def _outcome(self, passage: Passage, most_alternatives: int) -> Outcome:
        unit, tally = passage.unit, self._aim.tally
        if not passage.is_open:
            return Left(unit.sentence, unit.text, unit.skip or _NONE_PASSED)
        if words(passage.text) == words(unit.text):
            advice = self._aim.brief(passage).advice
            tally.replace(passage.text, unit.text)
            return Left(unit.sentence, settle(unit, passage.text, tally), _NONE_PASSED, advice)
        versions = {version.text: version for version in ranked(passage, self._aim)}
        reason = versions.pop(passage.text).reason
        tally.replace(passage.text, unit.text)
        return Reworded(unit.sentence, settle(unit, passage.text, tally), reason, (*versions,)[:most_alternatives])


def _stages(progress: Progress, sizes: Sequence[float]) -> Iterator[Progress]:
    return (part_of(progress, sum(sizes[:at]) / sum(sizes), size / sum(sizes)) for at, size in enumerate(sizes))
