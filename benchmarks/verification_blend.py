"""What `inspect` says of blend's own rewrites: python benchmarks/verification_blend.py DATA RUN... [--record]

Each RUN is the folder of a `bench` run on EBG-10. Its essays that blend rewrote at normal effort are tested against
their writer's other essays, and against strangers'. `--record` saves the error rates that `rewrite` shows.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from verification_trials import FULL, Trial, pairings, record_rates, show, show_false_comfort, worst_rates

import stylomask
from stylomask.text.words import words
from stylomask.verifier.rewrites import kept_share

# isort: split
from trials import Case, cases


def rewritten(essays: list[Case], runs: list[Path]) -> Iterator[Case]:
    rows = [json.loads(line) for run in runs for line in (run / "report/texts.jsonl").read_bytes().splitlines()]
    rows = [row for row in rows if row["method"].startswith("blend") and "quick" not in row["method"]]
    shares = sorted(kept_share(row["original"], row["text"]) for row in rows)
    print(f"{len(rows)} rewrites keep from {shares[0]:.0%} to {shares[-1]:.0%} of their runs of three words")
    for case in essays:
        if drafts := [row["text"] for row in rows if words(row["original"]) in map(words, case.drafts)]:
            yield replace(case, drafts=drafts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", type=Path, nargs="+")
    parser.add_argument("--record", action="store_true")
    given = parser.parse_args()
    essays = cases(given.data, "essays", reported=True)
    pairs = pairings(list(rewritten(essays, given.runs)))
    trials = [
        Trial(case, draft, is_own, stylomask.inspect(draft, me=case.known))
        for case, drafts in pairs
        for draft, is_own in drafts
    ]
    show("essays, rewritten by blend", trials)
    show_false_comfort(essays, [trial for trial in trials if trial.is_own])
    if given.record:
        record_rates([replace(worst_rates("essays", FULL, [trials]), rewritten="by blend")])
