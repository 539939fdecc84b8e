"""`inspect` on every essayist that it was not built from: python benchmarks/verification_essays.py DATA

Versions of the test were compared on EBG-10, and none on the reserved authors. One edition of the corpus has lost all
but its ASCII characters, so the reserved authors are read that way, and EBG-10 both ways, to show what that changes.
Strangers come from a writer's own group, or the edition would tell them apart. It takes about 10 minutes.
"""

import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from machine import describe_machine
from verification_trials import FULL, Trial, all_pairs, grid, inspected, show, without_genre

sys.path.insert(0, str(Path(__file__).parent.parent / "scripts"))
from build_verifier import tuning_data
from corpora import EBG_10, RESERVED_ESSAYISTS
from trials import Case, essay_cases


def ascii_only(text: str) -> str:
    return text.encode("ascii", "ignore").decode()


def without_layout(text: str) -> str:
    """Indents and blank lines seldom survive publication."""
    return re.sub(r"\s*\n\s*", "\n", text.strip())


def changed(some: Sequence[Case], change: Callable[[str], str]) -> list[Case]:
    return [Case(case.author, list(map(change, case.known)), list(map(change, case.drafts))) for case in some]


def compare(condition: str, groups: dict[str, list[Case]], test: Callable[[list[Case]], list[Trial]]) -> None:
    everyone = []
    for name, some in groups.items():
        show(f"{name}, {condition}", trials := test(some))
        everyone += trials
    show(f"both, {condition}", everyone)


def main(data: Path) -> None:
    print(describe_machine())
    groups = {
        "reserved": changed(essay_cases(data, RESERVED_ESSAYISTS), ascii_only),
        "EBG-10": essay_cases(data, EBG_10),
    }
    print("Authors:", {name: len({case.author for case in some}) for name, some in groups.items()})
    compare("inspect", groups, lambda some: inspected(all_pairs(some)))
    show("EBG-10, ASCII only", inspected(all_pairs(changed(groups["EBG-10"], ascii_only))))
    compare("no layout", groups, lambda some: inspected(all_pairs(changed(some, without_layout))))
    unseen = without_genre("essays", *tuning_data(data))
    compare("essays left out", groups, lambda some: grid(some, *unseen)[FULL])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
