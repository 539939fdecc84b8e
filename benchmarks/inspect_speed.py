"""How quick `inspect` is, against importing scikit-learn in the same run: python benchmarks/inspect_speed.py DATA

It runs with no models, so rules alone look for details, and it counts processor time.
"""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from machine import describe_machine

import stylomask

sys.path.insert(0, str(Path(__file__).parent.parent / "scripts"))
from corpora import essays
from trials import DRAFT_WORDS, KNOWN_WORDS, first_words, opening

ROUNDS, KEYSTROKES = 21, 50


def seconds(work: Callable[[], object]) -> float:
    start = spent()
    work()
    return spent() - start


def spent() -> float:
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def python(*arguments: object) -> Callable[[], object]:
    return partial(subprocess.run, [sys.executable, *map(str, arguments)], check=True, capture_output=True)


def whole_processes(draft: str, known: list[str], folder: Path) -> None:
    (folder / "me").mkdir()
    (folder / "draft.txt").write_text(draft, encoding="utf-8")
    for number, text in enumerate(known):
        (folder / f"me/{number}.txt").write_text(text, encoding="utf-8")
    commands = {
        "stylomask inspect": python("-m", "stylomask", "inspect", folder / "draft.txt", "--me", folder / "me"),
        "import sklearn": python("-c", "import sklearn"),
    }
    # They take turns, so that a change in load falls on all alike. The first round warms the disk cache.
    rounds = [list(map(seconds, commands.values())) for _ in range(ROUNDS + 1)][1:]
    times = list(map(median, zip(*rounds, strict=True)))
    for name, taken in zip(commands, times, strict=True):
        print(f"{name:20} {taken:.2f} s; inspect takes {times[0] / taken:.2f} times as long")


def typing(draft: str, known: list[str]) -> None:
    drafts = [draft[: len(draft) - left] for left in range(KEYSTROKES, -1, -1)]
    first, *rest = (seconds(partial(stylomask.inspect, text, me=known)) for text in drafts)
    print(
        f"In one process: {first * 1000:.0f} ms at first, then a median of {median(rest) * 1000:.0f} ms "
        f"and at most {max(rest) * 1000:.0f} ms for each of {KEYSTROKES} keystrokes"
    )


if __name__ == "__main__":
    print(describe_machine())
    texts = max(essays(Path(sys.argv[1])).values(), key=len)
    inputs = opening("\n\n".join(texts[-2:]), DRAFT_WORDS), first_words(texts, KNOWN_WORDS)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["STYLOMASK_MODELS"] = scratch
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled, as scikit-learn is
        whole_processes(*inputs, Path(scratch))
        typing(*inputs)
