"""How often `inspect` is right: python benchmarks/verification.py DATA [--record]

It reports on authors that neither the background nor any tuning saw: EBG less its 20 tuning authors, the first 25 C50
authors by name, and blog authors b000 to b099, and on e-mail, a genre that nothing saw. Each writer's known writing is
tested against their own drafts and against strangers'.
`--record` saves the error rates that `inspect` shows. It takes about 25 minutes.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from email.message import EmailMessage
from functools import cache
from itertools import permutations, product
from mailbox import mbox
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from machine import describe_machine
from sklearn.metrics import roc_auc_score

import stylomask
from stylomask.attackers.verification.background import Background, shipped_background
from stylomask.attackers.verification.calibration import UNFAMILIAR, Calibration, shipped_calibration
from stylomask.attackers.verification.error_rates import OTHERS
from stylomask.attackers.verification.profile import Sample
from stylomask.attackers.verification.verdict import ErrorRates
from stylomask.attackers.verification.verifier import Verifier, draft_samples
from stylomask.text.files import read_text
from stylomask.text.language import is_english

sys.path.insert(0, str(Path(__file__).parent.parent / "scripts"))
from build_verifier import tuning_data
from corpora import EBG_10, essay_files
from shipping import write_shipped
from trials import DRAFT_WORDS, GENRES, KNOWN_WORDS, Case, cases, first_words, mail_cases, opening, prose_of
from verifier_background import Table, summarise
from verifier_calibration import calibrate

STRANGERS, OTHER_KINDS, OTHER_WRITERS, RESAMPLES = 12, 4, 10, 300
SIZES = list(product((60, 125, 250, DRAFT_WORDS), (500, 1500, KNOWN_WORDS)))
TRAINING_FILES = 11
FULL = DRAFT_WORDS, KNOWN_WORDS


@dataclass(frozen=True)
class Trial:
    author: str
    is_own: bool
    score: float
    verdict: str


Grid = dict[tuple[int, int], list[Trial]]


def pairings(some: Sequence[Case]) -> Iterator[tuple[Case, list[tuple[str, bool]]]]:
    """Each case with its own drafts and some strangers'. Every condition gets the same pairs."""
    random = Random(0)
    for case in some:
        strangers = [draft for other in some if other.author != case.author for draft in other.drafts]
        yield (
            case,
            [
                *((draft, True) for draft in case.drafts),
                *((draft, False) for draft in random.sample(strangers, STRANGERS)),
            ],
        )


def inspected(pairs: Iterable[tuple[Case, str, bool]], mailboxes: Path | None = None) -> list[Trial]:
    """Each pair is known writing, a draft, and whether one person wrote both. A few blog posts are not English."""
    trials, refused = [], 0
    for case, draft, is_own in pairs:
        try:
            found = stylomask.inspect(draft, me=as_mailbox(case.known, mailboxes) if mailboxes else case.known)
            trials.append(Trial(case.author, is_own, found.score, found.verdict))
        except stylomask.InputError:
            refused += 1
    if refused:
        print(f"({refused} pairs were refused, and are left out of the next line)")
    return trials


def as_mailbox(texts: Sequence[str], folder: Path) -> Path:
    path = folder / f"{hash(tuple(texts))}.mbox"
    if not path.exists():
        with closing(mbox(path)) as box:
            for text in texts:
                message = EmailMessage()
                message["From"] = "writer@example.org"
                message.set_content(text)
                box.add(message)
    return path


@cache
def counted_draft(text: str, words: int) -> list[Sample]:
    return draft_samples(prose_of([opening(text, words)]))


@cache
def counted_known(texts: tuple[str, ...], words: int) -> Sample:
    return Sample.of_known(prose_of(first_words(texts, words)))


def grid(
    some: Sequence[Case], background: Background, calibration: Calibration, others: np.ndarray | None = None
) -> Grid:
    """The verifier alone, which can be given another background, at each length of draft and of known writing."""
    trials: Grid = defaultdict(list)
    for case, drafts in pairings(some):
        known = {words: counted_known(tuple(case.known), words) for _, words in SIZES}
        verifiers = {words: Verifier(sample, background, calibration, others) for words, sample in known.items()}
        for (draft_words, known_words), (draft, is_own) in product(SIZES, drafts):
            said = verifiers[known_words].verdict(counted_draft(draft, draft_words))
            trials[draft_words, known_words].append(Trial(case.author, is_own, said.score, said.verdict))
    return trials


def other_writers(table: Table, genre: str, background: Background) -> np.ndarray:
    counts = table.counts[np.flatnonzero(table.genres == genre)[:OTHER_WRITERS]].sum(axis=0)
    return background.vector(dict(zip(table.features.tolist(), counts, strict=True)))


def share(trials: Sequence[Trial], verdict: str, *, is_own: bool) -> float:
    return float(np.mean([trial.verdict == verdict for trial in trials if trial.is_own == is_own]))


def auc(trials: Sequence[Trial]) -> float:
    return roc_auc_score([trial.is_own for trial in trials], [trial.score for trial in trials])


def auc_interval(trials: Sequence[Trial]) -> np.ndarray:
    """The middle 95%, over resamplings of the authors of the known writing."""
    by_author = defaultdict(list)
    for trial in trials:
        by_author[trial.author].append(trial)
    groups, random = list(by_author.values()), Random(0)
    samples = ([trial for group in random.choices(groups, k=len(groups)) for trial in group] for _ in range(RESAMPLES))
    return np.quantile(list(map(auc, samples)), [0.025, 0.975])


def show(name: str, trials: Sequence[Trial]) -> None:
    low, high = auc_interval(trials)
    own = sum(trial.is_own for trial in trials)
    print(
        f"{name:38} AUC {auc(trials):.3f} ({low:.2f} to {high:.2f})"
        f" | {own} own: {share(trials, 'no-link-found', is_own=True):.1%} cleared,"
        f" {share(trials, 'linkable', is_own=True):.1%} linkable"
        f" | {len(trials) - own} strangers': {share(trials, 'linkable', is_own=False):.1%} linkable,"
        f" {share(trials, 'no-link-found', is_own=False):.1%} cleared",
        flush=True,
    )


def show_verdicts(name: str, trials: Sequence[Trial]) -> None:
    verdicts = [trial.verdict for trial in trials]
    counts = (f"{verdicts.count(verdict)} {verdict}" for verdict in ("linkable", "uncertain", "no-link-found"))
    print(f"{name:38} {', '.join(counts)}", flush=True)


def show_calibration(trials: Sequence[Trial]) -> None:
    """Of the drafts that get a calibrated score, that share are the writer's, when both sides weigh the same."""
    edges = [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1]
    own, other = (np.histogram([t.score for t in trials if t.is_own == side], edges)[0] for side in (True, False))
    shares = own / own.sum() / (own / own.sum() + other / other.sum())
    print("  own drafts, by score:", "; ".join(map("{} to {}: {:.0%}".format, edges, edges[1:], shares)))


def worst_rates(genre: str, grids: Sequence[Grid]) -> Iterator[ErrorRates]:
    for size in SIZES:
        cleared = max(share(trials[size], "no-link-found", is_own=True) for trials in grids)
        linked = min(share(trials[size], "linkable", is_own=True) for trials in grids)
        strangers = max(share(trials[size], "linkable", is_own=False) for trials in grids)
        yield ErrorRates(genre, *size, round(cleared, 3), round(linked, 3), round(strangers, 3))


def measure_verifier(data: Path, reported: dict[str, list[Case]]) -> list[ErrorRates]:
    table, tuning = tuning_data(data)
    grids = defaultdict(list)
    for genre, some in reported.items():
        rest = table.without([genre])
        unseen = Background(summarise(rest)), calibrate(rest, {g: c for g, c in tuning.items() if g != genre})
        grids[genre].append(grid(some, shipped_background(), shipped_calibration()))
        grids[UNFAMILIAR].append(grid(some, *unseen))
        grids[OTHERS].append(grid(some, *unseen, other_writers(table, genre, unseen[0])))
        for size in (FULL, (250, KNOWN_WORDS), (125, KNOWN_WORDS), (DRAFT_WORDS, 1500)):
            show("{}, verifier alone, {} by {}".format(genre, *size), grids[genre][0][size])
        show(f"{genre}, left out", grids[UNFAMILIAR][-1][FULL])
        show(f"{genre}, left out, {OTHER_WRITERS} others", grids[OTHERS][-1][FULL])
    return [rates for genre, some in grids.items() for rates in worst_rates(genre, some)]


def measure_inspect(reported: dict[str, list[Case]]) -> None:
    everything = []
    for genre, some in reported.items():
        trials = inspected((case, *draft) for case, drafts in pairings(some) for draft in drafts)
        show(f"{genre}, inspect", trials)
        everything += trials
    show_calibration(everything)


def measure_essayists(essays: Sequence[Case]) -> None:
    """Versions of the test were compared on EBG-10, and never on the rest."""
    for name, is_in_ten in (("EBG-10", True), ("the rest", False)):
        if some := [case for case in essays if (case.author in EBG_10) == is_in_ten]:
            pairs = ((case, *draft) for case, drafts in pairings(some) for draft in drafts)
            show(f"essays, inspect, {name} ({len({case.author for case in some})})", inspected(pairs))


def measure_mailboxes(mail: Sequence[Case]) -> None:
    with TemporaryDirectory() as folder:
        pairs = ((case, *draft) for case, drafts in pairings(mail) for draft in drafts)
        show("e-mail, inspect, from a mailbox", inspected(pairs, Path(folder)))


def measure_without_layout(essays: Sequence[Case]) -> None:
    """Indents and blank lines seldom survive publication."""

    def flat(texts: Iterable[str]) -> list[str]:
        return [re.sub(r"\s*\n\s*", "\n", text.strip()) for text in texts]

    some = [Case(case.author, flat(case.known), flat(case.drafts)) for case in essays]
    show("essays, inspect, no layout", inspected((case, *one) for case, drafts in pairings(some) for one in drafts))


def measure_usual_split(data: Path) -> None:
    """EBG-10 as the attackers are tested on it. A draft often continues an essay of the known writing."""
    files = essay_files(data, reported=True)
    texts = {author: list(map(read_text, files[author])) for author in sorted(EBG_10)}
    some = [Case(author, own[:TRAINING_FILES], own[TRAINING_FILES:]) for author, own in texts.items()]
    trials = inspected((case, draft, other is case) for case, other in product(some, some) for draft in other.drafts)
    show("essays, inspect, the usual split", trials)


def measure_guards(data: Path, reported: dict[str, list[Case]]) -> None:
    random = Random(0)
    for known, other in permutations(reported, 2):
        drafts = [draft for case in reported[other] for draft in case.drafts]
        pairs = ((case, draft, False) for case in reported[known][:40] for draft in random.sample(drafts, OTHER_KINDS))
        show_verdicts(f"known {known}, drafts {other}", inspected(pairs))
    for genre, some in reported.items():
        english = (case for case in some if is_english(case.drafts[0]))
        retyped = ((case, stylomask.rewrite(case.drafts[0], method="rules", seed=0).text, True) for case in english)
        show_verdicts(f"{genre}, own, after --method rules", inspected(retyped))
    essayists = {case.author: case for case in reported["essays"] if case.author in EBG_10}
    disguised = ((case, read_text(data / f"ebg/{a}/{a}_obfuscation.txt"), True) for a, case in essayists.items())
    show_verdicts("essays, own, disguised by their authors", inspected(disguised))


def main(data: Path, *, record: bool) -> None:
    print(describe_machine())
    reported, mail = {genre: cases(data, genre, reported=True) for genre in GENRES}, mail_cases(data)
    rates = measure_verifier(data, reported)
    if record:
        write_shipped("attackers/verification/error_rates.json", list(map(asdict, rates)), indent=1)
    measure_inspect(reported | {"e-mail": mail})
    measure_essayists(reported["essays"])
    measure_mailboxes(mail)
    measure_without_layout(reported["essays"])
    measure_usual_split(data)
    measure_guards(data, reported)


if __name__ == "__main__":
    main(Path(sys.argv[1]), record="--record" in sys.argv[2:])
