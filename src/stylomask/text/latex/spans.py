"""The parts of a LaTeX paragraph that must not change."""

from collections.abc import Sequence

import regex

from stylomask.text.latex.syntax import COMMAND, FORMULA, GROUP, INLINE_VERBATIM
from stylomask.text.protect import MARKUP, QUOTATION, Protected, kept_spans, merged, patterned_spans

# An accent's whole word is kept, and a sign that joins two lines keeps its line end.
_MARKUP = regex.compile(
    rf"{INLINE_VERBATIM}|{FORMULA}|(?<!\p{{L}})\p{{L}}*+(?:\\['\"`^~=.-]\{{?\p{{L}}\}}?\p{{L}}*+)++"
    rf"|{COMMAND}|{GROUP}|\\.|%\n?[ \t]*|(?<=\d)--(?=\d)|''"
    r"|[\\$&#_^~{}`\p{Co}\U000F0000-\U0010FFFF]",
    regex.DOTALL,
)
_QUOTATION = regex.compile(r"``(?:[^`]|`(?!`)){1,3000}?(?:''|\")|`[^`]{1,600}?'(?!\p{L})")
_SPECIAL = regex.compile(r"[%$&#_{}]")


def latex_spans(paragraph: str, keep: Sequence[str]) -> list[Protected]:
    quotations = (Protected(*found.span(), QUOTATION) for found in _QUOTATION.finditer(paragraph))
    markup = (Protected(*found.span(), MARKUP) for found in _MARKUP.finditer(paragraph))
    # Backticks open quotations here, and are no code.
    others = (span for span in patterned_spans(paragraph.replace("`", " ")) if span.kind != MARKUP)
    return merged([*quotations, *markup, *others, *kept_spans(paragraph, keep)])


def escaped(masked: str) -> str:
    """The file's own signs are all masked. One that a rewrite brings, as in "5%", would be taken for an order."""
    return _SPECIAL.sub(r"\\\g<0>", masked)
