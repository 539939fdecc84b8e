"""Known misspellings and regional spellings. An unknown word is never touched: it may be a drug's name."""

from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_lowercase

import regex

from stylomask.text.lexicon import WordFile, commonness, is_in_dictionary, usual_tag
from stylomask.text.words import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, neighbours, upper_first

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
# Any other word so short is as likely to be an acronym, a unit or a foreign word.
_SHORT_SLIPS = frozenset("adn ect hte jus teh".split())
_SAFE_LENGTH = 8  # letters from which a listed misspelling is hardly ever a name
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


def corrected(word: str, before: str, after: str) -> str:
    """A word with its spelling mended, if it cannot be a name or another word where it stands."""
    lower = word.lower()
    plain = _unstretched(lower)
    fix = standard_spelling(plain, regional=False)
    if fix == lower or not _is_slip(plain, fix, *neighbours(before, after)):
        return word
    if word.islower():
        return upper_first(fix) if fix.startswith("i'") else fix
    if word.isupper():
        return fix.upper() if len(word) >= _SAFE_LENGTH else word
    if not word.istitle() or may_be_a_name(word, before, after):
        return word
    # "Teh" and "Thier" are surnames.
    return upper_first(fix) if len(word) > 5 or fix.startswith(lower) or plain != lower or "'" in fix else word


def may_be_a_name(word: str, before: str, after: str) -> bool:
    """Whether a capital may be there for more than the start of a sentence."""
    if regex.search(r"[\w,;]\s?\(?$|\b\p{Lu}\p{L}{0,3}\.\s$", before[-8:]) or regex.match(r"\s(?!I\b)\p{Lu}", after):
        return True
    following = neighbours("", after)[1]
    acts = following in AUXILIARIES - {"be", "have", "been"} or usual_tag(following) in ("VBD", "VBZ")
    return len(word) < _SAFE_LENGTH and (acts or following == "and" or following.endswith("ed"))


def _is_slip(word: str, fix: str, previous: str, following: str) -> bool:
    if word in ("cant", "wont"):
        return previous not in (DETERMINERS | PREPOSITIONS) - {"this", "that"} and following not in ("to", "of")
    if word == fix or word in _MISSING_APOSTROPHE or word in _SHORTHAND or word in _SHORT_SLIPS:
        return not (previous.isdecimal() and word in _SHORT_SLIPS)
    # Mending "these informations" would leave "these" wrong.
    changes_number = word in (f"{fix}s", f"{fix}es") and not word.endswith("ss") and fix not in FUNCTION_WORDS
    # The dictionary has common slips too, so it is asked only where the ending would change, as in "arbitral".
    is_real = fix[-2:] != word[-2:] and fix != f"{word}g" and is_in_dictionary(word)
    return len(word) > 3 and fix.islower() and not changes_number and not is_real


def _unstretched(word: str) -> str:
    """The word that a drawn-out spelling such as "sooo" stands for."""
    if not regex.search(r"(\p{L})\1\1", word) or regex.fullmatch(r"[ivxw]+|(.)\1+", word):
        return word
    single, double = (regex.sub(r"(\p{L})\1{2,}", keep, word) for keep in (r"\1", r"\1\1"))
    best = double if double in FUNCTION_WORDS else max(single, double, key=commonness)
    return best if commonness(best) >= 4 else word


def regional_spellings() -> dict[str, str]:
    """British spellings, each with the American one."""
    return dict(line.split("->") for line in _entries("_en-GB_to_en-US").lines if "," not in line)


@lru_cache(maxsize=4096)
def likely_spelling(word: str) -> str:
    """A guess, to show and never to apply: it also takes a rare word for a slip in a far commoner one."""
    if (fix := standard_spelling(word, regional=False)) != word or commonness(word) >= _TOO_COMMON:
        return fix
    is_unknown = commonness(word) < _UNKNOWN and len(word) in _GUESSED and not usual_tag(word)
    listed = (_entries("")[word] or _entries("_rare")[word]).partition(",")[0]
    fix = listed or max(filter(usual_tag, _one_slip_from(word)) if is_unknown else [], key=commonness, default=word)
    return fix if commonness(fix) - commonness(word) >= _FAR_COMMONER else word


def _one_slip_from(word: str) -> Iterator[str]:
    """Not at either end, where one more letter makes a plural or another word."""
    for before, after in ((word[:at], word[at:]) for at in range(1, len(word) - 1)):
        yield from (before + after[1:], before + after[1] + after[0] + after[2:])
        yield from (before + letter + after[skip:] for letter in ascii_lowercase for skip in (0, 1))


def _only_fix(word: str, variety: str) -> str:
    """Empty where the list has no correction, or several."""
    fix = _entries(variety)[word]
    return "" if "," in fix else fix


@cache
def _entries(variety: str) -> WordFile:
    return WordFile("codespell_lib", f"data/dictionary{variety}.txt", "->")
