"""Fit how strongly the verifier answers to each feature: python scripts/build_verifier_response.py DATA

It learns to tell a blogger's drafts from those of the bloggers most like them. Only the background's blogs are read,
since the other genres have too few authors. Run scripts/build_verifier.py afterwards.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import corpora
import numpy as np
import torch
from shipping import write_shipped
from torch.nn.functional import normalize, softplus
from trials import DRAFT_WORDS, first_words, prose_of
from verifier_background import summarise, tabulate

from stylomask.attackers.verification.background import Background
from stylomask.attackers.verification.features import count_features
from stylomask.attackers.verification.response import TRAITS, traits
from stylomask.attackers.verification.views import styleless_texts, weighted_wording, wording_view

AUTHOR_WORDS, BACKGROUND_WORDS = 8000, 3000
STEPS, STEP_SIZE = 600, 0.02
NEAREST, AUTHORS, DRAFTS = 100, 24, 3
GAP = 1  # pieces left out on each side of the drafts, since neighbours may come from one post
FIRST_SLOPE, FIRST_OFFSET = 50, -2


@dataclass(frozen=True)
class Lineup:
    """Similar writers' known writing, `DRAFTS` drafts by each in the same order, and the rates that suit them all."""

    known: np.ndarray
    drafts: np.ndarray
    rates: np.ndarray


def lineups(background: Background, authors: Sequence[np.ndarray]) -> Iterator[Lineup]:
    random = np.random.default_rng(0)
    shares = np.array([background.shares(pieces.sum(axis=0)) for pieces in authors])
    for _ in range(STEPS):
        nearest = np.linalg.norm(shares - random.choice(shares), axis=1).argsort()[:NEAREST]
        chosen = random.choice(nearest, AUTHORS, replace=False)
        turned = [np.roll(authors[at], random.integers(len(authors[at])), axis=0) for at in chosen]
        known = np.array([pieces[DRAFTS + GAP : -GAP].sum(axis=0) for pieces in turned])
        drafts = np.vstack([pieces[:DRAFTS] for pieces in turned])
        yield Lineup(known, drafts, shares[chosen].mean(axis=0) @ background.rates)


def cosines(background: Background, lineup: Lineup, factors: torch.Tensor) -> torch.Tensor:
    """What the wording view gives, in a form that has a gradient."""
    plain = weighted_wording(background, lineup.rates, background.steadiness)
    weights, priors, caps = (torch.tensor(traits(background)) @ factors).exp().T
    weights, priors, caps = (
        weights * torch.tensor(plain.weights),
        priors * torch.tensor(plain.priors),
        caps * plain.caps,
    )

    def leanings(vectors: np.ndarray) -> torch.Tensor:
        seen, expected = torch.tensor(vectors[:, plain.features]), torch.tensor(vectors[:, :1] * plain.rates)
        return torch.tanh(torch.log((seen + priors) / (expected + priors)) / caps) * weights

    empty, first, *groups = leanings(styleless_texts(background))
    nuisances = torch.vstack([empty, *(group - first for group in groups), torch.tensor(background.drifts)])
    ignored, texts = torch.linalg.qr(nuisances.T).Q, leanings(np.vstack([lineup.known, lineup.drafts]))
    directions = normalize(texts - texts @ ignored @ ignored.T)
    return directions[:AUTHORS] @ directions[AUTHORS:].T


def fit(background: Background, authors: Sequence[np.ndarray]) -> np.ndarray:
    factors, scale = (torch.zeros(shape, dtype=torch.double, requires_grad=True) for shape in ((len(TRAITS), 3), 2))
    optimiser = torch.optim.Adam([factors, scale], lr=STEP_SIZE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, STEPS)
    is_own = torch.eye(AUTHORS, dtype=torch.bool).repeat_interleave(DRAFTS, dim=1)
    for lineup in lineups(background, authors):
        odds = cosines(background, lineup, factors) * FIRST_SLOPE * scale[0].exp() + FIRST_OFFSET + scale[1]
        optimiser.zero_grad()
        (softplus(-odds[is_own]).mean() + softplus(odds[~is_own]).mean()).backward()
        optimiser.step()
        schedule.step()
    check(background, lineup, factors.detach())
    return factors.detach().numpy()


def check(background: Background, lineup: Lineup, factors: torch.Tensor) -> None:
    view = wording_view(background, lineup.rates, factors.numpy())
    if not np.allclose(
        cosines(background, lineup, factors), view.directions(lineup.known) @ view.directions(lineup.drafts).T
    ):
        raise SystemExit("The wording view has changed. Make cosines() follow it.")


def main(data: Path) -> None:
    blogs = {author: posts[::2] + posts[1::2] for author, posts in corpora.blogs(data).items()}
    writers = (("blogs", author, first_words(posts, BACKGROUND_WORDS)) for author, posts in blogs.items())
    background = Background(summarise(tabulate(writers)))
    cut = (prose_of(first_words(posts, AUTHOR_WORDS)).pieces(DRAFT_WORDS) for posts in blogs.values())
    authors = (np.array([background.vector(count_features(piece)) for piece in pieces]) for pieces in cut)
    factors = fit(background, [pieces for pieces in authors if len(pieces) >= 2 * (DRAFTS + GAP)])
    write_shipped("attackers/verification/response.json", dict(zip(TRAITS, factors.round(3).tolist(), strict=True)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
