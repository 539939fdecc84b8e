"""The text inside a paragraph of an .odt."""

from collections.abc import Callable, Iterable, Iterator
from xml.etree.ElementTree import Element

import regex

from stylomask.text.formats import tally
from stylomask.text.formats.odt.styles import HIDDEN_MARK, Styles
from stylomask.text.formats.outline import Part, Run

SHAPES = frozenset(
    "frame g custom-shape rect ellipse circle line polygon polyline path connector caption control measure".split()
)
_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_LEFT_OUT = {"annotation": tally.COMMENTS, "hidden-text": tally.HIDDEN, "script": tally.OBJECTS}
_UNREAD = frozenset(["number", "ruby-text", "binary-data", "event-listeners"])
_WRAPPERS = frozenset(["span", "a", "meta", "ruby", "ruby-base", "content-control"])
_MOST_SPACES = 80


class RunReader:
    """`boxes` gathers the text boxes that it meets."""

    def __init__(self, styles: Styles, counts: tally.Tally, parts: Callable[[Element], Iterable[Part]]) -> None:
        self.boxes: list[Element] = []
        self._styles, self._tally, self._parts = styles, counts, parts

    def read(self, element: Element, look: Run, family: str = "text") -> Iterator[Run]:
        switches = dict.fromkeys(look.marks, True) | self._styles.switches(family, element.get("style-name"))
        link = self._tally.link(element.get("href", "")) if element.tag == "a" else look.link
        look = Run("", frozenset(mark for mark, is_on in switches.items() if is_on), link)
        yield from self._text(_collapsed(element.text), look)
        for child in element:
            yield from self._content(child, look)
            yield from self._text(_collapsed(child.tail), look)

    def shape(self, shape: Element) -> Iterator[Run]:
        boxes = list(_boxes(shape))
        self.boxes += boxes
        self._tally.changed[tally.BOXES] += len(boxes)
        if shape.find("object") is not None and self._is_equation(shape):
            yield self._tally.equation()
        elif not boxes or shape.findall("image"):
            is_object = shape.findall("object") or shape.findall("object-ole")
            self._tally.left_out[tally.OBJECTS if is_object else tally.IMAGES] += 1

    def _is_equation(self, frame: Element) -> bool:
        return bool(frame.findall("object/math")) or "Formula" in self._styles.names("graphic", frame.get("style-name"))

    def _content(self, element: Element, look: Run) -> Iterator[Run]:
        match element.tag:
            case tag if tag in _LEFT_OUT:
                self._tally.left_out[_LEFT_OUT[tag]] += 1
            case tag if tag in _CHARACTERS:
                yield from self._text(_CHARACTERS[tag], look)
            case "s":
                yield from self._text(" " * min(tally.number(element.get("c"), 1), _MOST_SPACES), look)
            case tag if HIDDEN_MARK in look.marks and (tag == "note" or tag in SHAPES):
                self._tally.left_out[tally.HIDDEN] += 1
            case "note":
                yield from self._note(element)
            case tag if tag in SHAPES:
                yield from self.shape(element)
            case tag if tag not in _UNREAD:
                self._tally.changed[tally.FIELDS] += tag not in _WRAPPERS and bool(element.text)
                yield from self.read(element, look)

    def _note(self, note: Element) -> Iterator[Run]:
        parts = (part for body in note.findall("note-body") for part in self._parts(body))
        self._tally.changed[tally.ENDNOTES] += note.get("note-class") == "endnote"
        yield self._tally.note(parts)

    def _text(self, text: str, look: Run) -> Iterator[Run]:
        if HIDDEN_MARK in look.marks:
            self._tally.left_out[tally.HIDDEN] += bool(text.strip())
        elif text:
            yield self._tally.run(text, look)


def _collapsed(text: str | None) -> str:
    return regex.sub(r"[ \t\n]+", " ", text) if text else ""


def _boxes(shape: Element) -> Iterator[Element]:
    """Whatever in a shape holds paragraphs."""
    if any(child.tag in ("p", "h", "list", "table") and "".join(child.itertext()).strip() for child in shape):
        yield shape
    elif shape.tag != "object":
        yield from (box for child in shape for box in _boxes(child))
