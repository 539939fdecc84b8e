"""A downloaded model's weights, read a tensor at a time and without PyTorch."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (it teaches NumPy bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save


def read_config(folder: Path) -> dict[str, Any]:
    """Empty where it is missing or damaged."""
    try:
        return dict(json.loads((folder / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


class Checkpoint:
    """Its tensors are in float32, unless they are wanted `as_saved`."""

    def __init__(self, folder: Path, *, as_saved: bool = False) -> None:
        self._as_saved = as_saved
        self.config = read_config(folder)
        self._files: dict[str, tuple[Path, str]] = {}
        for file in sorted(folder.glob("*.safetensors")):
            with safe_open(file, "np") as tensors:
                self._files |= {_modern(name): (file, name) for name in tensors.keys()}  # noqa: SIM118

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __getitem__(self, name: str) -> NDArray[Any]:
        file, saved_as = self._files[name]
        # Opening the file for each tensor releases the pages that the last one mapped.
        with safe_open(file, "np") as tensors:
            tensor: NDArray[Any] = tensors.get_tensor(saved_as)
        return tensor if self._as_saved else tensor.astype(np.float32, copy=False)


def save_halved(source: Path, target: Path) -> None:
    tensors = {
        name: one.astype(np.float16) if one.dtype == np.float32 else one for name, one in load_file(source).items()
    }
    target.write_bytes(save(tensors, {"format": "pt"}))


def _modern(name: str) -> str:
    """The first BERTs call the weights of a norm by other names."""
    return name.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")
