"""LaTeX, which is rewritten in place: finding its prose, and the commands and mathematics that stay as they are."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce

import regex

from stylomask.text.blocks import HEADING, MARKUP, PROSE, Block
from stylomask.text.document import MAX_CHARACTERS, Document, Format, name_lines, plain_lines
from stylomask.text.edits import Edit, gaps_between
from stylomask.text.maths import BRACKETED, DISPLAY
from stylomask.text.protect import QUOTATION, Protected, kept_spans, merged, patterned_spans

# A piece of LaTeX that is left open runs to the end, so that nothing is searched twice.
_DEEPEST = 8
GROUP = reduce(lambda inner, _: rf"\{{(?:[^{{}}\\]|\\.|{inner})*+\}}", range(_DEEPEST), "(?!)")
OPTION = r"\[[^\[\]]*+\]"
COMMAND = rf"\\[A-Za-z@]++\*?(?:{OPTION}|\n?{GROUP})*+"
FORMULA = rf"{DISPLAY}|{BRACKETED}|\$(?:[^$\\\n]|\\.|\n(?![ \t]*\n))++\$"
INLINE_VERBATIM = (
    rf"\\(?:verb\*?|lstinline(?:{OPTION})?)(?P<fence>[^A-Za-z\s{{])[^\n]{{0,500}}?(?P=fence)"
    r"|\\(?:url|href|path|lstinline)\{[^{}\n]*\}"
)


def compiled_when_used(pattern: str, flags: int = 0) -> Callable[[], regex.Pattern[str]]:
    """Nested groups are slow to compile, and most drafts are not LaTeX."""
    return cache(lambda: regex.compile(pattern, flags))


def environment(names: str) -> str:
    """A whole environment, with any other of its name inside it."""
    end = r"(?:\\end\{(?P=name)\}|\Z)"
    return rf"\\begin\{{(?P<name>{names})\}}(?>\\begin\{{(?P=name)\}}.*?{end}|.)*?{end}"


# Any other environment may hold code or data, so it is left whole.
_HOLDS_PROSE = (
    r"(?:document|abstract|itemize|enumerate|description|compactitem|compactenum|figure|subfigure|wrapfigure|table"
    r"|center|flushleft|flushright|minipage|multicols|frame|block|letter|appendices|acks|acknowledge?ments?|proof"
    r"|theorem|lemma|proposition|corollary|definition|remark|example|note|claim|thm|sloppypar|spacing)\*?"
)
_HEADINGS = r"part|chapter|(?:sub)*section|(?:sub)?paragraph|title|frametitle"
_BOUNDARY = compiled_when_used(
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
_BODY = compiled_when_used(r"(?m)^[^\n%]*?\K\\begin\{document\}")
_LEADING = compiled_when_used(
    rf"(?:\s|%|(?:{COMMAND})++%?(?=[ \t]*+(?:\n\s*+(?!\p{{Ll}})|\Z))"
    rf"|(?=\\(?:noindent|indent|centering|label|(?:small|med|big)skip|vspace|small|footnotesize)\b){COMMAND})*+",
    regex.DOTALL,
)
_TRAILING = compiled_when_used(rf"[.!?:]\K(?:\s*+\n[ \t]*+{COMMAND}%?)++(?:\Z|(*SKIP)(*FAIL))", regex.DOTALL)
_STRUCTURE = compiled_when_used(r"\\(?:begin|end|label)\{[^{}]*\}(?:\[[!htbpH]+\])?|\\[A-Za-z]+")

# An accent's whole word is kept, and a sign that joins two lines keeps its line end.
_INLINE_MARKUP = compiled_when_used(
    rf"{INLINE_VERBATIM}|{FORMULA}|(?<!\p{{L}})\p{{L}}*+(?:\\['\"`^~=.-]\{{?\p{{L}}\}}?\p{{L}}*+)++"
    rf"|{COMMAND}|{GROUP}|\\.|%\n?[ \t]*|(?<=\d)--(?=\d)|''"
    r"|[\\$&#_^~{}`\p{Co}\U000F0000-\U0010FFFF]",
    regex.DOTALL,
)
_QUOTATION = compiled_when_used(r"``(?:[^`]|`(?!`)){1,3000}?(?:''|\")|`[^`]{1,600}?'(?!\p{L})")
_SPECIAL = compiled_when_used(r"[%$&#_{}]")

COMMENT = "comment"
COMMENTS_WARNING = "Comments can name you"

VERBATIM = environment(r"(?:[vV]erbatim|lstlisting|minted|alltt|filecontents)\*?")
_COMMENT = compiled_when_used(
    rf"^[ \t]*+%(?! ?!TEX (?:TS-)?(?:program|encoding) ?= ?[\w -]+$)[^\n]*\n?"
    rf"|{environment('comment')}"
    rf"|(?:{VERBATIM}|{INLINE_VERBATIM}|\\[^\n]|^%[^\n]*)(*SKIP)(*FAIL)"
    # With no space before it, the sign itself joins two lines.
    r"|(?<![ \t])[ \t]++%[^\n]*|%\K[^\n]+",
    regex.DOTALL | regex.MULTILINE,
)

_EMPHASIS_OR_FOOTNOTE = compiled_when_used(
    rf"(?<![.!?]['\"]*(?=\\footnote))\\(?:footnote|emph|text(?:bf|it|sl|sc)|underline)(?:{OPTION})?({GROUP})",
    regex.DOTALL,
)
_FEW_WORDS = 6


def latex_blocks(text: str) -> list[Block]:
    """The paragraphs and headings in order, and between them whatever else holds words."""
    begun = _BODY().search(text)
    start = begun.start() if begun else len(text) if regex.match(r"\s*\\documentclass", text) else 0
    ended = regex.search(r"(?m)^[ \t]*\\end\{document\}", text, pos=start)
    blocks = list(_prose(text, start, ended.start() if ended else len(text)))
    for start, end in gaps_between([(block.start, block.end) for block in blocks], 0, len(text)):
        if regex.search(r"\p{L}{2}", _STRUCTURE().sub("", text[start:end])):
            blocks.append(Block(*_stripped(text, start, end), MARKUP))
    return sorted(blocks, key=lambda block: block.start)


def latex_spans(paragraph: str, keep: Sequence[str]) -> list[Protected]:
    """The parts of a paragraph that must not change."""
    quotations = (Protected(*found.span(), QUOTATION) for found in _QUOTATION().finditer(paragraph))
    markup = (Protected(*found.span(), MARKUP) for found in _INLINE_MARKUP().finditer(paragraph))
    # Backticks open quotations here, and are no code.
    others = (span for span in patterned_spans(paragraph.replace("`", " ")) if span.kind != MARKUP)
    return merged([*quotations, *markup, *others, *kept_spans(paragraph, keep)])


def escaped(masked: str) -> str:
    """The file's own signs are all masked. One that a rewrite brings, as in "5%", would be taken for an order."""
    return _SPECIAL().sub(r"\\\g<0>", masked)


def comment_edits(text: str) -> Iterator[Edit]:
    """No reader of the paper sees a comment, and one can name its author."""
    return (Edit(*found.span(), "", COMMENT) for found in _COMMENT().finditer(text))


def document_with_warnings(text: str, format: Format) -> Document:
    """They point to a LaTeX draft's comments, and to the wording in it that a rewrite cannot reach."""
    text = plain_lines(text)
    is_read = format == "latex" and len(text) <= MAX_CHARACTERS
    return Document(text, format, warnings=tuple(_warnings(text)) if is_read else ())


def _prose(text: str, start: int, end: int) -> Iterator[Block]:
    for found in _BOUNDARY().finditer(text, start, end):
        yield from _paragraph(text, start, found.start(), PROSE)
        if found["heading"]:
            yield from _paragraph(text, found.start("heading") + 1, found.end("heading") - 1, HEADING)
        elif found["prose"]:
            yield from _prose(text, found.start("prose") + 1, found.end("prose") - 1)
        start = found.end()
    yield from _paragraph(text, start, end, PROSE)


def _paragraph(text: str, start: int, end: int, kind: str) -> Iterator[Block]:
    """Without the commands that stand before or after it, which a rewrite must not move."""
    leading = _LEADING().match(text, start, end)
    start, end = _stripped(text, leading.end() if leading else start, end)
    trailing = _TRAILING().search(text, start, end)
    if start < end:
        yield Block(start, trailing.start() if trailing else end, kind)


def _stripped(text: str, start: int, end: int) -> tuple[int, int]:
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())


def _warnings(text: str) -> Iterator[str]:
    comments = list(comment_edits(text))
    commented = {at for comment in comments for at in range(comment.start, comment.end)}
    arguments = (found for found in _EMPHASIS_OR_FOOTNOTE().finditer(text) if found.start() not in commented)
    if comments:
        yield f"{COMMENTS_WARNING} ({name_lines(text, [edit.start for edit in comments])}). A rewrite removes them."
    if long := [found.start() for found in arguments if len(found[1].split()) > _FEW_WORDS]:
        yield f"Emphasised passages and footnotes inside a sentence keep your wording ({name_lines(text, long)})."
