"""Warnings about a draft that hold whichever method rewrites it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import regex

from stylomask.text.draft import Draft
from stylomask.text.hidden import HIDDEN, LOOK_ALIKE, SPACE
from stylomask.text.lines import name_lines
from stylomask.text.protect import QUOTATION, kept_spans, patterned_spans
from stylomask.text.words import words

_CLEANED = {
    HIDDEN: "Removed hidden characters, which can mark a copy of a document",
    LOOK_ALIKE: "Replaced look-alike letters, which can mark a copy of a document",
    SPACE: "Replaced unusual spaces and line breaks with plain ones",
}
_SPACED_OUT = regex.compile(r"(?<=(?:\A|\n)[ \t]+|\n(?:[ \t]*\n){2})")


def notices(draft: Draft, keep: Sequence[str]) -> Iterator[str]:
    original, text = draft.document.text, draft.scrubbed.text
    for reason, message in _CLEANED.items():
        if places := [edit.start for edit in draft.scrubbed.edits if edit.reason == reason]:
            yield f"{message} ({name_lines(original, places)})."
    if places := [span.start for span in patterned_spans(text) if span.kind == "emoji"]:
        yield f"Emoji were kept ({name_lines(text, places)}). Using them is a habit that can identify you."
    if places := _spaced_out(draft):
        yield (
            f"Indents and extra blank lines were kept ({name_lines(text, places)}). How you set out paragraphs is a "
            "habit that can identify you: remove any that you can."
        )
    if len(words(draft.own_words())) * 2 < len(words(regex.sub(r"\w+://\S+", "link", text))):
        yield "Most of the draft is protected (quotations, code, links or kept terms) and comes back unchanged."
    elif places := [span.start for span in draft.protected if span.kind == QUOTATION]:
        yield f"Quotations were kept to the letter ({name_lines(text, places)}). Reword any that are your own words."
    for number, term in enumerate(keep, 1):
        if not any(kept_spans(text, [term])):
            yield f"Kept term number {number} is not in the draft. Check its spelling."


def _spaced_out(draft: Draft) -> list[int]:
    """Where such paragraphs start. In Markdown and LaTeX an indent is structure, and a reader sees no blank line."""
    if draft.document.format != "text":
        return []
    starts = (next(own).start for _, own in groupby(draft.sentences, key=lambda sentence: sentence.block))
    return [start for start in starts if _SPACED_OUT.match(draft.scrubbed.text, start)]
