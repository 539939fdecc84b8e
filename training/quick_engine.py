"""The rewriter and the checker on the 8-bit kernels that train them: python training/quick_engine.py bench ...

It takes any stylomask command, and is for proposing and measuring in bulk. It has the shipped weights, adapters and
sampler, and differs only in rounding. On a processor with AVX-512 VNNI it is several times as quick, but it needs 9 GB,
a minute or two to load, and "stylomask models pull cross-encoder/nli-deberta-v3-large".
"""

from collections.abc import Sequence
from functools import cache
from itertools import groupby

import checker
import gguf
import numpy as np
import torch
from adapting import Matrix
from numpy.typing import NDArray
from rewriter import HEAD_WIDTH, HEADS, KEY_HEADS, PARTS, ROTATION_BASE, UNROTATED_EVERY, dequantised, normed, rotated
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from stylomask.cli import main
from stylomask.models.catalogue import CHECKER, REWRITER, Located, locate
from stylomask.models.chat import ChatModel
from stylomask.models.checker import Checker, pair_tokenizer
from stylomask.models.checkpoint import Checkpoint
from stylomask.models.llama import Llama, Scores, Slot, Weights
from stylomask.models.loading import ModelChoice
from stylomask.models.local import LocalChat

_GROUP, _SPARE_TOKENS = HEADS // KEY_HEADS, 24


class QuickLlama(Llama):
    """Each sequence has a cache of its own: for each layer, its keys and its values."""

    def __init__(self, weights: Weights, model: Located) -> None:
        assert model.adapter
        self.weights, self.sequences, self.cache_tokens, self.tokens_read = weights, 100, 10**6, 0
        stored = {tensor.name: tensor for tensor in gguf.GGUFReader(model.path).tensors}
        adapter = {one.name: torch.tensor(one.data).float() for one in gguf.GGUFReader(model.adapter.path).tensors}

        def merged(name: str) -> Tensor:
            down, up = (adapter.get(f"{name}.weight.lora_{side}") for side in "ab")
            values = dequantised(stored[f"{name}.weight"])
            return values if down is None or up is None else (values + up @ down).bfloat16()

        self._layers = []
        for at in range(sum(name.endswith("attn_q.weight") for name in stored)):
            query, key, value, attend, gate, up, down = (merged(f"blk.{at}.{part}") for part in PARTS)
            matrices = map(Matrix, (torch.cat([query, key, value]), attend, torch.cat([gate, up]), down))
            self._layers.append((*matrices, merged(f"blk.{at}.attn_norm"), merged(f"blk.{at}.ffn_norm")))
        self._words, self._norm = merged("token_embd"), merged("output_norm")
        self._head, self._caches = Matrix(self._words), dict[int, Tensor]()

    def read(self, slots: Sequence[Slot]) -> None:
        runs = [list(run) for _, run in groupby(slots, key=lambda slot: slot.sequence)]
        caches = [self._grown(run[0].sequence, run[-1].position + 1) for run in runs]
        tokens, places, _, wanted = map(torch.tensor, zip(*slots, strict=True))
        angles = places[:, None, None] * ROTATION_BASE ** -(torch.arange(0, HEAD_WIDTH, 2) / HEAD_WIDTH)
        states, turns = self._words[tokens].float(), torch.polar(torch.ones_like(angles), angles)
        for at, (project, attend, widen, narrow, first, second) in enumerate(self._layers):
            heads = project(normed(states, first)).view(len(slots), -1, HEAD_WIDTH)
            if (at + 1) % UNROTATED_EVERY:
                heads[:, :-KEY_HEADS] = rotated(heads[:, :-KEY_HEADS], turns)
            parts = zip(heads.split([len(run) for run in runs]), caches, strict=True)
            states = states + attend(torch.cat([_attended(rows, held[at]) for rows, held in parts]).flatten(1))
            gate, up = widen(normed(states, second)).chunk(2, -1)
            states = states + narrow(functional.silu(gate) * up)
        scores = self._head(normed(states[wanted], self._norm)).float().numpy() if wanted.any() else []
        self._scores = dict(zip(wanted.nonzero().flatten().tolist(), scores, strict=True))
        self.tokens_read += len(slots)

    def logits(self, index: int) -> Scores:
        return self._scores[index]

    def share(self, source: int, target: int) -> None:
        self.restore(self._caches[source], target)

    def forget(self, sequence: int) -> None:
        del self._caches[sequence]

    def forget_all(self) -> None:
        self._caches.clear()

    def save(self, sequence: int) -> Tensor:
        return self._caches[sequence].clone()

    def restore(self, state: Tensor, sequence: int) -> None:
        self._caches[sequence] = state.clone()

    def _grown(self, sequence: int, length: int) -> Tensor:
        """The first `length` places of a sequence's cache."""
        held = self._caches.get(sequence, torch.empty(len(self._layers), 2, KEY_HEADS, 0, HEAD_WIDTH).bfloat16())
        if held.shape[3] < length:
            held = self._caches[sequence] = functional.pad(held, (0, 0, 0, length + _SPARE_TOKENS - held.shape[3]))
        return held[..., :length, :]


def _attended(rows: Tensor, held: Tensor) -> Tensor:
    """`rows` has the queries, keys and values of a sequence's last tokens, which `held` has room for."""
    count, length = len(rows), held.shape[2]
    held[:, :, -count:] = rows[:, HEADS:].unflatten(1, (2, KEY_HEADS)).permute(1, 2, 0, 3)
    queries = rows[:, :HEADS].transpose(0, 1).reshape(1, KEY_HEADS, _GROUP * count, HEAD_WIDTH)
    seen = torch.arange(length) <= torch.arange(length - count, length).repeat(_GROUP)[:, None] if count > 1 else None
    mixed = functional.scaled_dot_product_attention(queries, held[:1], held[1:], attn_mask=seen)
    return mixed.reshape(HEADS, count, HEAD_WIDTH).transpose(0, 1)


class QuickChecker(Checker):
    def __init__(self, model: Located) -> None:
        assert model.adapter
        self.signature, self._tokenizer = f"{model.adapter.signature}+quick", pair_tokenizer(model.path)
        self._model = checker.Checker(Checkpoint(locate(CHECKER.repo, "checking").path)).requires_grad_(False)
        for name, values in load_file(model.adapter.path).items():
            self._model.stored()[name].copy_(values)

    def _scores(self, texts: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        return self._model(texts).numpy()


@cache
def quick_rewriter() -> ChatModel:
    model = locate(REWRITER.name, "rewriting")
    chat = LocalChat(Weights(model), model.adapter)
    chat.llama, chat.signature = QuickLlama(chat.llama.weights, model), f"{chat.signature}+quick"
    return chat


@cache
def quick_checker() -> Checker:
    return QuickChecker(locate(CHECKER.name, "checking"))


def take_over() -> None:
    """From now on, these two stand in for the defaults."""
    ModelChoice.rewriter, ModelChoice.checker = lambda _: quick_rewriter(), lambda _: quick_checker()


if __name__ == "__main__":
    take_over()
    main()
