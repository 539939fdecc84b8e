"""Cutting the asides that claim nothing, such as "Frankly,", where known writing or earlier texts have them too."""

from collections.abc import Sequence
from dataclasses import replace

import regex

from stylomask.rewriting.even.normalise import capitalised
from stylomask.rewriting.units import Unit
from stylomask.text.document import Document

_FILLERS = (
    "frankly|honestly|seriously|truthfully|candidly|actually|anyway|anyways|anyhow|to be honest|to be frank"
    "|in all honesty|truth be told|needless to say|mind you|believe me|you see|you know|i mean|well|look|listen"
)
_FILLER = rf"(?:quite )?(?P<filler>{_FILLERS}),"
# Only its place and commas show that one is an aside: "he spoke frankly" and "look, listen and learn" say something.
_ASIDE = regex.compile(
    rf"(?im)(?:^|(?<=[.!?] +)){_FILLER} (?!(?:{_FILLERS})[ ,]|and\b)(?P<next>\w\S*)"
    rf"|(?<=\b(?:is|are|was|were|am)), {_FILLER}(?= \w)"
    rf"|(?<=(?:^|, )(?:and|but)),? {_FILLER}(?= (?:I|he|she|we|they|it|you|there)\b)"
)


def without_fillers(units: Sequence[Unit], elsewhere: Sequence[Document]) -> list[Unit]:
    used = {found["filler"].lower() for document in elsewhere for found in _ASIDE.finditer(document.text)}

    def cut(found: regex.Match[str]) -> str:
        if found["filler"].lower() not in used:
            return found[0]
        return capitalised(found["next"]) if found["next"] else ""

    return [replace(unit, text=_ASIDE.sub(cut, unit.text)) if used and unit.normalised else unit for unit in units]
