"""Known misspellings and regional spellings. An unknown word is never touched: it may be a drug's name."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from string import ascii_lowercase

from stylomask.text.lexicon import commonness, usual_tag

_MISSING_APOSTROPHE = {
    word.replace("'", ""): word
    for word in """don't doesn't didn't can't won't isn't aren't wasn't weren't haven't hasn't hadn't couldn't
    shouldn't wouldn't that's there's what's you're they're you've they've i'm i've he's she's""".split()
}
_SHORTHAND = {
    "abt": "about",
    "alot": "a lot",
    "anywayz": "anyway",
    "cuz": "because",
    "coz": "because",
    "dunno": "don't know",
    "gonna": "going to",
    "kinda": "kind of",
    "nite": "night",
    "ppl": "people",
    "prolly": "probably",
    "pls": "please",
    "plz": "please",
    "sorta": "sort of",
    "tho": "though",
    "thru": "through",
    "tonite": "tonight",
    "whilst": "while",
    "amongst": "among",
}
_CLEARLY_COMMONER = 1.0  # Zipf units: the correction is ten times as common as the slip
_FAR_COMMONER, _TOO_COMMON, _UNKNOWN = 1.7, 3.3, 2.0  # Zipf units, for a guess
_GUESSED = range(6, 25)  # letters: almost any shorter string is one slip from a word, and no longer one is


def standard_spelling(word: str, *, regional: bool = True) -> str:
    """The usual spelling of a lower-case word: with `regional`, the American one."""
    known = _MISSING_APOSTROPHE.get(word) or _SHORTHAND.get(word) or (regional and _only_fix(word, "_en-GB_to_en-US"))
    if known:
        return known
    fix = _only_fix(word, "")
    # The list was made for source code, so it also holds rare real words and short forms.
    is_slip = fix and len(word) > 2 and commonness(fix) - commonness(word) >= _CLEARLY_COMMONER
    return fix if fix and is_slip and not usual_tag(word.title()).startswith("NNP") else word


@lru_cache(maxsize=4096)
def likely_spelling(word: str) -> str:
    """A guess, to show and never to apply: it also takes a rare word for a slip in a far commoner one."""
    if (fix := standard_spelling(word, regional=False)) != word or commonness(word) >= _TOO_COMMON:
        return fix
    is_unknown = commonness(word) < _UNKNOWN and len(word) in _GUESSED and not usual_tag(word)
    listed = (_entries("").get(word) or _entries("_rare").get(word, "")).partition(",")[0]
    fix = listed or max(filter(usual_tag, _one_slip_from(word)) if is_unknown else [], key=commonness, default=word)
    return fix if commonness(fix) - commonness(word) >= _FAR_COMMONER else word


def _one_slip_from(word: str) -> Iterator[str]:
    """Not at either end, where one more letter makes a plural or another word."""
    for before, after in ((word[:at], word[at:]) for at in range(1, len(word) - 1)):
        yield from (before + after[1:], before + after[1] + after[0] + after[2:])
        yield from (before + letter + after[skip:] for letter in ascii_lowercase for skip in (0, 1))


def _only_fix(word: str, variety: str) -> str:
    """Empty where the list has no correction, or several."""
    fix = _entries(variety).get(word, "")
    return "" if "," in fix else fix


@cache
def _entries(variety: str) -> dict[str, str]:
    """One of codespell's word lists."""
    path = distribution("codespell").locate_file(f"codespell_lib/data/dictionary{variety}.txt")
    return dict(line.split("->") for line in Path(str(path)).read_text(encoding="utf-8").splitlines())
