"""A LaTeX file's author, private notes and unprinted text. Each is cut so that what compiled still compiles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from stylomask.text.edits import Edit, apply_edits
from stylomask.text.latex import GROUP, INLINE_VERBATIM, OPTION, VERBATIM, compiled_when_used
from stylomask.text.lexicon import is_ordinary
from stylomask.text.own_marks.cuts import AUTHOR, NOTE, UNPRINTED, apart, cut, is_kept
from stylomask.text.protect import Protected

_DEFINITION = (
    r"\\(?P<verb>(?:new|renew|provide)command|DeclareRobustCommand|[gex]?def)\*?\s*+\{?\\(?P<macro>[A-Za-z@]++)\}?\s*+"
    rf"(?P<takes>(?:{OPTION}|#\d)*+)\s*+(?P<body>{GROUP})"
)
_TOKEN = compiled_when_used(
    rf"{VERBATIM}|{INLINE_VERBATIM}|{_DEFINITION}|\\(?:let\s*\\[A-Za-z@]+\s*=?|newif)\s*\\[A-Za-z@]+"
    r"|\\(?P<command>[A-Za-z@]++)|\\."
    rf"|(?:\bpdfauthor\s*=\s*(?!\s)|/Author\s*(?=\())(?P<value>{GROUP}|\((?:[^()\\]|\\.)*\)|(?:[^,\]{{}}\n]|{GROUP})++)",
    regex.DOTALL,
)
_ARGUMENT = compiled_when_used(rf"\*?(?:\s*+{OPTION})*+\s*+{GROUP}", regex.DOTALL)
_HEAD = compiled_when_used(r"(?r)\\maketitle|\\(?:begin\{(?:document|letter)|end\{frontmatter)\}")
_ENDING = compiled_when_used(r"(?<=(?:^|\n)[ \t]*)\\end\{document\}[ \t]*+\n?+(?=\s*+(?!\\fi\b|\\else\b|\})\S)")
_CONDITIONAL = compiled_when_used(
    r"\\newif\s*\\[A-Za-z@]+|\\(?:(?P<opens>if(?!f\b|thenelse)[A-Za-z@]*+(?!\s*\{)|iffalse|iftrue)"
    r"|(?P<closes>fi)|(?P<turns>else))(?![A-Za-z@])|\\."
)
# Classes ask for the first kind, so it stays, empty. Some refuse an empty one of the second kind.
_EMPTIED = {"author", "institute", "signature", "authorrunning", "shortauthors"}
_DROPPED = {"affiliation", "affil", "address", "email", "ead", "orcid", "authornote", "curraddr", "urladdr"}
_NOTES = {"todo", "fxnote", "fxwarning", "fixme", "pdfcomment"}
_STANDS_OUT = compiled_when_used(r"\\(?:(?:text)?color|colorbox|hl|marginpar|marginnote)\b|\[[^\]]*#\d")
_SIGNED = compiled_when_used(r"(?<![\\\w])(\p{L}{2,})(?: says)?\}*\s*:[^#]{0,30}#\d|#\d\}*\s*-+\s*(\p{L}{2,})")
_HANDED_ON = compiled_when_used(
    rf"\{{\s*\\(?:(?:todo|fxnote|pdfcomment)(?:{OPTION})?|\w*(?:note|comment)(?:\{{\w+\}})?\{{\p{{Lu}}{{2,3}}\}}(?:\{{\w+\}})?)"
    rf"{GROUP}(?:\\xspace|[\s%])*\}}",
    regex.DOTALL,
)
_READS_FILES = compiled_when_used(r"\\(?:input|include|subfile|(?:sub)?import)\b")

Token = regex.Match[str]


def latex_marks(text: str, kept: Sequence[Protected]) -> list[Edit]:
    """Of a text without comments. A macro stays defined for a mark that `kept` spares."""
    definitions: dict[str, list[Token]] = {}
    for token in _TOKEN().finditer(text):
        if token["macro"]:
            definitions.setdefault(token["macro"], []).append(token)
    own_notes = {name for name, some in definitions.items() if name in _NOTES or all(map(_defines_note, some))}
    notes = {name for name in _NOTES | own_notes if all(map(_takes_one, definitions.get(name, ())))}
    marks = apart(list(_uses(text, notes)))
    rest = apply_edits(text, (mark for mark in marks if not is_kept(mark, kept)))
    authors = " ".join(text[mark.start : mark.end] for mark in marks if mark.reason == AUTHOR)
    for name in notes | _EMPTIED | set(regex.findall(r"\\([A-Za-z]+)", authors)):
        marks += _definitions(text, rest, definitions.get(name, ()), is_note=name in notes)
    return apart(marks)


def _takes_one(definition: Token) -> bool:
    """Of two arguments, one may be printed as part of the text."""
    return bool(regex.fullmatch(rf"#1|\[1\]|\[2\]{OPTION}", definition["takes"]))


def _defines_note(definition: Token) -> bool:
    """It prints nothing, makes a to-do, or sets its words off under someone's name. Colour alone marks a revision."""
    body = definition["body"]
    if not body[1:-1].strip() or _HANDED_ON().fullmatch(body):
        return True
    return bool(_STANDS_OUT().search(body)) and _is_signed(definition)


def _is_signed(definition: Token) -> bool:
    found = _SIGNED().search(definition["body"])
    label = (found[1] or found[2]) if found else ""
    if regex.search(r"(?i)todo|fixme", label + definition["macro"]):
        return True
    is_initials = len(label) <= 3 and label.isupper() and label not in ("NB", "RQ", "AC", "AE", "TIP")
    return is_initials or (label.istitle() and not is_ordinary(label))


def _uses(text: str, notes: set[str]) -> Iterator[Edit]:
    head, branches = _HEAD().search(text), _branches(text)
    position = 0
    while token := _TOKEN().search(text, position):
        name, start, position = token["command"], token.start(), token.end()
        in_head = head is not None and start < head.end()
        mark = None
        if token["value"] and token["value"] not in ("{}", "()"):
            mark = Edit(*token.span("value"), "()" if token[0].startswith("/") else "{}", AUTHOR)
        elif name == "iffalse" and start in branches:
            mark = _false_branch(text, token, branches[start])
        elif name == "end" and (ending := _ENDING().match(text, start)):
            mark = Edit(ending.end(), len(text), "", UNPRINTED)
        elif name and (argument := _ARGUMENT().match(text, position)):
            if name in notes:
                mark = _cut(text, start, argument.end(), NOTE)
            elif name == "thanks" or (name in _DROPPED and in_head):
                mark = _cut(text, start, argument.end(), AUTHOR)
            elif name in _EMPTIED and (in_head or not head) and argument[0] != "{}":
                mark = Edit(*argument.span(), "{}", AUTHOR)
        if mark:
            position = mark.end
            yield mark


def _branches(text: str) -> dict[int, Token]:
    """For the start of each conditional, what ends its first branch."""
    ends: dict[int, Token] = {}
    unclosed: list[int] = []
    for found in _CONDITIONAL().finditer(text):
        if found["opens"]:
            unclosed.append(found.start())
        elif unclosed and (found["turns"] or found["closes"]):
            ends.setdefault(unclosed.pop() if found["closes"] else unclosed[-1], found)
    return ends


def _false_branch(text: str, opening: Token, end: Token) -> Edit | None:
    if end["closes"]:
        return _cut(text, opening.start(), end.end(), UNPRINTED)
    return Edit(opening.end(), end.start(), "", UNPRINTED) if text[opening.end() : end.start()].strip() else None


def _cut(text: str, start: int, end: int, kind: str) -> Edit:
    """A line break needs a line to end, and a command must not run into the letters or bracket after the cut."""
    edit = cut(text, start, end, kind)
    before, after = text[max(edit.start - 40, 0) : edit.start], text[edit.end : edit.end + 40]
    if regex.match(r"\s*\\(?:\\|newline)", after) and not regex.search(r"[\w.,!?] *\n?\Z(?<!\\\w+\s*)", before):
        return Edit(start, end, r"\mbox{}", kind)
    runs_on = regex.search(r"\\(?:[A-Za-z]+|\\)\s*\Z", before) and regex.match(r"\s*[\[*]", after)
    joins = regex.search(r"\\[A-Za-z]+\Z", before) and after[:1].isalpha()
    return replace(edit, replacement="{}") if runs_on or joins else edit


def _definitions(text: str, rest: str, definitions: Sequence[Token], *, is_note: bool) -> Iterator[Edit]:
    """Those of a macro that only the marks used. It stays defined, and empty, if anything else may call it."""
    for definition in definitions:
        name, body = definition["macro"], definition["body"]
        is_used = len(regex.findall(rf"\\{name}(?![A-Za-z@])", rest)) > len(definitions) or _READS_FILES().search(rest)
        is_new = len(definitions) == 1 and definition["verb"] != "renewcommand" and name not in _EMPTIED
        if is_new and not is_used and (is_note or not definition["takes"]):
            yield cut(text, *definition.span(), NOTE if is_note else AUTHOR)
        elif body != "{}" and (is_note or (name in _EMPTIED and not definition["takes"])):
            yield Edit(*definition.span("body"), "{}", NOTE if is_note else AUTHOR)
