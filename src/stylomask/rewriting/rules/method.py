"""`rules`: normalising and safe rules alone. It needs no model, and hides the least."""

from random import Random

from stylomask.rewriting.assemble import Left, Outcome, Reworded
from stylomask.rewriting.brief import Aim
from stylomask.rewriting.even.typography import Typography
from stylomask.rewriting.fillers import without_fillers
from stylomask.rewriting.method import Progress, SentenceMethod
from stylomask.rewriting.rules.variants import rule_variants, settle
from stylomask.rewriting.tally import Tally
from stylomask.rewriting.units import Unit, prepare
from stylomask.text.draft import Draft
from stylomask.text.variety import Variety

_VARIANTS = 8


class Rules(SentenceMethod):
    avoids_earlier = True

    def outcomes(self, draft: Draft, seed: int, progress: Progress) -> list[Outcome]:
        random, earlier = Random(seed), self.settings.earlier.before(draft.document)
        units = without_fillers(prepare(draft), [*self.settings.writers.known_of(draft.document), *earlier.documents])
        tally = Tally(self.settings.writers.habits(draft).after(earlier.counts), [unit.text for unit in units], random)
        aim, respell = Aim(tally, (), random, earlier), Variety.of(draft.own_words()).respell
        # Plain marks would be the same all through a series.
        typography = Typography.drawn(draft, random, earlier.drafts) if earlier else Typography()
        outcomes = []
        for unit in units:
            texts = map(respell, [] if unit.skip else rule_variants(unit.text, random, _VARIANTS))
            outcome = _choose(unit, [text for text in texts if text != unit.text], aim)
            outcomes.append(typography.outcome(draft, outcome) if unit.normalised else outcome)
        return outcomes

    def signed(self, draft: Draft) -> dict[str, str]:
        return {"method": "rules", **self.settings.writers.signed(draft)}

    def warnings(self, draft: Draft) -> list[str]:
        return [
            *self.settings.writers.warnings(draft),
            "The rules method keeps most of your wording, so it hides little. The default method changes more.",
        ]


def _choose(unit: Unit, texts: list[str], aim: Aim) -> Outcome:
    """The version that leaves the fewest habits. A sentence keeps its wording only if it has no other."""
    if not texts:
        kept = unit.text if unit.skip else settle(unit, unit.text, aim.tally)
        return Left(unit.sentence, kept, unit.skip or "no rule applies")
    best = max(texts, key=lambda text: aim.tally.gain(unit.text, text) - aim.shared(text))
    others = tuple(text for text in texts if text != best)
    return Reworded(unit.sentence, settle(unit, best, aim.tally), "rules", others)
