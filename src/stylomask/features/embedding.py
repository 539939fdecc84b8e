"""A learnt embedding of style. `training/style.py` makes it.

A small network reads each four neighbouring tokens, and its states are summed. Sums add up over any pieces of text, as
counts do, so they can stand beside the verifier's counts and be totalled over a background of writers.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from stylomask.text.lexicon import commonness, usual_tag
from stylomask.text.words import FUNCTION_WORDS

WEIGHTS = Path(__file__).with_name("embedding.safetensors")
BEFORE, AFTER = 2, 1  # the neighbours that a token is read with
FLOOR = 1e-3  # added to each state, so that the root of a mean is never steep
UNKNOWN = "<>"

_AT_ONCE = 4096  # tokens, of which each takes 4 KB
_NAME = "<NNP>"
_COMMON = {"NN": 5.0, "FW": 5.0, "RB": 3.3}  # the Zipf frequency from which a word is read as itself
_COMMON_OTHER, _COMMON_CONTRACTION = 4.2, 4.0


@lru_cache(maxsize=50_000)
def symbols(token: str) -> tuple[str, str, str]:
    """A token of `uniform_sentences` without its subject. Of a noun or a rare word, only the tag and rarity, the last
    two letters and the length are left."""
    if not token[0].isalpha() or token in FUNCTION_WORDS:
        return token, "-", "#"
    tag, zipf = usual_tag(token), commonness(token)
    if token.endswith("'s") and zipf < _COMMON["NN"]:
        return "<POS>", "-", "#"
    if "'" in token and zipf >= _COMMON_CONTRACTION:
        return token, "-", "#"
    if not tag or tag.startswith("NNP"):
        return _NAME, "-", "#"
    if zipf >= _COMMON.get(tag[:2], _COMMON_OTHER):
        return token, "-", "#"
    return f"<{tag[:3]} {min(max(int(zipf), 2), 4)}>", f"-{token[-2:]}", f"#{min(len(token), 12)}"


class StyleEmbedding:
    def __init__(self, path: Path) -> None:
        with safe_open(path, "numpy") as file:
            self._index = {symbol: at for at, symbol in enumerate(file.metadata()["symbols"].split("\n"))}
            self._weights = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118

    def sums(self, tokens: Sequence[str]) -> NDArray[np.float64]:
        """The number of tokens, and then the sum of each state over them."""
        parts = (tokens[start : start + _AT_ONCE] for start in range(0, max(len(tokens), 1), _AT_ONCE))
        return np.asarray(np.sum(list(map(self._sums, parts)), axis=0))

    def _sums(self, tokens: Sequence[str]) -> NDArray[np.float64]:
        weights, unknown = self._weights, self._index[UNKNOWN]
        codes = [self._index.get(symbol, unknown) for token in tokens for symbol in symbols(token)]
        rows = weights["symbols.weight"][np.array(codes, np.intp).reshape(-1, 3)].sum(axis=1)
        padded = np.pad(rows, ((BEFORE, AFTER), (0, 0)))
        states = np.hstack([padded[at : at + len(rows)] for at in range(BEFORE + 1 + AFTER)])
        for layer in ("first", "second"):
            states = np.maximum(states @ weights[f"{layer}.weight"].T + weights[f"{layer}.bias"], 0)
        return np.append(len(rows), states.sum(axis=0, dtype=np.float64) + FLOOR * len(rows))

    def position(self, sums: NDArray[np.float64]) -> NDArray[np.float64]:
        """Of any multiple of some text's `sums`. The origin is arbitrary, so take other writers' position from it."""
        return np.asarray(np.sqrt(sums[..., 1:] / np.maximum(sums[..., :1], 1e-9)) @ self._weights["head"].T)


@cache
def style_embedding() -> StyleEmbedding:
    return StyleEmbedding(WEIGHTS)
