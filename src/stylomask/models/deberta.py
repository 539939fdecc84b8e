"""Turning a DeBERTa-v3 classifier into an ONNX graph with 8-bit weights, without PyTorch.

The graph ends at the pooled vector. An adapter's matrices are among its inputs, so a newly trained checker needs no
new download.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto

from stylomask.models.checkpoint import Checkpoint
from stylomask.models.graph import Graph

ADAPTED = ("attention.self.value_proj", "attention.output.dense", "intermediate.dense", "output.dense")
"""Queries and keys are left alone, since positions are read through them too."""
ADAPTED_SHARE = 2 / 3  # of the layers, from the top


def adapted_layers(config: dict[str, Any]) -> range:
    layers = config["num_hidden_layers"]
    return range(layers - round(layers * ADAPTED_SHARE), layers)


def checker_graph(source: Path) -> onnx.ModelProto:
    """Of the checkpoint in the folder `source`."""
    return _Graph(Checkpoint(source)).model()


class _Graph(Graph):
    def model(self) -> onnx.ModelProto:
        tokens = self._input("tokens", TensorProto.INT64, "text", "token")
        words = self._looked_up(tokens, "deberta.embeddings.word_embeddings")
        states = self._normed(words, "deberta.embeddings.LayerNorm")
        padding = self._input("padding", TensorProto.FLOAT, "text", 1, 1, "token")
        table = self._normed(self._weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder.LayerNorm")
        distances = self._op("Gather", table, self._input("buckets", TensorProto.INT64, 1, "distance"))
        gaps = self._input("gaps", TensorProto.INT64, "text", self._heads, "token", "token")
        for layer in range(self._config["num_hidden_layers"]):
            name = f"deberta.encoder.layer.{layer}"
            values = self._projected(states, f"{name}.attention.self.value_proj")
            scores = self._op("Add", self._scores(name, states, distances, gaps), padding)
            states = self._after_scores(name, states, scores, values)
        first = self._op("Gather", states, self._constant("first", np.array(0)), axis=1)
        pooled = self._op("Gelu", self._linear(first, "pooler.dense"))
        return self._finished("checker", {pooled: ["text", self._config["hidden_size"]]})

    def _scores(self, name: str, states: str, distances: str, gaps: str) -> str:
        """Each word against each other word, and each of the two against the distance between them."""
        queries, distance_queries, keys, distance_keys = (
            self._by_head(self._linear(rows, f"{name}.attention.self.{part}_proj"))
            for part in ("query", "key")
            for rows in (states, distances)
        )
        forward = self._op("GatherElements", self._products(queries, distance_keys), gaps, axis=3)
        backward = self._op("GatherElements", self._products(distance_queries, keys), gaps, axis=2)
        total = self._op("Add", self._op("Add", self._products(queries, keys), forward), backward)
        return self._op("Mul", total, self._constant("scale", np.array((3 * self._width) ** -0.5, np.float32)))

    def _projected(self, rows: str, name: str) -> str:
        if int(name.split(".")[3]) not in adapted_layers(self._config):
            return self._linear(rows, name)
        down = self._input(f"{name}.down", TensorProto.FLOAT, None, "rank")
        up = self._input(f"{name}.up", TensorProto.FLOAT, "rank", None)
        return self._op("Add", self._linear(rows, name), self._op("MatMul", self._op("MatMul", rows, down), up))
