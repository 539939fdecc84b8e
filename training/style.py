"""Train the embedding of style: python training/style.py DATA

It learns from the bloggers from b500 on, of the Blog Authorship Corpus, which is for non-commercial research. Each step
draws two passages from each of some authors, from posts on different subjects. A passage must be nearer to its partner
than to the others' passages, and nearer to its author's learnt centre than to the other centres.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from sklearn.feature_extraction.text import TfidfVectorizer
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, normalize, pad

from stylomask.features.embedding import AFTER, BEFORE, FLOOR, UNKNOWN, WEIGHTS, symbols
from stylomask.text.uniform import uniform_sentences

sys.path.append(str(Path(__file__).parent.parent / "scripts"))
import corpora

FEWEST_USERS, SHORTEST_POST = 25, 16  # authors of a symbol, and tokens
SYMBOL_WIDTH, STATES, DIMENSIONS = 64, 256, 128
STEPS, WARM_UP, AUTHORS_A_STEP, PASSAGE = 8000, 30, 32, 256
RATE, DECAY, TOKENS_DROPPED, STATES_DROPPED = 4e-3, 0.1, 0.1, 0.2
TO_PARTNER, TO_CENTRE = 10, 14  # what cosines are multiplied by

Post = list[str]


class Author:
    def __init__(self, posts: Sequence[Post], likeness: np.ndarray, index: Mapping[str, int]) -> None:
        """`likeness` is that of each two posts' subjects."""
        codes = {token: [index.get(symbol, index[UNKNOWN]) for symbol in symbols(token)] for token in {*chain(*posts)}}
        self._tokens = np.array([codes[token] for token in chain(*posts)], np.int16)
        self._edges = np.cumsum([0, *map(len, posts)])
        self._unlike = np.argsort(likeness, axis=1)[:, : len(posts) // 2]

    def pair(self, random: np.random.Generator) -> Iterator[np.ndarray]:
        """A passage runs on into the next post where its own is short."""
        first = np.searchsorted(self._edges, random.integers(len(self._tokens)), "right") - 1
        for post in (first, random.choice(self._unlike[first])):
            start, end = self._edges[post : post + 2]
            start = min(random.integers(start, max(start, end - PASSAGE) + 1), len(self._tokens) - PASSAGE)
            yield self._tokens[start : start + PASSAGE]


class Network(nn.Module):
    def __init__(self, known_symbols: int) -> None:
        super().__init__()
        self.symbols = nn.EmbeddingBag(known_symbols, SYMBOL_WIDTH, mode="sum")
        nn.init.normal_(self.symbols.weight, std=0.17)
        self.first, self.second = nn.Linear(SYMBOL_WIDTH * (BEFORE + 1 + AFTER), STATES), nn.Linear(STATES, STATES)
        self.centred, self.head = nn.BatchNorm1d(STATES, affine=False), nn.Linear(STATES, DIMENSIONS, bias=False)

    def forward(self, passages: Tensor) -> Tensor:
        rows = self.symbols(passages.flatten(0, 1)).unflatten(0, passages.shape[:2]).bfloat16()
        rows = pad(rows * (torch.rand(*rows.shape[:2], 1) > TOKENS_DROPPED), (0, 0, BEFORE, AFTER))
        windows = torch.cat([rows[:, at : at + PASSAGE] for at in range(BEFORE + 1 + AFTER)], -1)
        with torch.autocast("cpu", torch.bfloat16):
            means = self.second(self.first(windows).relu()).relu().mean(1)
        return normalize(self.head(dropout(self.centred((means.float() + FLOOR).sqrt()), STATES_DROPPED)))

    def save(self, known_symbols: Sequence[str]) -> None:
        weights = {name: value for name, value in self.named_parameters() if not name.startswith("head")}
        weights["head"] = self.head.weight / (self.centred.running_var + self.centred.eps).sqrt()
        halves = {name: value.detach().half() for name, value in weights.items()}
        save_file(halves, WEIGHTS, {"symbols": "\n".join(known_symbols)})


def read_bloggers(data: Path) -> tuple[list[str], list[Author]]:
    """No symbol is kept that only a few of them use."""
    blogs = [
        [post for post in map(_tokens, posts) if len(post) >= SHORTEST_POST] for posts in corpora.blogs(data).values()
    ]
    users = Counter(chain.from_iterable({*chain(*map(symbols, {*chain(*posts)}))} for posts in blogs))
    known = [UNKNOWN, *sorted(symbol for symbol, count in users.items() if count >= FEWEST_USERS)]
    index = {symbol: at for at, symbol in enumerate(known)}
    subjects = TfidfVectorizer(analyzer=_masked_words, min_df=2, sublinear_tf=True).fit_transform(chain(*blogs))
    own = (subjects[start:end] for start, end in pairwise(np.cumsum([0, *map(len, blogs)])))
    return known, [Author(posts, (rows @ rows.T).toarray(), index) for posts, rows in zip(blogs, own, strict=True)]


def _tokens(text: str) -> Post:
    return [sys.intern(token) for token in chain(*uniform_sentences(text))]


def _masked_words(post: Post) -> list[str]:
    return [token for token in post if symbols(token)[0] != token]


def trained(known_symbols: int, authors: Sequence[Author]) -> Network:
    torch.manual_seed(0)
    network, random = Network(known_symbols), np.random.default_rng(0)
    centres = nn.Parameter(torch.zeros(len(authors), DIMENSIONS))
    optimiser = torch.optim.AdamW([*network.parameters(), centres], RATE, weight_decay=DECAY, fused=True)
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = RATE * min((step + 1) / WARM_UP, 1, 1.5 * (1 - step / STEPS))
        chosen = random.choice(len(authors), AUTHORS_A_STEP, replace=False)
        points = network(torch.tensor(np.array([one for at in chosen for one in authors[at].pair(random)])).long())
        to_centres = points @ (centres / centres.norm(dim=1, keepdim=True).clamp_min(1)).T
        loss = cross_entropy(TO_CENTRE * to_centres, torch.tensor(chosen).repeat_interleave(2))
        loss += cross_entropy(TO_PARTNER * points[::2] @ points[1::2].T, torch.arange(AUTHORS_A_STEP))
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        if step % 500 == 0:
            print(f"Step {step} of {STEPS}: loss {loss.item():.2f}", flush=True)
    return network


if __name__ == "__main__":
    known, bloggers = read_bloggers(Path(sys.argv[1]))
    trained(len(known), bloggers).save(known)
