"""Testing known writing against drafts, and counting how often the verdict is right."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from random import Random

import numpy as np
from scipy.stats import rankdata

from stylomask.attackers.names import STYLE_JUDGES, build_attacker
from stylomask.habits.echoes import SHARED_MISSPELLING, SHARED_PASSAGE, find_echoes
from stylomask.habits.known import Known
from stylomask.habits.prose import Prose
from stylomask.text.document import Document
from stylomask.text.draft import parse
from stylomask.verifier.background import Background, read_shipped
from stylomask.verifier.calibration import Calibration
from stylomask.verifier.verdict import ErrorRates, Verdict
from stylomask.verifier.verifier import Verifier

sys.path += [str(Path(__file__).parent.parent / folder) for folder in ("training/verifier", "scripts")]
from counting import Counts
from shipping import write_shipped
from trials import DRAFT_WORDS, KNOWN_WORDS, Case, prose_of

STRANGERS, RESAMPLES = 12, 300
FULL = DRAFT_WORDS, KNOWN_WORDS

Pairing = tuple[Case, list[tuple[str, bool]]]
"""Known writing, and drafts: each with whether the same person wrote it."""


@dataclass(frozen=True)
class Trial:
    case: Case
    draft: str
    is_own: bool
    said: Verdict


def pairings(some: Sequence[Case], strangers: int = STRANGERS) -> Iterator[Pairing]:
    """Every condition gets the same pairs."""
    random = Random(0)
    for case in some:
        others = [draft for other in some if other.author != case.author for draft in other.drafts]
        chosen = random.sample(others, min(strangers, len(others)))
        yield case, [*((draft, True) for draft in case.drafts), *((draft, False) for draft in chosen)]


def rewritten(some: Sequence[Case], rewrites: Mapping[str, str]) -> list[Case]:
    changed = (replace(case, drafts=[rewrites[draft] for draft in case.drafts if draft in rewrites]) for case in some)
    return [case for case in changed if case.drafts]


class Judge:
    """The verifier on texts that are counted once. Unlike `inspect`, it can be given another background."""

    def __init__(self, counts: Counts, background: Background, columns: np.ndarray, calibration: Calibration) -> None:
        self._counts, self._background, self._columns, self._calibration = counts, background, columns, calibration
        self._draft = cache(lambda text, words: counts.counted(text).draft(columns, words))

    def trials(
        self, pairs: Iterable[Pairing], sizes: Sequence[tuple[int, int]] = (FULL,), others: np.ndarray | None = None
    ) -> dict[tuple[int, int], list[Trial]]:
        """For each length of draft and of known writing. `others` are counts, as of `--others`."""
        found = defaultdict(list)
        crowd = None if others is None else others[self._columns]
        for case, drafts in pairs:
            for known_words in {words for _, words in sizes}:
                known = self._counts.counted(*case.known).known(self._columns, known_words)
                verifier = Verifier(known, self._background, self._calibration, crowd)
                for size in (size for size in sizes if size[1] == known_words):
                    said = (verifier.verdict(self._draft(draft, size[0])) for draft, _ in drafts)
                    found[size] += (Trial(case, *draft, one) for draft, one in zip(drafts, said, strict=True))
        return found


def with_echoes(trial: Trial) -> Trial:
    """`inspect` also refuses to clear a draft that shares a misspelling or a passage with the known writing."""
    if trial.said.verdict != "no-link-found":
        return trial
    echoes = find_echoes(*_read(trial.draft), _known(tuple(trial.case.known)))
    is_shared = any(echo.kind in (SHARED_MISSPELLING, SHARED_PASSAGE) for echo in echoes)
    return replace(trial, said=replace(trial.said, verdict="uncertain")) if is_shared else trial


@cache
def _read(text: str) -> tuple[object, Prose]:
    draft = parse(Document(text))
    return draft, Prose.of(draft)


@lru_cache(maxsize=1)
def _known(texts: tuple[str, ...]) -> Known:
    return Known(prose_of(texts))


def share(trials: Sequence[Trial], verdict: str, *, is_own: bool) -> float:
    return float(np.mean([trial.said.verdict == verdict for trial in trials if trial.is_own == is_own]))


def worst_rates(genre: str, size: tuple[int, int], runs: Sequence[Sequence[Trial]]) -> ErrorRates:
    cleared = max(share(trials, "no-link-found", is_own=True) for trials in runs)
    linked = min(share(trials, "linkable", is_own=True) for trials in runs)
    strangers = max(share(trials, "linkable", is_own=False) for trials in runs)
    fewest = min(sum(trial.is_own for trial in trials) for trials in runs)
    return ErrorRates(genre, *size, round(cleared, 3), round(linked, 3), round(strangers, 3), fewest)


def record_rates(rates: Sequence[ErrorRates]) -> None:
    """In the place of those of the same ways of rewriting."""
    kept = [row for row in read_shipped("error_rates.json") if all(row["rewritten"] != one.rewritten for one in rates)]
    write_shipped("verifier/error_rates.json", [*kept, *map(asdict, rates)])


def auc(scores: np.ndarray, is_own: np.ndarray) -> float:
    return float((rankdata(scores)[is_own].mean() - (is_own.sum() + 1) / 2) / (~is_own).sum())


def auc_interval(scores: np.ndarray, is_own: np.ndarray, authors: np.ndarray) -> np.ndarray:
    """The middle 95%, over resamplings of the authors of the known writing."""
    groups, random = [np.flatnonzero(authors == name) for name in np.unique(authors)], Random(0)
    samples = (np.concatenate(random.choices(groups, k=len(groups))) for _ in range(RESAMPLES))
    return np.quantile([auc(scores[rows], is_own[rows]) for rows in samples], [0.025, 0.975])


def show(name: str, trials: Sequence[Trial]) -> None:
    tested = [trial for trial in trials if trial.said.scores]
    is_own, authors = np.array([one.is_own for one in tested]), np.array([one.case.author for one in tested])
    rows = [
        (said.score, said.scores.typed, said.scores.wording, said.subject.score, said.subject.linked)
        for said in (one.said for one in tested)
    ]
    score, typed, wording, subject, same_subject = np.array(rows).T
    low, high = auc_interval(score, is_own, authors)
    print(
        f"{name}: AUC {auc(score, is_own):.3f} ({low:.2f} to {high:.2f}),"
        f" as typed {auc(typed, is_own):.3f}, of the wording {auc(wording, is_own):.3f}\n"
        f"  {is_own.sum()} own: {share(trials, 'no-link-found', is_own=True):.1%} cleared,"
        f" {share(trials, 'linkable', is_own=True):.1%} linkable"
        f" | {(~is_own).sum()} strangers': {share(trials, 'linkable', is_own=False):.1%} linkable,"
        f" {share(trials, 'no-link-found', is_own=False):.1%} cleared\n"
        f"  subject: AUC {auc(subject, is_own):.3f}; it links {same_subject[is_own].mean():.1%} of own drafts"
        f" and {same_subject[~is_own].mean():.1%} of strangers'",
        flush=True,
    )


def show_false_comfort(some: Sequence[Case], own: Sequence[Trial]) -> None:
    """The style judges know the writer and up to nine others."""
    cleared = [trial for trial in own if trial.said.verdict == "no-link-found"]
    named = 0
    for trial in cleared:
        others = list({case.author: case for case in some if case.author != trial.case.author}.values())[:9]
        texts, authors = zip(
            *((text, case.author) for case in [trial.case, *others] for text in case.known), strict=True
        )
        judges = (build_attacker(name).fit(texts, authors) for name in STYLE_JUDGES)
        named += any(one.classes_[one.decision_function([trial.draft]).argmax()] == trial.case.author for one in judges)
    print(f"  {len(cleared)} of {len(own)} are cleared, and a style judge still names the writer of {named} of those")
