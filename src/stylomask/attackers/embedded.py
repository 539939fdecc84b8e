"""A judge that compares texts by the shipped embedding of style."""

from itertools import chain

import numpy as np
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from stylomask.attackers.attacker import Labels
from stylomask.attackers.estimators import CosineProfiles
from stylomask.attackers.trained import Features, TrainedAttacker
from stylomask.features.embedding import style_embedding
from stylomask.text.uniform import uniform_sentences


class EmbeddedStyle(TrainedAttacker):
    """It reads no typography, capital or layout, and of nouns and rare words only their shape."""

    name = "style-embedding"

    def __init__(self, *, seed: int = 0) -> None:
        super().__init__(seed)

    def _signed(self) -> dict[str, str]:
        return {}

    def _prepare(self, texts: list[str], labels: Labels) -> tuple[Features, Pipeline]:
        return self._features(texts), make_pipeline(StandardScaler(with_std=False), CosineProfiles())

    def _features(self, texts: list[str]) -> Features:
        embedding = style_embedding()
        return embedding.position(np.array([embedding.sums([*chain(*uniform_sentences(text))]) for text in texts]))
