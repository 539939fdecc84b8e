"""From Markdown to an outline."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

import regex
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.footnote import footnote_plugin

from stylomask.errors import InputError
from stylomask.text.blocks import FRONT_MATTER, markdown_parser
from stylomask.text.document import Format
from stylomask.text.formats.outline import (
    MARKS,
    Kind,
    Listing,
    Outline,
    Paragraph,
    Part,
    Run,
    Runs,
    Table,
    flattened,
    tidied,
    writable,
)
from stylomask.text.maths import MATHS

_DEEPEST = 30  # two for each list in a list
_TAG = regex.compile(rf"(?i)<(/?)({'|'.join(MARKS)}|em|strong)>")
_MARK_OF = {"em": "i", "strong": "b"}
_COMMENT = regex.compile(r"<!--.*?(?:-->|\Z)", regex.DOTALL)


class MarkdownReader:
    """`left_out` then names what a word processor's file has no place for."""

    def __init__(self, format: Format = "markdown") -> None:
        self.left_out: dict[str, None] = {}
        self._format = format
        self._notes: dict[str, Runs] = {}
        self._cited: dict[str, None] = {}

    def outline(self, text: str) -> Outline:
        if front := FRONT_MATTER.match(text):
            self.left_out["front matter"] = None
        tokens = _parser(self._format).parse(writable(text[front.end() if front else 0 :]))
        if any(token.level >= _DEEPEST - 1 for token in tokens):
            raise InputError("The lists or quotations are nested too deeply for a document. Write a .md file instead.")
        labels = Counter(token.meta["label"] for token in tokens if token.type == "footnote_reference_open")
        self._notes = {label: () for label, count in labels.items() if count == 1}
        parts = list(self._parts(SyntaxTreeNode(tokens).children, "body"))
        parts += [_spelt_note(label, runs) for label, runs in self._notes.items() if label not in self._cited]
        return Outline(parts, {label: self._notes[label] for label in self._cited})

    def inline(self, text: str, notes: Iterable[str] = ()) -> Runs:
        self._notes |= dict.fromkeys(notes, ())
        return self._runs(_parser(self._format).parseInline(text)[0].children or [])

    def _parts(self, nodes: Iterable[SyntaxTreeNode], kind: Kind) -> Iterator[Part]:
        for node in nodes:
            match node.type:
                case "paragraph" | "html_block":
                    runs = self._inside(node) if node.children else self.inline(self._uncommented(node.content))
                    yield from [Paragraph(runs, kind)] * bool(runs)
                case "heading":
                    yield Paragraph(self._inside(node), "heading", int(node.tag[1]))
                case "blockquote":
                    yield from self._parts(node.children, "quote")
                case "bullet_list" | "ordered_list":
                    start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                    yield Listing([list(self._parts(item.children, kind)) for item in node.children], start)
                case "table":
                    rows = (row for section in node.children for row in section.children)
                    yield Table([list(map(self._inside, row.children)) for row in rows])
                case "footnote_reference":
                    yield from self._note(node)
                case "hr":
                    yield Paragraph((), "rule")
                case _:
                    yield Paragraph((Run(node.content.rstrip("\n")),), kind if node.type == "maths" else "code")

    def _note(self, node: SyntaxTreeNode) -> Iterator[Paragraph]:
        """A footnote can hold no footnote, so while one is read no mark is known."""
        label, notes, self._notes = node.meta["label"], self._notes, {}
        runs = flattened(self._parts(node.children, "body"), " ")
        self._notes = notes
        if label in notes:
            notes[label] = runs
        else:
            yield _spelt_note(label, runs)

    def _inside(self, node: SyntaxTreeNode) -> Runs:
        return self._runs(node.children[0].to_tokens()[0].children or [])

    def _runs(self, tokens: Iterable[Token]) -> Runs:
        runs, look = [], Run()
        for token in tokens:
            tag = _TAG.fullmatch(token.content) if token.type == "html_inline" else None
            if token.type in ("link_open", "link_close"):
                look = replace(look, link=writable(str(token.attrs.get("href", ""))))
            elif tag or token.nesting:
                name, closes = (tag[2].lower(), bool(tag[1])) if tag else (token.tag, token.nesting < 0)
                mark = {_MARK_OF.get(name, name)}
                look = replace(look, marks=look.marks - mark if closes else look.marks | mark)
            else:
                runs.append(self._run(token, look))
        return tidied(runs)

    def _run(self, token: Token, look: Run) -> Run:
        text = token.content
        match token.type:
            case "footnote_ref" if token.meta["label"] in self._notes:
                self._cited[token.meta["label"]] = None
                return Run(note=token.meta["label"])
            case "footnote_ref":
                text = f"[^{token.meta['label']}]"
            case "code_inline":
                look = replace(look, marks=look.marks | {"code"})
            case "hardbreak" | "softbreak":
                text = " " if token.type == "softbreak" and self._format == "markdown" else "\n"
            case "html_inline":
                text = "\n" if regex.fullmatch(r"(?i)<br ?/?>", text) else self._uncommented(text)
            case "image":
                self.left_out["pictures, of which the descriptions stay"] = None
        return replace(look, text=writable(text))

    def _uncommented(self, html: str) -> str:
        if _COMMENT.search(html):
            self.left_out["comments"] = None
        return _COMMENT.sub("", html)


def _spelt_note(label: str, runs: Runs) -> Paragraph:
    return Paragraph((Run(f"[^{label}]: "), *runs))


@cache
def _parser(format: Format) -> MarkdownIt:
    parser = markdown_parser(format).enable("strikethrough")
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.options["maxNesting"] = _DEEPEST
    parser.inline.ruler.before("escape", "maths", _maths_rule)
    parser.normalizeLink = parser.normalizeLinkText = str  # type: ignore[method-assign, assignment]
    # In plain text a backslash is itself, and a line such as "[1]: example.org" is no definition.
    return parser if format == "markdown" else parser.disable(["escape", "entity", "reference"])


def _maths_rule(state: StateInline, silent: bool) -> bool:
    """Mathematics keeps its source, in which a star or an underscore is no emphasis."""
    found = MATHS.match(state.src, state.pos, state.posMax)
    if not found or regex.fullmatch(r"\\\[[\w ,.]+\\\]", found[0]):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True
