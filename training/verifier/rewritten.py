"""Rewritten drafts to calibrate and report on.

DATA/restatements.jsonl has a `draft` of the trials on each line, and a faithful `restatement` of it, written by a
model. It derives from the corpora, so it is not in this repository. To make one:

    python training/verifier/rewritten.py DATA > DATA/restatements.jsonl

Then have a model restate each `draft` into the row's empty `restatement`, as docs/verifier.md describes.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "scripts"))
from trials import Case, cases

import stylomask

BY_RULES, BY_MODEL = "by rules", "by a model"
PAIRS = Path(__file__).parent.parent / "pairs"
MOST_REWRITTEN = 60  # in each genre


def rewrites(data: Path, genres: Iterable[Sequence[Case]]) -> dict[str, dict[str, str]]:
    restated = restatements(data)
    return {BY_RULES: {old: new for some in genres for old, new in _by_rules(some).items()}, BY_MODEL: restated}


def restatements(data: Path) -> dict[str, str]:
    path = data / "restatements.jsonl"
    rows = _rows(path) if path.exists() else []
    if not rows or not all(row["restatement"].strip() for row in rows):
        raise SystemExit(f'{path} is missing, or a restatement in it is empty. See "Rebuilding" in docs/verifier.md.')
    return {row["draft"]: row["restatement"] for row in rows}


def to_restate(data: Path) -> Iterator[dict[str, str]]:
    """Essays by those who calibrate, and by those who are reported on."""
    for reported in (False, True):
        yield from ({"draft": draft, "restatement": ""} for draft in _chosen(cases(data, "essays", reported=reported)))


def sentence_pairs() -> list[tuple[str, str]]:
    """The passages that the default rewriter learnt from, each with its version."""
    return [(row["text"], row["version"]) for path in sorted(PAIRS.rglob("*.jsonl")) for row in _rows(path)]


def _chosen(some: Sequence[Case]) -> list[str]:
    """Every case's first draft comes before any second."""
    drafts = sorted(((at, draft) for case in some for at, draft in enumerate(case.drafts)), key=lambda one: one[0])
    return [draft for _, draft in drafts[:MOST_REWRITTEN]]


def _by_rules(some: Sequence[Case]) -> dict[str, str]:
    done = {}
    for seed, draft in enumerate(_chosen(some)):
        with suppress(stylomask.InputError):  # a few blog posts are not English
            done[draft] = stylomask.rewrite(draft, method="rules", seed=seed).text
    return done


def _rows(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


if __name__ == "__main__":
    print(*map(json.dumps, to_restate(Path(sys.argv[1]))), sep="\n")
