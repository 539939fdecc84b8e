"""The trained checker: the chance that a version says what a passage does, in natural English."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from stylomask.models.catalogue import Located, size_on_disk
from stylomask.models.memory import require_memory, return_freed_memory
from stylomask.models.runtime import onnx_session

LONGEST = 512  # tokens in a pair
_TOKENS_AT_ONCE = 256
_BUCKETS, _FARTHEST = 256, 511
# On real changes to the tuning essays, the trained score is too sure of itself, and expects more of them to be wrong.
TEMPERING, LENIENCE = 0.88, 0.86
_HIDDEN = np.float32(-1e9)


class Checker:
    """It runs on ONNX Runtime. `training/` has how its adapter is made."""

    def __init__(self, model: Located) -> None:
        assert model.adapter
        require_memory(size_on_disk(model.path), "checking")
        self.signature = model.adapter.signature
        self._tokenizer = pair_tokenizer(model.path)
        self._session = onnx_session(model.path / "model.onnx")
        self._adapter = {name: values.astype(np.float32) for name, values in load_file(model.adapter.path).items()}
        self._head, self._bias = self._adapter.pop("head"), self._adapter.pop("bias")
        self._heads: int = next(given.shape[1] for given in self._session.get_inputs() if given.name == "gaps")

    def soundness(self, pairs: Sequence[tuple[str, str]]) -> list[float | None]:
        """For each passage and version. None where a pair is too long to read whole."""
        encoded = [self._tokenizer.encode(_valid(passage), _valid(version)).ids for passage, version in pairs]
        found: list[float | None] = [None] * len(pairs)
        for chosen in batches([len(tokens) for tokens in encoded], _TOKENS_AT_ONCE):
            scores = TEMPERING * self._scores([encoded[at] for at in chosen]) + LENIENCE
            for at, odds in zip(chosen, np.exp(scores).tolist(), strict=True):
                found[at] = odds / (1 + odds)
            return_freed_memory()
        return found

    def _scores(self, texts: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        (pooled,) = self._session.run(None, {**model_inputs(texts, self._heads), **self._adapter})
        return np.asarray(pooled @ self._head + self._bias)


def pair_tokenizer(folder: Path) -> Tokenizer:
    """A text that spells out a control token, such as [SEP], is read as text."""
    tokenizer: Tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return tokenizer


def batches(lengths: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """The indices of inputs of like length, so that little time goes on padding. Any that is too long is left out."""
    waiting = sorted((at for at, length in enumerate(lengths) if length <= LONGEST), key=lambda at: -lengths[at])
    start = 0
    while start < len(waiting):
        end = start + max(tokens // lengths[waiting[start]], 1)
        yield waiting[start:end]
        start = end


def model_inputs(texts: Sequence[Sequence[int]], heads: int) -> Mapping[str, NDArray[Any]]:
    """`buckets` has the embedding of each distance, and `gaps` which distance lies between each two tokens."""
    length = max(map(len, texts))
    places = np.arange(length)
    is_padding = places >= np.array([len(text) for text in texts])[:, None]
    return {
        "tokens": np.array([[*text, *[0] * (length - len(text))] for text in texts], np.int64),
        "padding": (is_padding * _HIDDEN)[:, None, None],
        "buckets": _bucketed(np.arange(1 - length, length))[None],
        "gaps": np.tile(places[:, None] - places + length - 1, (len(texts), heads, 1, 1)),
    }


def _bucketed(distances: NDArray[np.int64]) -> NDArray[np.int64]:
    """DeBERTa-v3 tells near distances apart exactly, and far ones by their logarithm."""
    near, size = _BUCKETS // 2, np.abs(distances)
    far = np.ceil(np.log(np.maximum(size, near) / near) / np.log(_FARTHEST / near) * (near - 1)) + near
    return np.asarray(np.where(size <= near, size, far) * np.sign(distances) + _BUCKETS, np.int64)


def _valid(text: str) -> str:
    return text.encode(errors="replace").decode()  # JSON can hold half a character, which tokenizers refuse
