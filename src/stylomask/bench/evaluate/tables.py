"""Paper 1's tables, and ours."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

from stylomask.attackers.names import STYLE_JUDGES
from stylomask.bench.bootstrap import Resampling
from stylomask.bench.evaluate.figures import Figures, Statistic, all_figures, common_figures, drop, mean_over, rise
from stylomask.bench.evaluate.trials import Record, Trial, Trials
from stylomask.bench.methods import ORIGINAL
from stylomask.bench.report.tables import Cell, Table, corpus_table

_PERCENT = "In percent."
_STYLE = "Mean of the style judges"


class Tables:
    def __init__(self, plan: Trials, trials: Sequence[Trial]) -> None:
        self._plan, self._trials = plan, trials
        self.common = [common_figures(trial, plan.experiment) for trial in trials]
        self._all = [figures for trial in trials for figures in all_figures(trial, plan.experiment)]
        self._attackers = [judge.label for judge in plan.judges]
        guides = {method.guide for method in plan.methods}
        self.guides = [judge.label for judge in plan.judges if judge.maker.value.name in guides]
        self.judges = [label for label in self._attackers if label not in self.guides] or self._attackers
        self._columns = {label: [label] for label in self._attackers}
        if set(STYLE_JUDGES) < set(self._attackers):
            self._columns[_STYLE] = list(STYLE_JUDGES)

    def __iter__(self) -> Iterator[Table]:
        yield self._summary()
        yield self._by_attacker("accuracy", "Accuracy", _PERCENT, Figures.accuracy)
        yield self._by_attacker("drop", "Drop in accuracy", "In points.", drop(Figures.accuracy))
        yield self._by_attacker("balanced-accuracy", "Balanced accuracy", _PERCENT, Figures.balanced)
        yield self._by_attacker("balanced-drop", "Drop in balanced accuracy", "In points.", drop(Figures.balanced))
        yield self._meaning()
        yield self._questeval()
        unsure = "In percent. Higher is an attacker who is less sure. Compare within one attacker only."
        yield self._by_attacker("entropy", "Normalised entropy", unsure, Figures.entropy)
        yield self._by_attacker("entropy-rise", "Rise in normalised entropy", "In points.", rise(Figures.entropy))
        yield self._blame()
        yield self._pairs()
        knowing = "Accuracy in percent, after learning from the method's rewrites of other texts as well."
        yield self._by_attacker("retrained", "Attackers who know the method", knowing, Figures.retrained)
        yield self._detector()
        yield self._authors()
        yield corpus_table(
            (trial.split.name, part, texts)
            for trial in self._trials
            for part, texts in (("training", trial.split.train), ("test", trial.split.test))
        )

    def _summary(self) -> Table:
        names = [name for name in self._plan.scoring.names if name in ("meaning", "fluency")]
        names = names or self._plan.scoring.names[:1]
        rows: list[list[Cell]] = [
            [
                *_head(f, method),
                sum(bool(record.version.error) for record in records),
                *(f.percent(mean_over(self.judges, s, f, method)) for s in (Figures.accuracy, drop(Figures.accuracy))),
                *(f.percent(f.mark(method, name)) for name in names),
            ]
            for f in self.common
            for method, records in f.records.items()
        ]
        note = (
            f"In percent. Accuracy is the mean of {', '.join(self.judges)}. A text that a method failed on goes to "
            "the attackers as it was written, and scores 0 for meaning."
        )
        return Table("summary", "Evasion and meaning", note, [*_HEAD, "Failed", "Accuracy", "Drop", *names], rows)

    def _by_attacker(self, name: str, title: str, note: str, statistic: Statistic) -> Table:
        rows = [
            [*_head(f, method), *cells]
            for f in self._all
            for method in f.records
            if method != ORIGINAL or not name.endswith(("drop", "rise"))
            if any(cells := [f.percent(mean_over(some, statistic, f, method)) for some in self._columns.values()])
        ]
        return Table(name, title, note, [*_HEAD, *self._columns], rows)

    def _meaning(self) -> Table:
        names = self._plan.scoring.names
        rows: list[list[Cell]] = [
            [*_head(f, method), *(f.share(f.mark(method, name)) for name in names)]
            for f in self.common
            for method in f.records
        ]
        return Table("meaning", "Meaning kept", "From 0 to 1, on whole texts.", [*_HEAD, *names], rows, digits=3)

    def _questeval(self) -> Table:
        rows: list[list[Cell]] = []
        for trial in self._trials:
            for method, quizzes in trial.quizzes.items():
                if asked := [quiz for quiz in quizzes if quiz["identity"]]:
                    draws = Resampling(len(asked), self._plan.experiment.resamples, self._plan.experiment.seed)
                    score, identity = (draws.mean([quiz[key] for quiz in asked]) for key in ("score", "identity"))
                    figures = map(draws.score, (score, score / identity))
                    rows.append([trial.split.name, method, len(quizzes), len(asked), *figures])
        columns = ["Corpus", "Method", "Sentences", "With questions", "QuestEval", "Of identity"]
        return Table("questeval", "QuestEval", "On the sentences that give a question.", columns, rows, digits=3)

    def _blame(self) -> Table:
        rows: list[list[Cell]] = [
            [
                *_head(f, method),
                attacker,
                blamed.total(),
                max(sorted(blamed), key=blamed.__getitem__),
                f.percent(f.blame(method, attacker)),
            ]
            for f in self._all
            for method, records in f.records.items()
            for attacker in self._attackers
            if (blamed := Counter(filter(None, (record.judged[attacker].blamed for record in records))))
        ]
        columns = [*_HEAD, "Attacker", "Misattributed", "Most blamed", "Their share"]
        note = (
            "The largest share of the misattributions that lands on one innocent author, in percent. With few "
            "misattributions, chance alone makes it large."
        )
        return Table("blame", "Who gets the blame", note, columns, rows)

    def _pairs(self) -> Table:
        names = self._plan.scoring.names[:1]
        rows: list[list[Cell]] = [
            [
                *_head(f, one),
                other,
                f.percent(np.subtract(*(mean_over(self.judges, Figures.accuracy, f, m) for m in (one, other)))),
                *(f.percent(f.mark(one, name) - f.mark(other, name)) for name in names),
            ]
            for f in self.common
            for one, other in combinations(list(f.records)[1:], 2)
        ]
        note = "In points, paired by text. The intervals are not corrected for the number of pairs."
        return Table("pairs", "One method less another", note, [*_HEAD, "Less", "Accuracy", *names], rows)

    def _detector(self) -> Table:
        rows: list[list[Cell]] = [
            [*_head(f, method), sum(record.detected is None for record in records), score]
            for f in self._all
            for method, records in f.records.items()
            if (score := f.percent(f.detected(method)))
        ]
        note = "How often a classifier tells a text from its rewrite, in percent. Chance is 50. Failures are left out."
        return Table("detector", "Detecting the method", note, [*_HEAD, "Failed", "Accuracy"], rows)

    def _authors(self) -> Table:
        rows: list[list[Cell]] = []
        for trial in self._trials:
            for method, records in trial.records.items():
                for author in dict.fromkeys(record.version.source.author for record in records):
                    own = [record for record in records if record.version.source.author == author]
                    hits = (100 * fmean(r.judged[label].blamed is None for r in own) for label in self._attackers)
                    rows.append([trial.split.name, len(own), method, author, *hits])
        return Table("authors", "Accuracy for each author", _PERCENT, [*_HEAD, "Author", *self._attackers], rows)


_HEAD = ["Corpus", "Texts", "Method"]


def _head(figures: Figures, method: str) -> list[Cell]:
    records: list[Record] = figures.records[method]
    return [figures.corpus, len(records), method]
