"""Constructions that say the same in another shape. Like the shifts, they need the screen."""

from collections.abc import Iterator

import regex

from stylomask.methods.clauses import REACHING, count_verbs, is_clause, lower_first
from stylomask.text.lexicon import usual_tag
from stylomask.text.words import AUXILIARIES, last_word, upper_first, words

# Nouns whose "of" names an owner. After "fear" or "picture" it names an object, which a possessive would not.
_OWNED = (
    r"(?:name|title|author|leader|owner|edge|size|cent(?:er|re)|surface|color|purpose|goals?|history|future|role"
    r"|meaning|cost|price|value|quality|nature|structure|population|members|needs|rights|views|importance|success"
    r"|economy|basis|origins?|effects?|results|beginning|focus|theme|tone|plot|lives|actions|words|residents"
    r"|citizens|people)"
)
_OF_OWNER = regex.compile(
    rf"\b(?P<the>[Tt]he) (?P<thing>{_OWNED}) of the (?P<owner>\p{{Ll}}+)(?=[.!?]| (?P<after>\w+))"
)
_OF_NAME = regex.compile(
    rf"^The (?P<thing>(?!name|title|meaning|role){_OWNED}) of (?P<name>(?:\p{{Lu}}\p{{Ll}}+ ?){{1,3}})(?<!s) "
    r"(?P<after>\p{Ll}+)"
)
_CORRELATED = regex.compile(
    r"\b(?P<lead>neither|both) (?P<one>\p{Ll}{3,}) (?P<link>nor|and) (?P<other>\p{Ll}{3,})(?=[.,!])"
)
_LIST = regex.compile(
    r"(?P<before>[\w']+) (?P<one>\p{Ll}{3,}), (?P<other>\p{Ll}{3,})(?=(?:, \p{Ll}+)*,? (?:and|or) \p{Ll}+[.,!])"
)
_AFTERTHOUGHT = regex.compile(
    r"(?P<claim>[^,;:()\"?!.]+), (?P<view>I (?:think|guess|suppose|hope|believe))(?P<stop>[.!])"
)
_ALSO = regex.compile(r"(?P<before>(?:[\w']+ ){1,4})also (?P<after>[\w']+(?: [\w']+){0,5})(?P<stop>[.!])")
_ORDERED = frozenset("respectively former latter first order then".split())


def recasts(sentence: str) -> Iterator[str]:
    for recast in (_possessives, _named_owners, _correlatives, _lists, _afterthoughts, _additions):
        yield from recast(sentence)


def _possessives(sentence: str) -> Iterator[str]:
    for found in _OF_OWNER.finditer(sentence):
        owner, after = found["owner"], found["after"]
        is_whole = not after or after in AUXILIARIES - {"being", "having"} or usual_tag(after) == "VBZ"
        if is_whole and usual_tag(owner) in ("NN", "NNS") and not sentence[: found.start()].endswith(" of "):
            mark = "'" if usual_tag(owner) == "NNS" and owner.endswith("s") else "'s"
            yield f"{sentence[: found.end('the')]} {owner}{mark} {found['thing']}{sentence[found.end() :]}"


def _named_owners(sentence: str) -> Iterator[str]:
    found = _OF_NAME.match(sentence)
    if found and (found["after"] in AUXILIARIES or usual_tag(found["after"]) in ("VBD", "VBZ")):
        yield f"{found['name']}'s {found['thing']}{sentence[found.end('name') :]}"


def _correlatives(sentence: str) -> Iterator[str]:
    for found in _CORRELATED.finditer(sentence) if not _ORDERED & set(words(sentence)) else ():
        if usual_tag(found["one"])[:2] == usual_tag(found["other"])[:2]:
            swapped = f"{found['other']} {found['link']} {found['one']}"
            yield sentence[: found.start("one")] + swapped + sentence[found.end() :]


def _lists(sentence: str) -> Iterator[str]:
    """Turn the first two of a list of single nouns or adjectives round."""
    for found in _LIST.finditer(sentence) if not _ORDERED & set(words(sentence)) else ():
        one, other = (usual_tag(found[name]) for name in ("one", "other"))
        is_alike = {one, other} <= {"NN", "NNS"} or {one, other} <= {"JJ", "VBN"}
        if is_alike and usual_tag(found["before"].lower()).startswith(("VB", "IN")):
            yield f"{sentence[: found.start('one')]}{found['other']}, {found['one']}{sentence[found.end() :]}"


def _afterthoughts(sentence: str) -> Iterator[str]:
    if (found := _AFTERTHOUGHT.fullmatch(sentence)) and _is_simple(found["claim"]):
        yield f"{found['view']} {lower_first(found['claim'])}{found['stop']}"


def _additions(sentence: str) -> Iterator[str]:
    if (found := _ALSO.fullmatch(sentence)) and _is_simple(rest := found["before"] + found["after"]):
        is_at_verb = last_word(found["before"]) in AUXILIARIES or not count_verbs(found["before"])
        if is_at_verb and is_clause(rest) and "not" not in words(rest):
            yield upper_first(f"{rest} as well{found['stop']}")


def _is_simple(text: str) -> bool:
    return count_verbs(text) > 0 and not set(words(text)) & (REACHING | {"and", "but", "so", "or"})
