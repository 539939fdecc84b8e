"""The look of a span, paragraph or list of an .odt, which is always in a style."""

from functools import cache
from xml.etree.ElementTree import Element

from stylomask.text.formats.tally import kind_of, number

HIDDEN_MARK = "hidden"
_MOST_ANCESTORS = 20


class Styles:
    def __init__(self, content: Element, shared: Element) -> None:
        self._automatic = {_key(style): style for style in content.iterfind("automatic-styles/style")}
        self._styles = {_key(style): style for style in shared.iterfind("styles/style")} | self._automatic
        self._lists = {style.get("name"): style for part in (shared, content) for style in part.iter("list-style")}
        outline = shared.iterfind("styles/outline-style/*")
        self.numbered_levels = {number(level.get("level")) for level in outline if level.get("num-format")}
        self.switches, self.level = cache(self._switches), cache(self._level)

    def names(self, family: str, name: str | None) -> list[str]:
        lineage = [style.get("name", "") for style in self._lineage(family, name)]
        return [found.replace("_20_", " ") for found in lineage or [name or ""]]

    def _switches(self, family: str, name: str | None) -> dict[str, bool]:
        """Of a paragraph's named style only hiding counts: the rest is no emphasis."""
        switches = {"code": True} if family == "text" and kind_of(self.names(family, name)) == "code" else {}
        for style in reversed(self._lineage(family, name)):
            counts = family == "text" or _key(style) in self._automatic
            for properties in style.findall("text-properties"):
                switches |= {mark: on for mark, on in _marks(properties).items() if counts or mark == HIDDEN_MARK}
        return switches

    def _level(self, name: str | None, depth: int) -> tuple[str | None, int]:
        """A list's number format, which is None for bullets, and its first number."""
        for level in self._lists.get(name, ()):
            if level.get("level") == str(depth) and level.tag == "list-level-style-number":
                return level.get("num-format") or None, number(level.get("start-value"), 1)
        return None, 1

    def _lineage(self, family: str, name: str | None) -> list[Element]:
        found: list[Element] = []
        while (family, name) in self._styles and len(found) < _MOST_ANCESTORS:
            found.append(self._styles[family, name])
            name = found[-1].get("parent-style-name")
        return found


def _key(style: Element) -> tuple[str | None, str | None]:
    return style.get("family"), style.get("name")


def _marks(properties: Element) -> dict[str, bool]:
    switches = {}
    for key, value in properties.items():
        match key:
            case "font-weight":
                switches["b"] = value == "bold" or number(value) >= 600
            case "font-style":
                switches["i"] = value != "normal"
            case "text-line-through-style" | "text-underline-style":
                switches["u" if "underline" in key else "s"] = value != "none"
            case "text-position":
                is_low = value.startswith(("sub", "-"))
                switches |= {"sub": is_low, "sup": not is_low and not value.startswith("0")}
            case "display":
                switches[HIDDEN_MARK] = value != "true"
    return switches
