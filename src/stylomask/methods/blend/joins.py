"""The ways in which two neighbouring sentences can become one."""

from collections.abc import Iterator

import regex

from stylomask.methods.clauses import REACHING, is_clause, lower_first
from stylomask.methods.units import Unit
from stylomask.text.blocks import PROSE
from stylomask.text.sentences import is_abbreviation
from stylomask.text.words import last_word, words

_LONGEST = 48  # words
_WHOLE = regex.compile(r"[^;:?!]+[\p{L}\d)]\.")
# What the second sentence opens with, and what may stand between the two instead.
_LINKS = [
    (regex.compile(opening), links.split("|"))
    for opening, links in (
        (r"(?:However,|But,?|Yet,?) ", ", but |; however, |, yet "),
        (
            r"(?:(?:Therefore|Thus|As a result|Consequently),?|So,?(?= (?:I|we|he|she|they|it)\b)) ",
            ", so |; therefore, ",
        ),
        (r"And ", ", and "),
        (r"Then,? (?=(?:I|we|he|she|they)\b)", ", and then "),
        (r"This (?=(?:means|meant|makes|made|allows|allowed|leads|led|creates|explains|suggests|shows) )", ", which "),
        (r"(?=(?:I|We|He|She|They|It|This|There|These|Their|His|Her|Its|My|Our|The|Each|Many|Most)\b)", ", and |; "),
        (r"(?=(?:For example|For instance|In fact|Instead|Indeed|Rather|In other words|Moreover|Otherwise),)", "; "),
    )
]


def joins(first: Unit, second: Unit) -> Iterator[str]:
    if not _are_joinable(first, second):
        return
    said = set(words(first.text))
    for opening, links in _LINKS:
        if found := opening.match(second.text):
            rest = second.text[found.end() :] if found[0] else lower_first(second.text)
            for link in links:
                # After a comma, the second could fall under the first one's "if" or "said".
                is_free = link.startswith(";") or not said & REACHING
                if is_free and not any(link in unit.text for unit in (first, second)):
                    yield first.text[:-1] + link + rest
            return


def _are_joinable(first: Unit, second: Unit) -> bool:
    return (
        first.sentence.block == second.sentence.block
        and len(words(f"{first.text} {second.text}")) <= _LONGEST
        and all(_is_whole(unit) for unit in (first, second))
        and not is_abbreviation(last_word(first.text))
        and not {"but", "however", "yet"} & set(words(first.text))
    )


def _is_whole(unit: Unit) -> bool:
    is_closed = unit.text.count("(") == unit.text.count(")") and not unit.text.count('"') % 2
    is_plain = not unit.skip and not unit.regrouped and unit.sentence.kind == PROSE
    return is_plain and is_closed and bool(_WHOLE.fullmatch(unit.text)) and is_clause(unit.text)
