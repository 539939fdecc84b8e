"""Synonyms that need no model to confirm their sense, in the form that the sentence calls for."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import permutations
from typing import NamedTuple

import regex

from stylomask.methods.blend.patterns import classes, fits
from stylomask.methods.blend.set_phrases import splits_a_set_phrase
from stylomask.methods.clauses import lower_first
from stylomask.text.edits import Edit
from stylomask.text.inflection import plural, verb_forms
from stylomask.text.words import upper_first

_AFTER_A_HELPER = "(?:BE|has|have|had|having|get|got) (?:(?:ADV|not|also|never|just|already|often|always) )*"
_BEFORE = {
    "VB": "(?:to|MODAL|cannot|not|PRON|do|does|did|NS|who|that|which) (?:(?:ADV|also|often|just|really|never) )?",
    "VBZ": "(?:he|she|it|this|that|which|who|N|NAME|ADV|also|often|and) ",
    "VBD": f"(?<!{_AFTER_A_HELPER})(?:PRON|it|this|that|which|who|NOUN) (?:(?:ADV|also|often|just|never|then) )?",
    "VBN": _AFTER_A_HELPER,
    "VBG": "(?:BE|PREP|,|not|while|when) (?<!of )",
    "nouns": "(?:DET|ADJ|OWNER|PREP|many|some|other|no|any|each|every|such|two|three|VERB|and) ",
    "adjectives": "",
    "adverbs": "",
}
_CLASSES = {"nouns": ("N", "NS"), "adjectives": ("ADJ", "VING", "VED")}
_ARTICLE = regex.compile(r"(?r)(?:\ba|^A)n? $")
_TAKES_AN = regex.compile(r"(?!us|uni|ut)[aeiou]|hono|hones")


class _Entry(NamedTuple):
    old: str
    new: str
    kind: str
    frame: str


def equivalents(sentence: str) -> Iterator[Edit]:
    """Each single synonym that the sentence allows. A capital marks a name, except on the first word."""
    plain = lower_first(sentence)
    for word, name in classes(sentence):
        for entry in _table().get(plain[slice(*word.span())], ()):
            start, end = word.start(), word.start() + len(entry.old)
            if (
                regex.match(rf"{entry.old}(?![\w'-])", plain, pos=start)
                and name in _CLASSES.get(entry.kind, name)
                and fits(sentence, start, end, _BEFORE[entry.kind], entry.frame)
                and not splits_a_set_phrase(sentence, edit := Edit(start, end, entry.new, "synonyms"))
            ):
                yield _with_article(sentence, edit)


def _with_article(sentence: str, edit: Edit) -> Edit:
    start, text = edit.start, edit.replacement
    if article := _ARTICLE.search(sentence, endpos=start):
        start, text = article.start(), f"{'an' if _TAKES_AN.match(text) else 'a'} {text}"
    return Edit(start, edit.end, upper_first(text) if sentence[start].isupper() else text, edit.reason)


@cache
def _table() -> dict[str, list[_Entry]]:
    """By the first word of what is replaced."""
    table = defaultdict(list)
    for kind, groups in tomllib.loads(files(__package__).joinpath("equivalents.toml").read_text("utf-8")).items():
        for group in groups:
            for pair in _pairs(group["entries"]):
                for form, old, new in _forms(kind, *pair):
                    table[old.split()[0]].append(_Entry(old, new, form, group["frame"]))
    return dict(table)


def _pairs(entries: str) -> Iterator[tuple[str, ...]]:
    for entry in regex.split(r"; |\n", entries.strip()):
        old, _, new = entry.partition(" > ")
        yield from ((old, other) for other in new.split(", ")) if new else permutations(old.split(", "), 2)


def _forms(kind: str, old: str, new: str) -> Iterator[tuple[str, str, str]]:
    if kind == "verbs":
        yield from ((tag, form, verb_forms(new)[tag]) for tag, form in verb_forms(old).items())
    else:
        yield kind, old, new
        if kind == "nouns":
            yield kind, plural(old), plural(new)
