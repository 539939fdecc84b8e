"""The steps of a scikit-learn pipeline that the library lacks. Being steps, they learn afresh in each fold."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.svm import LinearSVC

from stylomask.attackers.attacker import Labels, Scores
from stylomask.attackers.trained import Features


def linear_svm(seed: int) -> LinearSVC:
    return LinearSVC(C=10, class_weight="balanced", max_iter=100_000, random_state=seed)


class _Columns(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    kept_: Any

    def transform(self, counts: Features) -> Features:
        return counts[:, self.kept_]


class Frequent(_Columns):
    """Keeps the features that occur `threshold` times in all, or with no threshold those that two texts have.

    Where none does, it keeps those that come closest.
    """

    def __init__(self, threshold: int | None) -> None:
        self.threshold = threshold

    def fit(self, counts: Features, labels: Labels | None = None) -> Self:
        totals = (counts if self.threshold else counts > 0).sum(axis=0)
        self.kept_ = np.flatnonzero(totals >= min(self.threshold or 2, totals.max()))
        return self


class FrequentRates(Frequent):
    """The first column is each text's length. The frequent ones among the rest are divided by it."""

    def fit(self, counts: Features, labels: Labels | None = None) -> Self:
        return super().fit(counts[:, 1:])

    def transform(self, counts: Features) -> Features:
        return super().transform(counts[:, 1:]) / counts[:, :1]


class Commonest(_Columns):
    def __init__(self, size: int) -> None:
        self.size = size

    def fit(self, counts: Features, labels: Labels | None = None) -> Self:
        self.kept_ = np.argsort(-counts.sum(axis=0), kind="stable")[: self.size]
        return self

    def transform(self, counts: Features) -> Features:
        return super().transform(counts).toarray()


class CosineProfiles(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Scores a text by its cosine with the mean of each author's texts."""

    def fit(self, vectors: Features, labels: Labels) -> Self:
        self.classes_ = np.unique(labels)
        self.profiles_ = np.array([vectors[labels == label].mean(axis=0) for label in self.classes_])
        return self

    def decision_function(self, vectors: Features) -> Scores:
        return np.asarray(cosine_similarity(vectors, self.profiles_), np.float64)
