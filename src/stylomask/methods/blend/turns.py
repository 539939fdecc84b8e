"""Whole short sentences turned another way, for those that offer no word to swap. They need the screen."""

from collections.abc import Iterator

import regex

from stylomask.methods.clauses import BACK_POINTERS, REACHING, count_verbs, is_clause, lower_first
from stylomask.text.lexicon import usual_tag
from stylomask.text.words import AUXILIARIES, upper_first, words

_PLAIN = r"[^,;:()\"?!.]+"
_NAME = r"\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?"
_NEGATIVE_QUESTION = regex.compile(
    r"(?P<verb>Is|Are|Was|Were|Do|Does|Did|Has|Have|Should|Would|Could)n't "
    r"(?P<subject>I|you|he|she|it|we|they|there|(?:this|that)(?= (?:a|an|the|what)\b)) (?P<rest>[^,]+\?)"
)
_SPLICE = regex.compile(
    rf"(?P<first>(?:I|He|She|We|They|It|My|Our|This|That) {_PLAIN}), "
    rf"(?P<second>(?:I|he|she|we|they|it) (?P<verb>\p{{Ll}}+) ?{_PLAIN}?[.!])"
)
_OPENER = regex.compile(
    rf"(?P<part>(?:As|While|(?P<participle>\p{{Lu}}\p{{Ll}}+ing)) {_PLAIN}), (?P<main>{_PLAIN})(?P<stop>[.!])"
)
_EQUATION = regex.compile(
    rf"(?P<role>(?:The \p{{Ll}}+ of (?:the )?{_NAME}|(?:My|Our|His|Her|Their) (?:\p{{Ll}}+'s )?(?:favorite \p{{Ll}}+"
    rf"|name))) (?P<verb>is|was) (?P<name>{_NAME})(?P<stop>[.!])"
)
_GERUNDS = {"be": "Being", "have": "Having", "get": "Getting", "see": "Seeing", "know": "Knowing", "hear": "Hearing"}
_DELAYED_SUBJECT = regex.compile(
    rf"It (?P<view>(?:is|was|feels|felt) (?:so |very |really )?(?:good|nice|great|fun|strange|weird|hard|sad)) "
    rf"to (?P<verb>{'|'.join(_GERUNDS)}) (?P<rest>{_PLAIN})(?P<stop>[.!])"
)
_PLAIN_VERBS = {"made": "make", "saw": "see", "found": "find", "heard": "hear", "got": "get", "received": "receive"}
_NO_OBJECT = regex.compile(
    rf"(?P<subject>I|He|She|We|They) (?P<verb>{'|'.join(_PLAIN_VERBS)}) no "
    rf"(?P<rest>(?!one\b|more\b|less\b|such\b|other\b|better\b|longer\b|further\b|fewer\b){_PLAIN}[.!])"
)


def turns(sentence: str) -> Iterator[str]:
    if found := _NEGATIVE_QUESTION.fullmatch(sentence):
        yield f"{found['verb']} {found['subject']} not {found['rest']}"
    if (found := _SPLICE.fullmatch(sentence)) and _is_spliced(found):
        yield f"{found['first']}. {upper_first(found['second'])}"
    if (found := _OPENER.fullmatch(sentence)) and _can_follow(found):
        pause = "," if found["participle"] else ""
        yield f"{upper_first(found['main'])}{pause} {found['part'][0].lower()}{found['part'][1:]}{found['stop']}"
    if found := _EQUATION.fullmatch(sentence):
        yield f"{found['name']} {found['verb']} {lower_first(found['role'])}{found['stop']}"
    if (found := _DELAYED_SUBJECT.fullmatch(sentence)) and not count_verbs(f"the {found['rest']}"):
        yield f"{_GERUNDS[found['verb']]} {found['rest']} {found['view']}{found['stop']}"
    if (found := _NO_OBJECT.fullmatch(sentence)) and not {"and", "but", "or"} & set(words(found["rest"])):
        yield f"{found['subject']} did not {_PLAIN_VERBS[found['verb']]} any {found['rest']}"


def _is_spliced(found: regex.Match[str]) -> bool:
    """Whether two sentences were joined by a comma, and neither reports or depends on the other."""
    first, second = found["first"], found["second"]
    is_verb = found["verb"] in AUXILIARIES or usual_tag(found["verb"]).startswith("VB")
    is_free = not set(words(f"{first} {found['verb']}")) & (REACHING | {"mean", "swear", "and", "but", "so"})
    return is_verb and is_free and is_clause(first) and len(words(second)) > 2


def _can_follow(found: regex.Match[str]) -> bool:
    """At the end, the phrase must still have one verb and one subject to belong to."""
    main, part = words(found["main"]), words(found["part"])
    if found["participle"]:
        is_fit = usual_tag(part[0]) == "VBG" and part[0] not in (
            "speaking",
            "according",
            "being",
            "having",
            "following",
        )
        is_fit &= bool(regex.match(rf"(?:I|he|she|we|they|{_NAME}) ", found["main"]))
        is_fit &= not set(main[1:]) & {"him", "her", "them", "me", "us"}
    else:
        is_fit = bool({"i", "he", "she", "we", "they"} & set(part[1:2])) and not {
            "say",
            "said",
            "know",
            "mentioned",
        } & set(part)
    is_narrow = count_verbs(found["main"]) == 1 and not set(main) & (REACHING | {"not", "never", "no", "and", "but"})
    return is_fit and is_narrow and not set(main) & BACK_POINTERS - set(part)
