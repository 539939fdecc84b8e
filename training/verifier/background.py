"""Summing authors into the verifier's background. No author's own counts are kept in the result."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from counting import FEWEST_USERS, Writer
from manner import manner_axes
from sklearn.cluster import KMeans
from wording import variation

from stylomask.habits.tells import tells
from stylomask.verifier.background import Totals
from stylomask.verifier.choices import LEVELS, levels_of
from stylomask.verifier.features import GRAMMAR, LEARNT, TYPED

SMALLEST_GROUP, MOST_GROUPS = 20, 5
SEQUENCES = ("words:", "frame:", "syntax:")
RAREST_SEQUENCE, RAREST_OTHER = 6e-4, 1e-4  # uses per word, in the genre that uses it most. Rarer ones are noise
USUAL_BURSTINESS, BURSTINESS_PRIOR = 1.2, 20
ROUNDS = 8


def summarise(features: Sequence[str], writers: Sequence[Writer], survival: np.ndarray) -> dict[str, Any]:
    """`survival` is that of each of the features."""
    counts = np.array([writer.pieces.sum(axis=0) for writer in writers])
    names = np.array([writer.genre for writer in writers])
    genres = {str(genre): np.flatnonzero(names == genre) for genre in dict.fromkeys(names)}
    kept = _vocabulary(features, counts, list(genres.values()))
    listed, counts = [features[at] for at in kept], counts[:, kept]
    own_pieces = [writer.pieces[:, kept].toarray() for writer in writers]
    pieces = {genre: [own_pieces[at] for at in rows if len(own_pieces[at]) > 1] for genre, rows in genres.items()}
    levels = np.mean([_writers_by_level([writers[at].tallies for at in rows]) for rows in genres.values()], axis=0)
    totals = {
        "features": listed,
        "groups": [
            {"genre": genre, "authors": len(group), "counts": group.sum(axis=0).astype(int).tolist()}
            for genre, rows in genres.items()
            for group in _groups(listed, counts[rows])
        ],
        "burstiness_tenths": _rounded(10 * _burstiness([own for some in pieces.values() for own in some])),
        "tells": {tell.name: row.round(4).tolist() for tell, row in zip(tells(), levels, strict=True)},
    }
    read = Totals(totals)
    kept_by_rewrites = {"survival_percent": _rounded(100 * survival[kept][read.wording])}
    return totals | variation(read, listed, pieces) | kept_by_rewrites | manner_axes(read, pieces)


def _rounded(values: np.ndarray) -> list[int]:
    return np.rint(values).astype(int).tolist()


def _burstiness(writers: Sequence[np.ndarray]) -> np.ndarray:
    """How much more a count varies between one writer's pieces than chance would have it."""
    spread, total = USUAL_BURSTINESS * BURSTINESS_PRIOR, BURSTINESS_PRIOR
    for counts in writers:
        sizes = counts[:, :1]
        expected = sizes * counts.sum(axis=0) / sizes.sum()
        spread += ((counts - expected) ** 2 / sizes).sum(axis=0) / (len(counts) - 1) * sizes.sum()
        total += counts.sum(axis=0)
    return np.maximum(spread / total, 1)


def _vocabulary(features: Sequence[str], counts: np.ndarray, genres: Sequence[np.ndarray]) -> np.ndarray:
    totals = np.array([counts[rows].sum(axis=0) for rows in genres])
    rarest = [
        RAREST_SEQUENCE if name.startswith(SEQUENCES) else RAREST_OTHER * (not name.startswith((TYPED, LEARNT)))
        for name in features
    ]
    return np.flatnonzero(((counts > 0).sum(axis=0) >= FEWEST_USERS) & ((totals / totals[:, :1]).max(axis=0) > rarest))


def _groups(features: Sequence[str], counts: np.ndarray) -> list[np.ndarray]:
    """A large genre is split by its authors' grammar, as blogs range from chat to treatise."""
    points = np.sqrt(counts[:, [name.startswith(GRAMMAR) for name in features]] / counts[:, :1])
    for number in range(min(MOST_GROUPS, len(counts) // (2 * SMALLEST_GROUP)), 1, -1):
        labels = KMeans(number, n_init=3, random_state=0).fit_predict(points)
        if np.bincount(labels).min() >= SMALLEST_GROUP:
            return [counts[labels == label] for label in range(number)]
    return [counts]


def _writers_by_level(tallies: Sequence[np.ndarray]) -> np.ndarray:
    """The share of writers at each level of each tell, by expectation-maximisation."""
    shares = np.ones((len(tells()), LEVELS))
    for _ in range(ROUNDS):
        shares = 0.05 + sum(levels_of(author, shares) for author in tallies)
    return shares / shares.sum(axis=1, keepdims=True)
