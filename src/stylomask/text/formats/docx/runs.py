"""The text inside a paragraph of a .docx, as it reads with every tracked change accepted."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

import regex

from stylomask.text.formats import tally
from stylomask.text.formats.docx.styles import HIDDEN_MARK, Styles
from stylomask.text.formats.outline import Run

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_LEFT_OUT = {"del": tally.DELETIONS, "moveFrom": tally.DELETIONS, "object": tally.OBJECTS, "sym": tally.SYMBOLS}
_UNREAD = frozenset(["pPr", "rPr", "sdtPr", "sdtEndPr", "rt", "delText", "delInstrText"])
_HYPERLINK = regex.compile(r'\s*HYPERLINK\s+"?([^"\s\\][^"]*?)(?:"|\s*$)')


@dataclass
class _Field:
    """Until its separator a field is instructions, and after that the text that they gave."""

    instructions: list[str] = field(default_factory=list)
    link: str | None = None


class RunReader:
    """Reads the paragraphs of one part, in order. `boxes` gathers the text boxes that it meets."""

    def __init__(
        self, styles: Styles, links: Mapping[str, str], counts: tally.Tally, note: Callable[[Element], Run]
    ) -> None:
        self.boxes: list[Element] = []
        self._styles, self._links, self._tally, self._note = styles, links, counts, note
        self._fields: list[_Field] = []

    def read(self, element: Element, style: str | None, look: Run) -> Iterator[Run]:
        for child in shown(element):
            if child.tag in _LEFT_OUT:
                self._tally.left_out[_LEFT_OUT[child.tag]] += 1
            elif child.tag == "r":
                yield from self._run(child, style, replace(look, marks=self._styles.marks(child, style)))
            elif child.tag not in _UNREAD:
                yield from self._content(child, style, look)

    def _run(self, run: Element, style: str | None, look: Run) -> Iterator[Run]:
        if HIDDEN_MARK not in look.marks:
            yield from self.read(run, style, look)
            return
        self._tally.left_out[tally.HIDDEN] += any(part.tag not in ("rPr", "commentReference") for part in run)
        for boundary in run.findall("fldChar"):
            self._field_boundary(boundary.get("fldCharType"))

    def _content(self, element: Element, style: str | None, look: Run) -> Iterator[Run]:
        match element.tag:
            case "t":
                yield from self._text((element.text or "").replace("\n", " "), look)
            case tag if tag in _CHARACTERS:
                yield from self._text(_CHARACTERS[tag], look)
            case "fldChar":
                self._field_boundary(element.get("fldCharType"))
            case "instrText" if self._fields:
                self._fields[-1].instructions.append(element.text or "")
            case "footnoteReference" | "endnoteReference":
                yield self._note(element)
            case "oMath":
                yield self._tally.equation()
            case "drawing" | "pict":
                self._drawing(element)
            case _:
                self._tally.changed[tally.INSERTIONS] += element.tag in ("ins", "moveTo")
                yield from self.read(element, style, replace(look, link=self._link(element) or look.link))

    def _text(self, text: str, look: Run) -> Iterator[Run]:
        link = self._fields[-1].link if self._fields else ""
        if link is not None:
            yield self._tally.run(text, replace(look, link=link or look.link))

    def _link(self, element: Element) -> str:
        if element.tag == "fldSimple":
            return self._field_link(element.get("instr", ""))
        target = self._links.get(element.get("id", ""), "") if element.tag == "hyperlink" else ""
        self._tally.spend(len(target))
        return self._tally.link(f"{target}#{element.get('anchor')}" if element.get("anchor") else target)

    def _field_link(self, instructions: str) -> str:
        found = _HYPERLINK.match(instructions[:5000])
        self._tally.changed[tally.FIELDS] += not found
        return self._tally.link(found[1]) if found else ""

    def _field_boundary(self, kind: str | None) -> None:
        if kind == "begin":
            self._fields.append(_Field())
        elif self._fields and kind == "end":
            self._tally.changed[tally.FIELDS] += self._fields.pop().link is None
        elif self._fields and (len(self._fields) == 1 or self._fields[-2].link is not None):
            self._fields[-1].link = self._field_link("".join(self._fields[-1].instructions))

    def _drawing(self, drawing: Element) -> None:
        boxes = list(_boxes(drawing))
        self.boxes += boxes
        self._tally.changed[tally.BOXES] += len(boxes)
        self._tally.left_out[tally.IMAGES] += not boxes or drawing.find(".//pic") is not None


def shown(element: Element) -> list[Element]:
    """An element's children. Of several forms of one thing, only the first."""
    return element[:1] if element.tag == "AlternateContent" else element[:]


def _boxes(element: Element) -> Iterator[Element]:
    for child in shown(element):
        yield from [child] if child.tag == "txbxContent" else _boxes(child)
