"""Building an encoder's ONNX graph from its checkpoint, with 8-bit weights and without PyTorch."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from shutil import copymode
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from stylomask.models.checkpoint import Checkpoint

# Activations are rounded a block at a time as well. One scale for a whole tensor ruins DeBERTa.
_BLOCK = 128
_MICROSOFT = "com.microsoft"
WEIGHTS = "stylomask-weights"  # ONNX refuses a name that any file in the working folder has

Shape = Sequence[str | int | None]


class Graph:
    """What BERT and its descendants share. Each method adds nodes, and returns the name of their result."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint, self._config = checkpoint, checkpoint.config
        self._heads = self._config["num_attention_heads"]
        self._width = self._config["hidden_size"] // self._heads
        self._nodes: list[onnx.NodeProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._constants: dict[str, TensorProto] = {}

    def _finished(self, name: str, outputs: Mapping[str, Shape]) -> onnx.ModelProto:
        results = [helper.make_tensor_value_info(one, TensorProto.FLOAT, shape) for one, shape in outputs.items()]
        graph = helper.make_graph(self._nodes, name, self._inputs, results, list(self._constants.values()))
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def _looked_up(self, tokens: str, name: str) -> str:
        codes, scales = _rounded(self._checkpoint[f"{name}.weight"])
        rows = self._op("Cast", self._op("Gather", self._constant("words", codes), tokens), to=TensorProto.FLOAT)
        return self._op("Mul", rows, self._op("Gather", self._constant("word scales", scales), tokens))

    def _after_scores(self, name: str, states: str, scores: str, values: str) -> str:
        """The rest of a layer, once each word has a score for each other."""
        mixed = self._op("MatMul", self._op("Softmax", scores), self._by_head(values))
        by_token = self._op("Transpose", mixed, perm=[0, 2, 1, 3])
        joined = self._op("Reshape", by_token, self._constant("joined", np.array([0, 0, -1])))
        attended = self._op("Add", states, self._projected(joined, f"{name}.attention.output.dense"))
        states = self._normed(attended, f"{name}.attention.output.LayerNorm")
        wide = self._op("Gelu", self._projected(states, f"{name}.intermediate.dense"))
        narrow = self._projected(wide, f"{name}.output.dense")
        return self._normed(self._op("Add", states, narrow), f"{name}.output.LayerNorm")

    def _products(self, rows: str, columns: str) -> str:
        return self._op("MatMul", rows, self._op("Transpose", columns, perm=[0, 1, 3, 2]))

    def _by_head(self, rows: str) -> str:
        split = self._op("Reshape", rows, self._constant("split", np.array([0, 0, self._heads, self._width])))
        return self._op("Transpose", split, perm=[0, 2, 1, 3])

    def _projected(self, rows: str, name: str) -> str:
        """Where a graph can add an adapter."""
        return self._linear(rows, name)

    def _linear(self, rows: str, name: str) -> str:
        weights = self._checkpoint[f"{name}.weight"]
        outputs, inputs = weights.shape
        block = int(np.gcd(inputs, _BLOCK))
        codes, scales = _rounded(weights.reshape(outputs, -1, block))
        unsigned = self._constant(f"{name}.codes", codes.view(np.uint8) ^ 128)
        sizes = {"K": inputs, "N": outputs, "bits": 8, "block_size": block, "accuracy_level": 4}
        scaled = self._constant(f"{name}.scales", scales[..., 0])
        product = self._op("MatMulNBits", rows, unsigned, scaled, domain=_MICROSOFT, **sizes)
        return self._op("Add", product, self._weight(f"{name}.bias"))

    def _normed(self, rows: str, name: str) -> str:
        scale, shift = self._weight(f"{name}.weight"), self._weight(f"{name}.bias")
        return self._op("LayerNormalization", rows, scale, shift, epsilon=self._config["layer_norm_eps"])

    def _weight(self, name: str) -> str:
        return self._constant(name, self._checkpoint[name])

    def _constant(self, name: str, values: NDArray[Any]) -> str:
        self._constants[name] = numpy_helper.from_array(values, name)
        return name

    def _input(self, name: str, kind: int, *shape: str | int | None) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def _op(self, kind: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"{kind} {len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output


def save_graph(model: onnx.ModelProto, folder: Path) -> None:
    """With its weights in a file of their own, which is mapped and not read: that halves the memory of loading."""
    (folder / WEIGHTS).unlink(missing_ok=True)  # they would be added to those of a conversion that broke off
    onnx.save(model, folder / "model.onnx", save_as_external_data=True, location=WEIGHTS)
    copymode(folder / "model.onnx", folder / WEIGHTS)  # ONNX makes it private, and others may share the folder


def _rounded(weights: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers, and the scale of each run along the last axis."""
    scales = np.maximum(np.abs(weights).max(axis=-1, keepdims=True), np.float32(1e-12)) / np.float32(127)
    return np.rint(weights / scales).astype(np.int8), scales
