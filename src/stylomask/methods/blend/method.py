"""The five steps in order."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random

from stylomask.meaning.check import MeaningCheck
from stylomask.methods.assemble import Outcome
from stylomask.methods.blend.ladder import LADDERS, Rung, Style
from stylomask.methods.blend.pieces import Piece, pieces
from stylomask.methods.blend.pool import Pool
from stylomask.methods.blend.revise import Reviser
from stylomask.methods.blend.screen import Screen
from stylomask.methods.blend.steering import Steering, habit_biases
from stylomask.methods.blend.suggestions import Suggestions
from stylomask.methods.blend.typography import Typography
from stylomask.methods.choose import Candidate, choose
from stylomask.methods.method import Progress, SentenceMethod, part_of
from stylomask.methods.settings import Settings
from stylomask.methods.tally import Tally
from stylomask.methods.units import Unit, prepare
from stylomask.models.chat import Request
from stylomask.text.draft import Draft
from stylomask.text.edits import Edit

_LONGEST_PIECE = 700  # characters
_ASKING_SHARE, _REVISING_SHARE = 0.8, 0.4  # of the progress bar
_NONE_PASSED = "no rewrite passed the checks"


class Blend(SentenceMethod):
    checks_meaning = True

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._chat = settings.models.chat()
        self._reader = settings.models.reader()
        self._thesaurus = settings.models.thesaurus()
        self._check = MeaningCheck(*settings.models.encoders())

    def outcomes(self, draft: Draft, seed: int, progress: Progress) -> list[Outcome]:
        random, ladder, units = Random(seed), LADDERS[self.settings.effort], prepare(draft)
        habits = self.settings.writers.habits(draft)
        climb = partial(self._climb, draft, habit_biases(habits), random)
        tally = Tally(habits, [unit.text for unit in units], random)
        reviser = Reviser(draft, partial(self._screen, draft), tally, alternatives=self.settings.alternatives)
        asked = [unit for unit in units if not unit.skip and (ladder.always_asks or not self._chat.steerable)]
        asking = _ASKING_SHARE if asked else 0.0
        revising = (1 - asking) * (_REVISING_SHARE if ladder.rungs else 1.0)

        proposed = climb(asked, [ladder.for_all], part_of(progress, 0, asking))
        revised = reviser.revise(units, proposed, part_of(progress, asking, revising))
        left = [unit for unit, outcome in revised if outcome is None]
        found = climb(left, ladder.rungs, part_of(progress, asking + revising, 1 - asking - revising))
        chosen = [outcome or choose(unit, found.get(unit, ()), tally, _NONE_PASSED) for unit, outcome in revised]
        typography = Typography.drawn(draft, random)
        return [
            typography.outcome(draft, outcome) if unit.normalised else outcome
            for (unit, _), outcome in zip(revised, chosen, strict=True)
        ]

    def _screen(self, draft: Draft, sentence: str) -> Screen:
        return Screen(draft, sentence, self._check, self._reader)

    def _climb(
        self,
        draft: Draft,
        biases: Mapping[str, float],
        random: Random,
        units: Sequence[Unit],
        rungs: Sequence[Rung],
        progress: Progress,
    ) -> dict[Unit, list[Candidate]]:
        """Ask the model for versions of each sentence, rung by rung, until one passes."""
        pools = [Pool(u.text, self._screen(draft, u.text), Suggestions(draft, u.text, self._thesaurus)) for u in units]
        waiting, done = pools, dict.fromkeys(pools, 0.0)
        for rung in rungs:
            for pool, patches in self._propose(draft, waiting, rung, biases, random.getrandbits(48)):
                pool.add_replies(patches)
                pool.add_suggestions()
                if not pool.candidates and rung.confidence < 1:
                    pool.add_last_resort(rung.confidence)
                done[pool] += (1 - done[pool]) * (1 if pool.candidates or rung is rungs[-1] else 0.5)
                progress(sum(done.values()) / len(pools))
            waiting = [pool for pool in waiting if not pool.candidates]
        return {unit: pool.candidates for unit, pool in zip(units, pools, strict=True)}

    def _propose(
        self, draft: Draft, pools: Sequence[Pool], rung: Rung, biases: Mapping[str, float], seed: int
    ) -> Iterator[tuple[Pool, list[Edit]]]:
        """Yield each sentence with the model's replies as soon as they are all in."""
        asked = [
            (pool, piece, style, count)
            for pool in pools
            for piece in pieces(draft, pool.sentence, by_clause=rung.by_clause)
            for style, count in rung.counts
            if len(piece.shown) <= _LONGEST_PIECE
        ]
        awaited = Counter(pool for pool, *_ in asked)
        yield from ((pool, []) for pool in pools if not awaited[pool])
        if not asked:
            return
        patches: dict[Pool, list[Edit]] = defaultdict(list)
        requests = [_request(piece, style, count, biases) for _, piece, style, count in asked]
        for index, replies in self._chat.generate(requests, seed):
            pool, piece, style, _ = asked[index]
            patches[pool] += filter(None, (piece.patch(reply, style.name) for reply in replies))
            awaited[pool] -= 1
            if not awaited[pool]:
                yield pool, patches[pool]

    def signed(self, draft: Draft) -> dict[str, str]:
        return {
            "method": "blend",
            "effort": self.settings.effort,
            "typography": "drawn",
            "model": self._chat.signature,
            "check": self._check.signature,
            "grammar": self._reader.signature,
            **self.settings.writers.signed(draft),
        }

    def warnings(self, draft: Draft) -> list[str]:
        unsteered = ["A server's sampler cannot be steered, so your habits guided only the choice among its replies."]
        return self.settings.writers.warnings(draft) + ([] if self._chat.steerable else unsteered)


def _request(piece: Piece, style: Style, count: int, biases: Mapping[str, float]) -> Request:
    steering = Steering(piece.shown, style.freedom, biases)
    return Request(style.prompt, piece.shown, count, style.temperature, style.latitude, steering)
