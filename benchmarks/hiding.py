"""How well `blend` hides essayists: python benchmarks/hiding.py DATA FOLDER [--ebg-10] [--effort E] [--stand-in FILE]

By default it takes the tuning authors, whom the settings are chosen on, and the style judges know ten at a time, in
several groupings. Rewrites are kept in FOLDER, so a stopped run goes on. They belong to others: commit none.
--quick-engine runs on training/quick_engine.py.
With --stand-in, a strong model's part is played from FILE, which holds a prompt and its replies on each line. A prompt
that is not there yet is added with no replies. Write them from the prompt alone, and run it again until none is added.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import groupby
from pathlib import Path
from random import Random

from ebg import EBG_10, Split, ebg_10

from stylomask.api import build_method
from stylomask.attackers.attacker import Attacker
from stylomask.attackers.names import STYLE_JUDGES, build_attacker
from stylomask.habits.writer import Writers
from stylomask.models.chat import ChatModel, Request
from stylomask.models.loading import ModelChoice
from stylomask.rewriting.result import Rewrite
from stylomask.rewriting.settings import Settings
from stylomask.text.document import Document

AUTHORS = "aa dd e ff g hh ii j jj k mm nn p q t tt u ww x z".split()
OTHER_JUDGES = ("characters", "words", "delta")
GROUP, GROUPINGS, KNOWN_TEXTS = 10, 3, 5


class UnansweredError(Exception):
    pass


@dataclass(frozen=True)
class StandIn:
    path: Path
    signature = "stand-in"
    tuned = False

    def generate(self, requests: Sequence[Request], seed: int) -> Iterator[tuple[int, list[str]]]:
        with self.path.open("a+", encoding="utf-8") as file:
            file.seek(0)
            replies = {row["prompt"]: row["replies"] for row in map(json.loads, file)}
            new = dict.fromkeys(request.text for request in requests if request.text not in replies)
            file.writelines(json.dumps({"prompt": prompt, "replies": []}) + "\n" for prompt in new)
        if not all(replies.get(request.text) for request in requests):
            raise UnansweredError
        return enumerate(replies[request.text][: request.count] for request in requests)


@dataclass(frozen=True)
class Replayed(ModelChoice):
    path: Path = Path()

    def rewriter(self) -> ChatModel:
        return StandIn(self.path)


def groupings(authors: Sequence[str]) -> Iterator[list[str]]:
    for seed in range(GROUPINGS if len(authors) > GROUP else 1):
        order = Random(seed).sample(authors, len(authors))
        yield from (order[at : at + GROUP] for at in range(0, len(order), GROUP))


def fitted_judges(split: Split, name: str) -> Iterator[Attacker]:
    for group in groupings(list(dict.fromkeys(one.author for one in split.known))):
        texts, authors = zip(*((one.text, one.author) for one in split.known if one.author in group), strict=True)
        yield build_attacker(name).fit(texts, authors)


def blamed(judges: Sequence[Attacker], essays: Sequence[Document], texts: Sequence[str]) -> list[tuple[str, str]]:
    """For each judgement, the writer and the author who is named."""
    found = []
    for judge in judges:
        own = [(one.author, text) for one, text in zip(essays, texts, strict=True) if one.author in judge.classes_]
        best = judge.decision_function([text for _, text in own]).argmax(axis=1)
        found += ((author, judge.classes_[at]) for at, (author, _) in zip(best, own, strict=True))
    return found


def rewritten(split: Split, essay: Document, models: ModelChoice, effort: str, folder: Path) -> str | None:
    path = folder / str(essay.id)
    if not path.exists():
        me = [one for one in split.known if one.author == essay.author][:KNOWN_TEXTS]
        seed = Random(essay.id).getrandbits(32)
        settings = Settings(Writers(me), models, effort=effort, seed=seed, remove_marks=False)
        try:
            (result,) = build_method("blend", settings).rewrite([essay], lambda _: None)
        except UnansweredError:
            return None
        assert isinstance(result, Rewrite)
        path.write_text(result.text, encoding="utf-8")
    return path.read_text(encoding="utf-8")


def chosen_models(options: argparse.Namespace) -> ModelChoice:
    if options.quick_engine:
        sys.path.append(str(Path(__file__).parents[1] / "training"))
        import_module("quick_engine").take_over()
    return Replayed(path=options.stand_in) if options.stand_in else ModelChoice()


def report(split: Split, essays: Sequence[Document], texts: Sequence[str]) -> None:
    judges = {name: list(fitted_judges(split, name)) for name in (*STYLE_JUDGES, *OTHER_JUDGES)}
    judges["style judges"] = [judge for name in STYLE_JUDGES for judge in judges[name]]
    for name, some in judges.items():
        for label, versions in (("as written", [one.text for one in essays]), ("rewritten", texts)):
            found = blamed(some, essays, versions)
            wrong = Counter(named for writer, named in found if named != writer)
            share, most = 1 - wrong.total() / len(found), max(wrong.values(), default=0)
            print(f"{name}, {label}: {share:.1%} named; one author gets {most} of {wrong.total()} wrong answers")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ebg-10", action="store_true", help="the authors who are reported on")
    parser.add_argument("--each", type=int, default=1, help="essays an author")
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--quick-engine", action="store_true")
    parser.add_argument("--stand-in", type=Path)
    options = parser.parse_args()
    options.folder.mkdir(mode=0o700, exist_ok=True)
    split, models = ebg_10(options.data, EBG_10 if options.ebg_10 else AUTHORS), chosen_models(options)
    by_author = [list(own) for _, own in groupby(split.test, key=lambda essay: essay.author)]
    essays = [own[at] for at in range(options.each) for own in by_author if at < len(own)]
    texts = [rewritten(split, essay, models, options.effort, options.folder) for essay in essays]
    if not all(texts):
        raise SystemExit(f"{options.stand_in} has prompts to answer.")
    report(split, essays, texts)


if __name__ == "__main__":
    main()
