"""How well the `meaning` score agrees with people: python benchmarks/people.py DATA [--tuning]

The score's constants were chosen among the first 2,000 even rows of each set. It reports on odd rows: all of
SGDD-TST's, and the first 1,000 of PAWS.
"""

import csv
import sys
from pathlib import Path

import numpy as np
from scipy.stats import bootstrap, spearmanr
from sklearn.metrics import roc_auc_score

import stylomask

TUNING = slice(0, 4000, 2)
Rows = list[tuple[str, str, float]]


def sgdd(data: Path) -> Rows:
    with (data / "meaning/sgdd_tst.csv").open(encoding="utf-8", newline="") as lines:
        return [(row["text1"], row["text2"], float(row["human"])) for row in csv.DictReader(lines)]


def paws(data: Path) -> Rows:
    lines = (data / "meaning/paws_dev.tsv").read_text(encoding="utf-8").splitlines()
    return [(one, other, float(label)) for _, one, other, label in (line.split("\t") for line in lines)]


def scores(original: str, rewritten: str) -> list[float]:
    """A pair that `compare` refuses, as not English, scores 0."""
    try:
        found = stylomask.compare(original, rewritten).scores
    except stylomask.InputError:
        return [0, 0, 0]
    return [found[name] for name in ("meaning", "rouge-l", "bleu")]


if __name__ == "__main__":
    sets = [
        ("SGDD-TST, Spearman", sgdd, slice(1, None, 2), lambda *pair: spearmanr(*pair)[0]),
        ("PAWS, AUC", paws, slice(1, 2000, 2), roc_auc_score),
    ]
    for name, read, reported, agreement in sets:
        rows = read(Path(sys.argv[1]))[TUNING if "--tuning" in sys.argv else reported]
        people, (meaning, rouge, bleu) = [row[2] for row in rows], np.transpose([scores(*row[:2]) for row in rows])
        low, high = bootstrap(
            (people, meaning), agreement, paired=True, n_resamples=500, method="percentile", rng=0
        ).confidence_interval
        print(
            f"{name}, {len(rows)} rows: meaning {agreement(people, meaning):.3f} ({low:.2f} to {high:.2f}), "
            f"ROUGE-L {agreement(people, rouge):.2f}, BLEU {agreement(people, bleu):.2f}",
            flush=True,
        )
