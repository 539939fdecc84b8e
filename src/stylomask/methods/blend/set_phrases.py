"""Words that belong to a set phrase. A synonym spoils the phrase, however well it fits the word alone."""

import regex

from stylomask.text.edits import Edit
from stylomask.text.lexicon import usual_tag
from stylomask.text.words import FUNCTION_WORDS, words

_IDIOM = regex.compile(
    r"\b(?:of sorts|by the way|no way|in a way|all the way|on (?:the|my|our|his|her|their) way|(?:at|go\w*|went) home"
    r"|in (?:any |that |this )?case|(?:in|on) time|at times|in part|as a matter of fact|no matter|for good|no problem"
    r"|make\w* sense|made sense|at the moment|(?:fall\w*|fell) (?:in love|asleep|apart)|you guys|the big deal"
    r"|(?:a|no) big deal|(?:high|middle) school|you know|I mean|let (?:me|us|alone)|look\w* like"
    r"|(?:main|whole|odd) (?:number|street)s?)\b",
    regex.IGNORECASE,
)
_NEIGHBOURS = regex.compile(r"(?r)(\p{L}+)[ -]$"), regex.compile(r"[ -](\p{L}+)")


def splits_a_set_phrase(sentence: str, edit: Edit) -> bool:
    """Whether the edit replaces only part of an idiom, or of a compound noun such as "rest home"."""
    old = words(sentence[edit.start : edit.end])
    before = _NEIGHBOURS[0].search(sentence, endpos=edit.start)
    after = _NEIGHBOURS[1].match(sentence, edit.end)
    return (
        any(_is_partly_in(edit, *idiom.span()) for idiom in _IDIOM.finditer(sentence))
        or bool(before and _is_compound(before[1].lower(), old[0]))
        or bool(after and _is_compound(old[-1], after[1].lower()))
    )


def _is_partly_in(edit: Edit, start: int, end: int) -> bool:
    return edit.start < end and start < edit.end and not (edit.start <= start and end <= edit.end)


def _is_compound(first: str, second: str) -> bool:
    return usual_tag(first) == "NN" and usual_tag(second) in ("NN", "NNS") and not {first, second} & FUNCTION_WORDS
