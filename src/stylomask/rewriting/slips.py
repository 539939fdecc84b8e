"""The kinds of change in which the tuned model most often slips past the checker."""

from collections import Counter

import regex

from stylomask.meaning.check import rule_findings
from stylomask.meaning.parsing import read
from stylomask.text.lexicon import stem, usual_tag
from stylomask.text.words import FUNCTION_WORDS, words

_SCALAR = regex.compile(r"(?i)\b(?:even(?! though| so)|at (?:the )?(?:very )?(?:least|most))\b")
_NEEDED = frozenset("more most less how many some several few".split())


def is_slip(before: str, after: str) -> bool:
    """The two texts are one change apart."""
    return (
        _force(after) < _force(before)
        or _only_drops(before, after)
        or _repeats_a_word(before, after)
        or any(finding.kind in ("hedge", "quantifier") for finding in rule_findings(before, after))
    )


def _force(text: str) -> int:
    """How many hedges and modals it has, and words such as "even"."""
    return len(read(text).of_kind("hedge")) + len(_SCALAR.findall(text))


def _only_drops(before: str, after: str) -> bool:
    """Whether a noun, an adjective or a word of degree or amount has gone, with nothing in its place."""
    old, new = Counter(words(before)), Counter(words(after))
    said = (word for word in old - new if word not in FUNCTION_WORDS and usual_tag(word)[:2] in ("NN", "JJ"))
    return not new - old and (any(said) or not _NEEDED.isdisjoint(old - new))


def _repeats_a_word(before: str, after: str) -> bool:
    old, new = (Counter(stem(word) for word in words(text) if word not in FUNCTION_WORDS) for text in (before, after))
    return any(new[key] > uses for key, uses in old.items())
