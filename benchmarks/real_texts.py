"""What a bench run's tables leave out about `blend`: python benchmarks/real_texts.py RUN... > SAMPLE

It counts the sentences that kept their words, pools the style judges' misattributions, and draws rewritten passages
to read. The texts belong to others: keep SAMPLE out of the repository.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from typing import Any

from stylomask.attackers.names import STYLE_JUDGES
from stylomask.meaning.alignment import paired_passages
from stylomask.rewriting.even.contractions import expand
from stylomask.text.document import Document, guess_format
from stylomask.text.draft import parse
from stylomask.text.words import words

METHOD = "blend"
SHORTEST, SAMPLE = 5, 200


def passages(row: Any) -> list[tuple[str, str]]:
    drafts = (parse(Document(row[key], guess_format(row[key]))) for key in ("original", "text"))
    return [(found.old, found.new) for found in paired_passages(*drafts) if len(words(found.old)) >= SHORTEST]


def is_reworded(old: str, new: str) -> bool:
    """Case, punctuation and contractions do not count."""
    before, after = (words(expand(text.replace("’", "'"))) for text in (old, new))
    return before != after


def main(runs: list[Path]) -> None:
    groups = defaultdict(list)
    for run in runs:
        for row in map(json.loads, (run / "report/texts.jsonl").read_text(encoding="utf-8").splitlines()):
            groups[row.get("corpus", run.name), row["method"]].append(row)
    reworded = []
    for (corpus, method), rows in groups.items():
        blamed = Counter(row["judged"][judge]["blamed"] for row in rows if "judged" in row for judge in STYLE_JUDGES)
        del blamed[None]
        pairs = [pair for row in rows for pair in passages(row)]
        changed = [pair for pair in pairs if is_reworded(*pair)]
        reworded += changed * (method.startswith(METHOD) and "quick" not in method)
        print(
            f"{corpus}, {method}: {len(pairs) - len(changed)} of {len(pairs)} passages keep their words; "
            f"{max(blamed.values(), default=0)} of {blamed.total()} misattributions go to one author",
            file=sys.stderr,
        )
    for number, (old, new) in enumerate(Random(0).sample(reworded, min(SAMPLE, len(reworded))), 1):
        print(f"{number}. {' '.join(old.split())}\n{number}. {' '.join(new.split())}\n")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
