"""For each habit whose advice a pattern can carry out, by its tell or its kind: what to find, and what to write."""

from collections.abc import Callable

import regex

from stylomask.habits.echoes import MISSPELLING
from stylomask.habits.usage import OPENER, WORD
from stylomask.methods.normalise import tidy
from stylomask.text.spelling import standard_spelling
from stylomask.text.words import upper_first

Mend = str | Callable[[regex.Match[str]], str]

_DIGITS = dict(zip("23456789", "two three four five six seven eight nine".split(), strict=True))
_PLAINER = {"towards": "toward", "anyways": "anyway", "learnt": "learned", "wanna": "want to", "gotta": "got to"}


def _respelt(found: regex.Match[str]) -> str:
    word = found[0].lower()
    spelt = _PLAINER.get(word) or standard_spelling(word)
    if spelt == word:
        return found[0]
    return spelt.upper() if found[0].isupper() else upper_first(spelt) if found[0].istitle() or "i'" in spelt else spelt


def _stop_for(mark: str, before: str = r"\p{L}") -> tuple[str, Mend]:
    """A full stop in the mark's place, and a capital after it."""
    return rf"{mark}(?P<next>{before})", lambda found: f". {found['next'].upper()}"


_DASH, _DOTS = r"(?<=\S) ?(?:[—–]|-+) ?", r" ?[.…]+ ?"
_CLAUSE = r"(?=(?i:I|he|she|it|we|they|you|there|this|and|but|so)\b)\p{L}"
_ASIDE = "Honestly|Frankly|Actually|Basically|Obviously|Clearly|Personally|Well|Anyways?|Now|Also|Indeed|Of course|So"
_FILLER = "really|pretty|very|just|actually|basically|quite|simply|totally|literally|honestly|definitely|certainly"
_OPENING = rf"\b(?:(?:{_ASIDE}), |(?:So|And) (?=(?:I|he|she|it|we|they|you|the)\b))(\p{{L}})"
_ROWS: list[tuple[str, list[tuple[str, Mend]]]] = [
    (OPENER, [(_OPENING, lambda found: found[1].upper())]),
    (WORD, [(rf"(?<=\w )(?<!(?:\b(?:an?|the|not)|n['’]t) )(?:{_FILLER}) (?!much\b|as\b|an?\b)(?=\w)", "")]),
    ("indent spaced-indent trailing-space", [(r"[ \t]+", "")]),
    ("extra-lines", [(r"(?<=\n[ \t]*\n)\s*\n", "")]),
    ("two-spaces", [("  ", " ")]),
    ("curly-apostrophe", [("’", "'")]),
    ("curly-quotes", [("“([^“”]*)”", r'"\1"')]),
    ("single-quotes", [(r"['‘](.+?)['’](?!\w)", r'"\1"')]),
    (
        "hyphen-dash double-hyphen em-dash en-dash closed-dash dash",
        [(rf"{_DASH}(?=\w)", ", "), _stop_for(_DASH, _CLAUSE)],
    ),
    (
        "odd-dots tight-dots ellipsis-character trailing-dots",
        [_stop_for(_DOTS), (rf"{_DOTS}(?=\p{{Ll}})", ", "), (r" ?[.…]++(?! ?\p{L})", ".")],
    ),
    ("space-before-mark", [(" ([,?!:;])", r"\1")]),
    ("no-space-after-mark", [("[,.?!]", r"\g<0> ")]),
    ("padded-bracket", [(r"\( ([^()]*?) ?\)", r"(\1)")]),
    ("lower-case-i lower-case-opening", [(r"\b\p{Ll}+", lambda found: upper_first(found[0]))]),
    ("shouting", [(r"(?<=\w,? )\p{Lu}+", lambda found: found[0].lower())]),
    ("ampersand", [("&", "and")]),
    ("per-cent-sign", [(" ?%", " percent")]),
    ("small-digits", [("[2-9]", lambda found: _DIGITS[found[0]])]),
    ("stop-outside-quotes", [('(["”])([.,])', r"\2\1")]),
    ("serial-comma comma-before-and comma-before-because", [(r",(\s\p{L}+)", r"\1")]),
    ("bare-but bare-which", [(r"\s(?:but|which)", r",\g<0>")]),
    ("bare-opener", [(r"(?i)(?:(?:of|in|for) )?\p{L}+", r"\g<0>,")]),
    ("comma-after-conjunction", [(r"(\p{L}+),", r"\1")]),
    ("repeated-marks", [(r"[!?]+", lambda found: "?" if "?" in found[0] else "!")]),
    ("exclamation", [(r"(?<![!?])!++(?!\?)", ".")]),
    ("semicolon", [_stop_for("; ")]),
    ("colon", [_stop_for(": ", _CLAUSE)]),
    ("slash", [("/", " or "), ("/", " and ")]),
    ("can-not", [("can not", "cannot")]),
    ("okay", [("(?i)okay", "OK")]),
    ("drawn-out", [(r"\p{L}+", lambda found: tidy(found[0]))]),
    (f"{MISSPELLING} missing-apostrophe british towards shorthand", [(r"\p{L}+", _respelt)]),
]
MENDS = {
    name: [(regex.compile(pattern), mend) for pattern, mend in mends]
    for names, mends in _ROWS
    for name in names.split()
}
