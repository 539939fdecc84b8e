"""Train the head that tags what writers say of themselves: python training/details/tagger.py

It needs "stylomask models pull finder". The lines in this folder are model-written and model-labelled: one passage a
line, with each span marked {topic|words}. The encoder stays frozen, so its states are worked out once, and kept in
--cache. It takes about ten minutes on one core.
"""

import argparse
import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from stylomask.details import topics
from stylomask.models.catalogue import ADAPTERS, FINDER, Located
from stylomask.models.names import WINDOW, Encoder

TOPICS = {
    "job": topics.JOB,
    "service": topics.SERVICE,
    "age": topics.AGE,
    "home": topics.HOME,
    "health": topics.HEALTH,
    "family": topics.FAMILY,
    "routine": topics.ROUTINE,
    "only": topics.ONLY,
    "conversation": topics.CONVERSATION,
    "citation": topics.CITATION,
}
CLASSES = ["", *TOPICS.values()]
LAYERS = (3, 5, 7, 9)
WIDTH, ROW, ROWS_A_STEP, EPOCHS, RATE = 192, 64, 8, 12, 2e-3
MARK = re.compile(r"\{(\w+)\|([^{}]*)\}")


@dataclass(frozen=True)
class Line:
    text: str
    spans: tuple[topics.Found, ...]

    @classmethod
    def read(cls, marked: str) -> "Line":
        spans = []
        for mark in MARK.finditer(marked):
            start = len(MARK.sub(r"\2", marked[: mark.start()]))
            spans.append(topics.Found(TOPICS[mark[1]], start, start + len(mark[2])))
        return cls(MARK.sub(r"\2", marked), tuple(spans))


@dataclass(frozen=True)
class Example:
    states: Tensor  # token, layer, width
    classes: Tensor


class Head(nn.Module):
    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(width * layers, WIDTH)
        self.context = nn.LSTM(WIDTH, WIDTH // 2, bidirectional=True)
        self.label = nn.Linear(WIDTH, len(CLASSES))
        self.drop = nn.Dropout(0.3)

    def odds(self, states: Tensor) -> Tensor:
        """`states` has a row for each token, and a column for each text."""
        return self.label(self.drop(self.context(self.drop(self.narrow(states).relu()))[0]))

    def forward(self, *layers: Tensor) -> Tensor:
        return self.odds(torch.cat(layers, -1)[:, None])[:, 0].softmax(-1)


@cache
def encoder() -> Encoder:
    return Encoder(Located(FINDER.path, FINDER.name))


def examples(file: Path, folder: Path) -> Iterator[Example]:
    """Lines are read several at a time, as the sentences of a paragraph are."""
    lines = [Line.read(marked) for marked in file.read_text(encoding="utf-8").splitlines() if marked]
    Random(0).shuffle(lines)
    for passage in passages(lines):
        encoded = [encoder().tokenizer.encode(line.text) for line in passage]
        states = states_of([token for one in encoded for token in one.ids], folder)
        for line, one, rows in zip(passage, encoded, states.split([len(one) for one in encoded]), strict=True):
            marked = [next((s.topic for s in line.spans if s.start <= at < s.end), "") for at, _ in one.offsets]
            yield Example(rows, torch.tensor([CLASSES.index(topic) for topic in marked]))


def passages(lines: Sequence[Line]) -> Iterator[list[Line]]:
    passage, tokens = [], 0
    for line in lines:
        length = len(encoder().tokenizer.encode(line.text))
        if passage and tokens + length > WINDOW:
            yield passage
            passage, tokens = [], 0
        passage, tokens = [*passage, line], tokens + length
    yield passage


def states_of(tokens: list[int], folder: Path) -> Tensor:
    file = folder / f"{hashlib.sha256(repr((LAYERS, tokens)).encode()).hexdigest()[:20]}.npy"
    if not file.exists():
        layers = encoder().run(tokens, [f"layer {layer}" for layer in LAYERS])
        np.save(file, np.stack(list(layers.values()), 1).astype(np.float16))
    return torch.from_numpy(np.load(file))


def trained(given: Sequence[Example]) -> Head:
    torch.manual_seed(0)
    _, layers, width = given[0].states.shape
    head, random = Head(width, layers), Random(0)
    steps = sum(len(one.classes) for one in given) // (ROW * ROWS_A_STEP)
    optimiser = torch.optim.AdamW(head.parameters(), RATE, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=steps * EPOCHS, pct_start=0.15)
    for _ in range(EPOCHS):
        order = random.sample(given, len(given))
        states = _batches(torch.cat([one.states for one in order]).flatten(1), steps)
        classes = _batches(torch.cat([one.classes for one in order]), steps)
        for rows, wanted in zip(states, classes, strict=True):
            # Whole features and whole tokens are dropped, so that no one word decides.
            kept = (torch.rand(1, *rows.shape[1:]) > 0.3) / 0.7 * (torch.rand(*rows.shape[:2], 1) > 0.05)
            odds = head.odds(rows.float() * kept)
            optimiser.zero_grad()
            nn.functional.cross_entropy(odds.flatten(0, 1), wanted.flatten(), label_smoothing=0.01).backward()
            nn.utils.clip_grad_norm_(head.parameters(), 1)
            optimiser.step()
            schedule.step()
    return head.eval()


def _batches(tokens: Tensor, steps: int) -> Tensor:
    return tokens[: steps * ROWS_A_STEP * ROW].unflatten(0, (steps, ROWS_A_STEP, ROW)).transpose(1, 2)


def save(head: Head, file: Path) -> None:
    names = [f"layer {layer}" for layer in LAYERS]
    given = tuple(torch.zeros(8, head.narrow.in_features // len(LAYERS)) for _ in LAYERS)
    axes = {name: {0: "token"} for name in [*names, "topics"]}
    torch.onnx.export(head, given, file, input_names=names, output_names=["topics"], dynamic_axes=axes, dynamo=False)
    graph = onnx.load(file)
    onnx.helper.set_model_props(graph, {"topics": ",".join(CLASSES[1:])})
    onnx.save(graph, file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path("build/states"))
    given = parser.parse_args()
    given.cache.mkdir(parents=True, exist_ok=True)
    files = sorted(Path(__file__).parent.glob("*.txt"))
    save(trained([one for file in files for one in examples(file, given.cache)]), ADAPTERS / FINDER.adapter)
