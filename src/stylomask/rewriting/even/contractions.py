"""Writing contractions out, and making them, wherever the result is sure to be right."""

from collections.abc import Iterator

import regex

from stylomask.text.edits import Edit
from stylomask.text.lexicon import usual_tag
from stylomask.text.words import (
    CONTRACTED_ENDINGS,
    DETERMINERS,
    IRREGULAR_CONTRACTIONS,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
    words,
)

_NEGATIVE = IRREGULAR_CONTRACTIONS | {"can't": "cannot"}
_CONTRACTED = regex.compile(
    r"\b(?:(?P<verb>do|does|did|is|are|was|were|has|have|had|could|should|would|must|ca|wo|sha)n't"
    r"|(?P<subject>i|you|he|she|it|we|they|that|there|here|who|what|could|should|would)(?P<ending>'(?:m|re|ve|ll|s|d)))\b"
    r"(?=(?: (?:not|never|ever|just|long|all|both|often|since|now|even|only|once|almost"
    r"|already|always|also|still|really|\w+ly)\b)* ?(?P<next>\w*))",
    regex.IGNORECASE,
)
_LONG_NEGATIVE = regex.compile(
    r"\b(?:(do|does|did|is|are|was|were|could|should|would) not\b(?! only)|(has|have|had) not(?= been| yet| \w+ed\b)"
    r"|cannot\b|will not\b(?! only))"
)
_LONG_VERB = regex.compile(
    r"(?:^|(?<=[.,;:] |\b(?:but|so|because|when|if|think) ))"
    r"(I(?= am| will| would| have been)|[Ww]e(?= are| will| have been)|[Tt]hey(?= are| will| have been)"
    r"|[Yy]ou(?= are| will)|(?:[Ii]t|[Tt]hat|[Tt]here|[Hh]e|[Ss]he)(?= is)) (am|will|would|have|are|is)(?= \w)"
)
_ALSO_PARTICIPLES = frozenset("come become run put cut set read hit let hurt quit shut split spread bet cost".split())
_SHORT = {verb: ending for ending, verb in CONTRACTED_ENDINGS.items()} | {"would": "'d", "is": "'s"}


def expand(sentence: str) -> str:
    return _CONTRACTED.sub(_expanded, sentence)


def expansions(sentence: str) -> Iterator[Edit]:
    """Each contraction on its own. One that cannot safely be written out is its own replacement."""
    return (Edit(*found.span(), _expanded(found), "normalised") for found in _CONTRACTED.finditer(sentence))


def contract(sentence: str) -> str:
    short = {"cannot": "can't", "will not": "won't"}
    sentence = _LONG_NEGATIVE.sub(lambda found: short.get(found[0]) or f"{found[1] or found[2]}n't", sentence)
    return _LONG_VERB.sub(lambda found: found[1] + _SHORT[found[2]], sentence)


def count_contractions(text: str) -> int:
    return len(_CONTRACTED.findall(text.replace("’", "'")))


def _expanded(found: regex.Match[str]) -> str:
    after = found["next"].lower()
    if found["subject"] in ("IT", "WHO"):
        return found[0]
    if found["verb"]:
        # "Didn't you?" cannot become "Did not you?".
        is_inverted = found.start() == 0 and after in DETERMINERS | SUBJECT_PRONOUNS and found[0] != "Don't"
        is_inverted |= after in SUBJECT_PRONOUNS - {"it"}
        is_idiom = (found[0].lower(), after) == ("can't", "wait")
        if is_inverted or is_idiom or "?" in found.string[found.end() :]:
            return found[0]
        long = _NEGATIVE.get(found[0].lower(), f"{found['verb']} not")
        return found[0][0] + long[1:]
    verb = CONTRACTED_ENDINGS.get(found["ending"].lower()) or _ambiguous(found["ending"].lower(), after)
    if found[0].lower() == "it's" and _may_mean_its(found, after):
        return found[0]
    is_clear = verb and not (found["subject"].lower() in ("what", "who") and after in SUBJECT_PRONOUNS - {"it"})
    return f"{found['subject']} {verb}" if is_clear else found[0]


def _may_mean_its(found: regex.Match[str], after: str) -> bool:
    """Writing a misspelt "its" out as "it is" would make nonsense."""
    before = words(found.string[: found.start()][-20:])[-1:]
    return (
        bool(set(before) & (PREPOSITIONS - SUBORDINATORS - {"like"}))
        or after in ("own", "past")
        or (usual_tag(after) in ("NN", "NNS") and after not in ("time", "fun", "something", "nothing", "kind", "sort"))
    )


def _ambiguous(ending: str, after: str) -> str | None:
    """'s is "is" or "has", and 'd is "would" or "had". The next word does not always tell."""
    tag = usual_tag(after)
    if after in ("been", "got", "gotten", "had", "better") and (ending, after) != ("'s", "better"):
        return "has" if ending == "'s" else "had"
    if tag in ("VBN", "VBD") or after in _ALSO_PARTICIPLES:
        return None
    if ending == "'s":
        return "is" if tag else None
    return "would" if tag in ("VB", "VBP") or after in ("like", "love", "rather") else None
