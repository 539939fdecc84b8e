"""Whether a version is well formed: faults of layout and grammar that rules can see."""

from collections import Counter

import regex

from stylomask.text.draft import MASK, Draft
from stylomask.text.lexicon import is_ordinary, usual_tag
from stylomask.text.protect import MARKUP, QUOTATION
from stylomask.text.sentences import sentence_spans
from stylomask.text.words import SUBJECT_PRONOUNS, words

_SYNTAX = regex.compile(rf'{MASK}|[*_`\[\]<>|#\\~"{{}}=+@]')
# A figure keeps its form, with its unit, so that the writer can check it at a glance.
_FIGURE = regex.compile(r"[$£€]?\d+(?:[.,:]\d+)*\w*(?:%| (?:[kmµμ]|mc)?[glm]\b)?")
_LAST_MASK = regex.compile(rf"[.!?]?{MASK}(?=[\"')]*$)")
_STOP = regex.compile(r"^[.!?]|[.!?]\W*$")
_NOUN = regex.compile(r"(?i)\b(?:an?|the) \w+")  # whatever its usual tag
_OPENER = regex.compile(r"[.!?] (\p{Lu}\p{Ll}+)\b")
_FAULTS = [
    regex.compile(pattern)
    for pattern in (
        r"(?i)\b(\w+) \1\b",
        r"\b[Aa] (?!one|eu|u[a-z][aeiou])[aeiou]|\b[Aa]n [bcdfgj-np-tv-z][a-z]",
        r"(?i)\beach (?:few|couple|several)\b",
        r"(?i)\bnot only\b(?:(?!\b(?:but|also|too|as well)\b)[^.])*\. (?:However|But|Yet)\b",
        r"[.,;:!?]\"?[.,;:]",
        r"[.!?] \p{Ll}",
        r"(?i)\b(?:the|a|an|my|your|our|their|and|but|because)[.;!?]",
        r"^(?:[-+>]|\d+[.)] |[^\w\"(])",
        r"[^\p{Latin}\p{Common}\p{Inherited}]",
    )
]


def lost_figures(passage: str, version: str) -> list[str]:
    return list(Counter(_FIGURE.findall(passage)) - Counter(_FIGURE.findall(version)))


def is_well_formed(draft: Draft, passage: str, version: str) -> bool:
    """Both texts are masked. A fault that the passage already has is not held against the version."""
    before, after = draft.unmask(passage), draft.unmask(version)
    return (
        all(len(fault.findall(after)) <= len(fault.findall(before)) for fault in _FAULTS)
        and _fragments(version) <= _fragments(passage)
        and not _splits_off_a_phrase(passage, version)
        and not _runs_on(passage, version)
        and (passage.count(" - "), version.count(" - ")) != (2, 1)  # an aside that has lost one of its dashes
        and Counter(_FIGURE.findall(passage)) == Counter(_FIGURE.findall(version))
        and _layout(draft, passage) == _layout(draft, version)
    )


def _fragments(text: str) -> int:
    """How many sentences have a participle in -ing and no other verb. The checker often passes these."""
    sentences = (text[start:end] for start, end in sentence_spans(text) if text[end - 1] == ".")
    tags = ({usual_tag(word) for word in words(_NOUN.sub("", sentence))} for sentence in sentences)
    return sum({tag for tag in some if tag.startswith(("VB", "MD"))} == {"VBG"} for some in tags)


def _splits_off_a_phrase(passage: str, version: str) -> bool:
    """Whether a cut leaves a sentence with no word that could be its verb."""

    def verbless(text: str) -> int:
        sentences = (words(text[start:end]) for start, end in sentence_spans(text))
        return sum(len(some) >= 4 and not any(map(_may_be_a_verb, some)) for some in sentences)

    return version.count(". ") > passage.count(". ") and verbless(version) > verbless(passage)


def _may_be_a_verb(word: str) -> bool:
    return usual_tag(word).startswith(("VB", "MD", "NNS")) or "'" in word or word in ("cannot", *SUBJECT_PRONOUNS)


def _runs_on(passage: str, version: str) -> bool:
    """Whether a sentence lost its full stop, while the next one kept its capital."""
    openers = (word for word in _OPENER.findall(passage) if is_ordinary(word))
    return any(len(_inside(word, version)) > len(_inside(word, passage)) for word in openers)


def _inside(word: str, text: str) -> list[str]:
    return regex.findall(rf"[\w,] {word}\b", text)


def _layout(draft: Draft, masked: str) -> object:
    """The masks and what holds them, the characters that Markdown reads, and whether it asks or introduces."""
    marks, quoted = [], set()
    for found in regex.finditer(MASK, masked):
        before, after = masked[: found.start()][-1:], masked[found.end() :][:1]
        kind = draft.behind(found[0])[1]
        marks += [(found[0], before.isalnum(), after.isalnum())] * (kind == MARKUP)
        quoted.update([found[0]] * (kind == QUOTATION and before in ('"', "'")))
    balance = masked.count("(") - masked.count(")")
    # A sentence that ends inside or just before a mask must still end there.
    tail = _LAST_MASK.search(masked)
    ending = tail[0] if tail and _STOP.search(draft.unmask(tail[0])) else masked.endswith(":")
    return Counter(_SYNTAX.findall(masked)), marks, quoted, balance, "?" in masked, ending
