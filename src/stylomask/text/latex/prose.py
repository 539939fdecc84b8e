"""Finding the prose of a LaTeX file."""

from collections.abc import Iterator

import regex

from stylomask.text.blocks import HEADING, MARKUP, PROSE, Block
from stylomask.text.latex.syntax import COMMAND, FORMULA, GROUP, INLINE_VERBATIM, OPTION, environment
from stylomask.text.maths import DISPLAY

# Any other environment may hold code or data, so it is left whole.
_HOLDS_PROSE = (
    r"(?:document|abstract|itemize|enumerate|description|compactitem|compactenum|figure|subfigure|wrapfigure|table"
    r"|center|flushleft|flushright|minipage|multicols|frame|block|letter|appendices|acks|acknowledge?ments?|proof"
    r"|theorem|lemma|proposition|corollary|definition|remark|example|note|claim|thm|sloppypar|spacing)\*?"
)
_HEADINGS = r"part|chapter|(?:sub)*section|(?:sub)?paragraph|title|frametitle"
_BOUNDARY = regex.compile(
    rf"(?:{INLINE_VERBATIM})(*SKIP)(*FAIL)"
    # A formula stays in its sentence, which may go on after it.
    rf"|(?:{DISPLAY})\K\s++(?=\p{{Lu}}|\\)|(?:{FORMULA})(*SKIP)(*FAIL)"
    rf"|\\(?:begin|end)\{{{_HOLDS_PROSE}\}}(?:{OPTION}|{GROUP})*+|{environment('[^{}]+')}"
    rf"|\\(?:{_HEADINGS})\*?(?:{OPTION})?(?P<heading>{GROUP})"
    rf"|(?:\\caption|(?<=[.!?]['\"]*)\\footnote)(?:{OPTION})?(?P<prose>{GROUP})"
    rf"|\\(?:item\b(?:<[^<>\n]*>)?|\\\*?|par\b|newline\b)(?:{OPTION})?|\n[ \t]*+\n"
    rf"|(?:{COMMAND}|{GROUP}|\\.)(*SKIP)(*FAIL)",
    regex.DOTALL,
)
_BODY = regex.compile(r"(?m)^[^\n%]*?\K\\begin\{document\}")
_LEADING = regex.compile(
    rf"(?:\s|%|(?:{COMMAND})++%?(?=[ \t]*+(?:\n\s*+(?!\p{{Ll}})|\Z))"
    rf"|(?=\\(?:noindent|indent|centering|label|(?:small|med|big)skip|vspace|small|footnotesize)\b){COMMAND})*+",
    regex.DOTALL,
)
_TRAILING = regex.compile(rf"[.!?:]\K(?:\s*+\n[ \t]*+{COMMAND}%?)++(?:\Z|(*SKIP)(*FAIL))", regex.DOTALL)
_STRUCTURE = regex.compile(r"\\(?:begin|end|label)\{[^{}]*\}(?:\[[!htbpH]+\])?|\\[A-Za-z]+")


def latex_blocks(text: str) -> list[Block]:
    """The paragraphs and headings in order, and between them whatever else holds words."""
    begun = _BODY.search(text)
    start = begun.start() if begun else len(text) if regex.match(r"\s*\\documentclass", text) else 0
    ended = regex.search(r"(?m)^[ \t]*\\end\{document\}", text, pos=start)
    blocks = list(_prose(text, start, ended.start() if ended else len(text)))
    edges = [0, *(edge for block in blocks for edge in (block.start, block.end)), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if regex.search(r"\p{L}{2}", _STRUCTURE.sub("", text[start:end])):
            blocks.append(Block(*_stripped(text, start, end), MARKUP))
    return sorted(blocks, key=lambda block: block.start)


def _prose(text: str, start: int, end: int) -> Iterator[Block]:
    for found in _BOUNDARY.finditer(text, start, end):
        yield from _paragraph(text, start, found.start(), PROSE)
        if found["heading"]:
            yield from _paragraph(text, found.start("heading") + 1, found.end("heading") - 1, HEADING)
        elif found["prose"]:
            yield from _prose(text, found.start("prose") + 1, found.end("prose") - 1)
        start = found.end()
    yield from _paragraph(text, start, end, PROSE)


def _paragraph(text: str, start: int, end: int, kind: str) -> Iterator[Block]:
    """Without the commands that stand before or after it, which a rewrite must not move."""
    leading = _LEADING.match(text, start, end)
    start, end = _stripped(text, leading.end() if leading else start, end)
    trailing = _TRAILING.search(text, start, end)
    if start < end:
        yield Block(start, trailing.start() if trailing else end, kind)


def _stripped(text: str, start: int, end: int) -> tuple[int, int]:
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())
