"""Every attacker's accuracy on EBG-5 and EBG-10: python benchmarks/attackers.py DATA [ATTACKER]...

Each author's first 11 files are for training and the rest for testing. These authors are for reporting only:
choose settings on the corpus's other twenty.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from machine import describe_machine

from stylomask.attackers.attacker import Attacker, CalibratedAttacker
from stylomask.attackers.names import ATTACKERS, build_attacker
from stylomask.attackers.ranking import true_ranks
from stylomask.formats.files import read_text

EBG_5 = "h m pp qq y".split()
CORPORA = {"EBG-5": EBG_5, "EBG-10": [*EBG_5, *"b c o ss w".split()]}
TRAINING_FILES = 11
BNC = "bnc_top20000_reconstructed.tsv"
TOLERANCE = 5
# Accuracy on EBG-5 and EBG-10 of a separate implementation: scikit-learn's TfidfVectorizer and LinearSVC, untuned.
REFERENCE = {
    "masked-characters": (94.3, 91.5),
    "masked-words": (97.1, 94.9),
    "pos": (88.6, 83.1),
    "function-words": (91.4, 81.4),
    "characters": (94.3, 79.7),
    "words": (97.1, 83.1),
}


class Samples(NamedTuple):
    texts: list[str]
    authors: list[str]


def essays(data: Path, authors: Sequence[str], pattern: str = "[0-9]*", part: slice = slice(None)) -> Samples:
    paths = [path for author in authors for path in sorted((data / "ebg" / author).glob(f"{author}_{pattern}"))[part]]
    return Samples(list(map(read_text, paths)), [path.parent.name for path in paths])


def variants(name: str, lists: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """A label and the settings of each row."""
    yield "untuned", {}
    if name.startswith("masked"):
        yield "untuned, DV-SA", {"distortion": "dv-sa"}
        yield "untuned, BNC", {"word_list": lists / BNC}
        yield "search, BNC", {"word_list": lists / BNC, "search": True}
    if name == "function-words":
        yield "untuned, Koppel", {"word_list": lists / "koppel512_jstylo.txt"}
    if name in ("function-words", "stylometric"):
        yield "untuned, O'Shea", {"word_list": lists / "oshea277_altakrori.txt"}
    if name not in ("linker", "content", "delta", "style-embedding", "neural"):
        yield "search", {"search": True}


def measure(attacker: Attacker, samples: Samples) -> dict[str, float]:
    """Percentages. Confidence is the mean probability of the first choice, which should be near the accuracy."""
    is_calibrated = isinstance(attacker, CalibratedAttacker)
    scores = attacker.predict_proba(samples.texts) if is_calibrated else attacker.decision_function(samples.texts)
    right, authors = true_ranks(scores, samples.authors, attacker.classes_) == 1, np.array(samples.authors)
    return {
        "accuracy": 100 * right.mean(),
        "balanced": 100 * np.mean([right[authors == author].mean() for author in attacker.classes_]),
        **({"confidence": 100 * scores.max(axis=1).mean()} if is_calibrated else {}),
    }


def report(data: Path, corpus: str, name: str, label: str, settings: dict[str, Any]) -> str:
    authors = CORPORA[corpus]
    attacker = build_attacker(name, **settings).fit(*essays(data, authors, part=slice(TRAINING_FILES)))
    figures = measure(attacker, essays(data, authors, part=slice(TRAINING_FILES, None)))
    figures["disguised"] = measure(attacker, essays(data, authors, "obfuscation*"))["accuracy"]
    line = f"{corpus:<7} {name:<18} {label:<16} " + "  ".join(f"{key} {value:5.1f}" for key, value in figures.items())
    if label == "untuned" and name in REFERENCE:
        reference = REFERENCE[name][list(CORPORA).index(corpus)]
        gap = figures["accuracy"] - reference
        return f"{line}  reference {reference} ({gap:+.1f}{', OUTSIDE' if abs(gap) > TOLERANCE else ''})"
    return f"{line}  {attacker.tuning_}" if settings.get("search") else line


def main(data: Path, names: Sequence[str]) -> None:
    print(describe_machine())
    for name in names:
        for label, settings in variants(name, data / "wordlists"):
            for corpus in CORPORA:
                print(report(data, corpus, name, label, settings), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or list(ATTACKERS))
