"""The link that no faithful rewrite breaks: what a text is about, and the rare words that it needs for that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import hypot, log

import regex

from stylomask.habits.prose import Prose
from stylomask.text.lexicon import commonness, usual_tag
from stylomask.text.uniform import bare_words, uniform_sentences
from stylomask.text.words import FUNCTION_WORDS
from stylomask.verifier.verdict import SubjectLink

_EVERYDAY, _RARE, _RAREST = 5.5, 3.7, 2.0  # Zipf frequencies
_SHORTEST, _STEM, _MOST_SHOWN = 3, 7, 8
_ENDING = regex.compile(r"(?<=...)(?:'s|ing|ed|(?<!s)e?s|e)$")
_APART = "The draft's subjects and vocabulary are no closer to your known writing than a stranger's often are."
_LINKED = (
    "The draft's subjects and vocabulary point to your known writing, whatever its style. Use a plainer word where "
    "there is one, and cut what you can spare. If few others write on this, no rewording will hide you."
)


class Subjects:
    """Content words, each weighed by its rarity in English and, less, by its uses. Inflections count as one word."""

    def __init__(self, words: Iterable[str]) -> None:
        self._uses: Counter[str] = Counter()
        self._forms: dict[str, str] = {}
        for word, uses in Counter(words).most_common():
            self._uses[_stem(word)] += uses
            self._forms.setdefault(_stem(word), word)
        weights = {stem: (1 + log(uses)) * _rarity(self._forms[stem]) for stem, uses in self._uses.items()}
        length = hypot(*weights.values())
        self._weights = {stem: weight / length for stem, weight in weights.items()}

    def likeness(self, draft: "Subjects") -> float:
        """A cosine."""
        return sum(weight * self._weights.get(stem, 0) for stem, weight in draft._weights.items())

    def link(self, draft: "Subjects", score: float, *, linked: bool) -> SubjectLink:
        """The words are as the draft has them, the most telling first."""
        shared = sorted(draft._uses.keys() & self._uses.keys())
        shared.sort(key=lambda stem: -draft._weights[stem] * self._weights[stem])
        recurring = (draft._forms[stem] for stem in shared if min(draft._uses[stem], self._uses[stem]) > 1)
        subjects = [word for word in recurring if usual_tag(word)[:2] in ("NN", "")][:_MOST_SHOWN]
        rare = [word for stem in shared if commonness(word := draft._forms[stem]) < _RARE and word not in subjects]
        rare = rare[:_MOST_SHOWN]
        plain = [] if subjects or rare else [draft._forms[stem] for stem in shared[:_MOST_SHOWN]]
        message = " ".join([_LINKED, *_listed(subjects, rare, plain)]) if linked else _APART
        return SubjectLink(score, linked, tuple(subjects), tuple(rare), message)


def content_words(prose: Prose) -> list[str]:
    return [word for word in bare_words(uniform_sentences(prose.text)) if _rarity(word)]


def _listed(subjects: Sequence[str], rare: Sequence[str], plain: Sequence[str]) -> Iterator[str]:
    for name, some in (("subjects", subjects), ("rare words", rare), ("words", plain)):
        if some:
            yield f"Shared {name}: {', '.join(some)}."


@lru_cache(maxsize=50_000)
def _rarity(word: str) -> float:
    if len(word) < _SHORTEST or word in FUNCTION_WORDS:
        return 0
    return max(_EVERYDAY - max(commonness(word), _RAREST), 0)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """A stemmer takes seconds to load, and this is near enough."""
    return _ENDING.sub("", word)[:_STEM]
