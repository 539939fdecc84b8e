"""The speed of `blend`, as ratios within one run: python benchmarks/speed.py DATA [--growth] [--quick-engine]

The yardstick is one unchecked paraphrase of each sentence of an essay, asked of llama.cpp a sentence at a time. Loading
the models and reading their fixed prompts are not timed, for either. `--growth` instead times the essay ten times over
as one text, in which nothing is remembered from one passage to the next.
"""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from ebg import ebg_10
from machine import describe_machine

import stylomask
from stylomask.models.chat import Request
from stylomask.models.loading import ModelChoice
from stylomask.rewriting.llm import PROMPT
from stylomask.rewriting.units import skip_reason
from stylomask.text.document import Document
from stylomask.text.draft import parse

AUTHOR, KNOWN_TEXTS, REPEATS = "aa", 5, 10  # a tuning author


def seconds(name: str, work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    print(f"{name}: {(taken := time.perf_counter() - start):.0f} s", flush=True)
    return taken


def unchecked(essay: str) -> float:
    draft, chat = parse(Document(essay)), ModelChoice().chat()
    sentences = [draft.unmask(one.masked) for one in draft.sentences if not skip_reason(draft, one)]
    list(chat.generate([Request(PROMPT, "Hello there.")], 0))
    return seconds(
        "A sentence at a time", lambda: [list(chat.generate([Request(PROMPT, one)], 0)) for one in sentences]
    )


def main(data: Path, *, growth: bool) -> None:
    split = ebg_10(data, [AUTHOR])
    essay, me = split.test[0].text, [known.text for known in split.known[:KNOWN_TEXTS]]
    print(f"{describe_machine()}\nThe essay has {len(essay.split())} words.")

    def blend(text: str, effort: str) -> float:
        return seconds(effort, lambda: stylomask.rewrite(text, me=me, effort=effort, seed=0))

    stylomask.rewrite("The ferret chased the plumber.", me=me)
    normal = blend(essay, "normal")
    if growth:
        long = blend("\n\n".join([essay] * REPEATS), "normal")
        print(f"{REPEATS} times the text takes {long / normal:.1f} times as long.")
        return
    quick = blend(essay, "quick")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9:.2f} GB")
    plain = unchecked(essay)
    print(f"quick takes {quick / plain:.2f} and normal {normal / plain:.2f} of the time of a sentence at a time.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--growth", action="store_true")
    parser.add_argument("--quick-engine", action="store_true", help="run on training/quick_engine.py")
    given = parser.parse_args()
    if given.quick_engine:
        sys.path.append(str(Path(__file__).parents[1] / "training"))
        import_module("quick_engine").take_over()
    main(given.data, growth=given.growth)
