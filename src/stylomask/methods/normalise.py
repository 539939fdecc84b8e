"""Removing the tells that need no model: typography, spacing, shouting, spelling and contractions."""

import unicodedata

import regex

from stylomask.methods.contractions import expand
from stylomask.text.blocks import HEADING, PROSE
from stylomask.text.draft import MASK
from stylomask.text.lexicon import commonness, usual_tag
from stylomask.text.spelling import standard_spelling
from stylomask.text.words import FUNCTION_WORDS, upper_first

_TYPOGRAPHY = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\s+", " "),
        (r"[‘’‚´]|(?<=\p{L})`(?=\p{L})", "'"),
        (r"[“”„«»]", '"'),
        (rf"(?<!\w)'({MASK}[.,]?)'(?!\w)", r'"\1"'),
        (r"[‐‑]|(?<=[\d (])–(?=\d)", "-"),
        (r"(?<=\S)(?: ?(?:[—–]|-{2,}) ?| [–-] )(?=\S)", " - "),
        (
            r"(?<=[\p{L})\"]) - (?=(?:and|but|so|or|which|because|though|although|especially|even|yet)\b)",
            ", ",
        ),
        (r" ?(?:…|\.(?: ?\.)+)[.…]*(?=[\"')]*$)", "."),
        (r"(?<=\p{L}) ?(?:…|\.(?: ?\.)+)[.…]* ?(?=\p{L})", ", "),
        (r"…|\.{2,}", "..."),
        (r"[!?]*\?[!?]*", "?"),
        (r"!+", "!"),
        (r",{2,}", ","),
        (r"(?<=\S) (?=[,;:!?.](?: |$))", ""),
        (r"(?<=\p{L}{2}[,;])(?=\p{L}{2})", " "),
        (r"(?<=\() | (?=\))", ""),
        (r"(?<=\b\p{Ll}+) & (?=\p{Ll})", " and "),
        (r"\b([Hh]aha|[Hh]ehe)(?:ha|he|h)+\b", r"\1"),
        (r"\bw/o\b", "without"),
        (r"\bw/ ", "with "),
        (r"\bb/c\b", "because"),
        (r"(?<=^|\D )u(?= \p{L}{2}|[.,?!])", "you"),
        (
            r"\b([Ii])ts (?=(?:a|an|the|not|so|too|just|like|been|because|(?:nice|good|hard|time|going) to) )",
            r"\1t's ",
        ),
        (r"(?<![\w(./-]|\b(?:index|variable|item|point|part|letter|row|the|each) )i(?![\w)/-]|\.\w)", "I"),
    ]
]
_WORD = regex.compile(r"(?<![\w/.@-])(\p{L}+(?:'\p{L}+)?)(?![\w/@]|\.\w)((?<!'\p{L}+)'(?!\w))?")
_CAPITALS = regex.compile(r"(?<![\w.-])\p{Lu}[\p{Lu}']*(?:[ ,]+\p{Lu}[\p{Lu}']*)*(?![\w-]|\.\w)")
_ALSO_ACRONYMS = frozenset("US IT WHO AM OR IN ME AS NO ONE ALL SO AT CAN NOW AIDS ICE ACT SAT CARE MAD AIM".split())
_DAYS_AND_MONTHS = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february april june july september
    october november december""".split()
)
_SMALL_WORDS = frozenset("a an the and or but of in on at to for by with from".split())
_SHOUTED_RUN = 3


def normalise(masked: str, kind: str = PROSE) -> str:
    """Normalise one sentence, heading or table cell whose protected spans are masked."""
    text = tidy(_CAPITALS.sub(lambda run: _unshouted(run[0], whole=masked.isupper()), masked.replace("’", "'")))
    if kind == HEADING and masked.isupper():
        return upper_first(_WORD.sub(lambda word: word[0] if word[0] in _SMALL_WORDS else upper_first(word[0]), text))
    return upper_first(text) if kind == PROSE else text


def tidy(masked: str) -> str:
    """The part of normalising that also applies to what a model wrote."""
    text = unicodedata.normalize("NFC", masked)
    for pattern, replacement in _TYPOGRAPHY:
        text = pattern.sub(replacement, text)
    return expand(_WORD.sub(_respelt, text)).strip()


def _respelt(found: regex.Match[str]) -> str:
    """The apostrophe of "jus'" stands for the missing letter, so it goes when that is supplied."""
    word, apostrophe = found.groups("")
    spelt = _spelling(word, found)
    return spelt if spelt != word and spelt.startswith(word) else spelt + apostrophe


def _spelling(word: str, found: regex.Match[str]) -> str:
    if word in _DAYS_AND_MONTHS:
        return word.title()
    # Inside a sentence a capital marks a name, as in "the Labour Party".
    opens = found.start() == 0 and word.istitle() and not regex.match(r" \p{Lu}", found.string[found.end() :])
    if not (word.islower() or opens):
        return word
    # "Grey" and "Labour" may be names, and "his wont" lacks no apostrophe.
    spelt = standard_spelling(_unstretched(word.lower()), regional=not opens)
    is_noun = "'" in spelt and regex.search(r"\b(?:his|her|their|my|our|the) $", found.string[: found.start()][-8:])
    if spelt == word.lower() or is_noun:
        return word
    return upper_first(spelt) if opens or spelt.startswith("i'") else spelt


def _unstretched(word: str) -> str:
    """The word that a drawn-out spelling such as "sooo" stands for."""
    if not regex.search(r"(\p{L})\1\1", word) or regex.fullmatch(r"[ivxw]+", word):
        return word
    best = max((regex.sub(r"(\p{L})\1{2,}", keep, word) for keep in (r"\1", r"\1\1")), key=commonness)
    return best if commonness(best) >= 4 else word


def _unshouted(run: str, *, whole: bool) -> str:
    is_phrase = len(run.split()) >= _SHOUTED_RUN and any(w.lower() in FUNCTION_WORDS for w in run.split())
    lower = _calmed if is_phrase or (whole and " " in run) else _calmed_alone
    return regex.sub(r"[\p{Lu}']+", lambda word: lower(word[0]), run)


def _calmed(word: str) -> str:
    lower = word.lower()
    if word in ("US", "AIDS") or (len(word) == 1 and word != "A"):
        return word
    if usual_tag(lower) or usual_tag(standard_spelling(lower).split("'")[0]) or lower.endswith("n't"):
        return word if usual_tag(word) == "NNP" and lower not in FUNCTION_WORDS and len(word) <= 3 else lower
    return word.title() if usual_tag(word.title()) == "NNP" and not usual_tag(word) else word


def _calmed_alone(word: str) -> str:
    """One word in capitals may be an acronym or a code name, so only what is surely emphasis is lowered."""
    lower = word.lower()
    is_emphasis = lower in FUNCTION_WORDS or lower.endswith("n't")
    is_emphasis |= len(word) > 3 and usual_tag(lower).startswith(("RB", "VB", "JJ")) and commonness(lower) >= 4.8
    is_emphasis |= lower in ("love", "hate", "huge", "lot", "awesome", "amazing", "big", "bad")
    return lower if is_emphasis and len(word) > 1 and word not in _ALSO_ACRONYMS - {"ALL", "SO", "NO"} else word
