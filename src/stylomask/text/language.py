"""Telling English from other languages. In doubt a text passes as English, since slang and jargon must."""

from statistics import fmean

import regex

from stylomask.text.lexicon import commonness
from stylomask.text.words import words

_SAMPLE = 4000
_FEWEST_WORDS = 4
_PLAINLY_ENGLISH = 4.6  # mean Zipf frequency; English prose is near 5.6
_CLEAR_LEAD = 20.0  # of another language's log-probability over that of English


def is_english(text: str) -> bool:
    """Whether the text is English, or too short to tell."""
    sample = text[:_SAMPLE]
    letters = regex.findall(r"\p{L}", sample)
    if len(regex.findall(r"\p{Latin}", sample)) < len(letters) / 2:
        return False
    # Names say nothing about the language around them.
    sample = regex.sub(r"(?<=[\w,] |^(?=\w+ \p{Lu}))\p{Lu}\p{Ll}+", "", sample)
    found = [word for word in words(sample) if word[0].isalpha()]
    if len(found) < _FEWEST_WORDS or fmean(map(commonness, found)) >= _PLAINLY_ENGLISH:
        return True
    import py3langid

    scores = dict(py3langid.rank(sample.lower()))
    return bool(max(scores.values()) - scores["en"] < _CLEAR_LEAD)
