"""British or American spelling. A draft keeps its own: no list is full enough to turn one wholly into the other."""

from dataclasses import dataclass
from functools import cache

import regex

from stylomask.text.spelling import may_be_a_name, regional_spellings
from stylomask.text.words import upper_first

_UNLISTED = dict(
    pair.split("/")
    for pair in """anaemia/anemia anaesthetic/anesthetic fibre/fiber fibres/fibers harbour/harbor honourable/honorable
    jewellery/jewelry neighbourhood/neighborhood neighbourhoods/neighborhoods odour/odor offence/offense
    offences/offenses paediatric/pediatric rumour/rumor rumoured/rumored rumours/rumors theatre/theater
    theatres/theaters travelled/traveled traveller/traveler travellers/travelers travelling/traveling tumour/tumor
    tumours/tumors vapour/vapor vigour/vigor""".split()
)
# Spellings that the other side writes too, perhaps in another sense: they show nothing, and are not changed.
_SHARED = regex.compile(
    r"(?:acknowledg|analog|arti|bias|catalogue|cancell|dialog|do(?:ugh)?nut|(?:re)?focus|judg|lambast|licens|meter"
    r"|miter|rout|sal|specialt|stor[yi]|sulf|(?:over)?writ)\w*|math|program|practices?"
)
_ALSO_NAMES = frozenset(["grey", "gray", "labour", "labor", "honor"])
_IZE = regex.compile(r"iz(?:e|ing|a)")
_WORD = regex.compile(r"(?<![\w/.@])\p{L}\p{Ll}+(?![\w/@]|\.\w)")


@dataclass(frozen=True)
class Variety:
    """`british` is None for a text that shows neither. Some British writers use -ize."""

    british: bool | None
    ize: bool

    @classmethod
    def of(cls, text: str) -> "Variety":
        found = [word[0].lower() for word in _WORD.finditer(text) if not _is_name(word)]
        british = [_to_american()[word] for word in found if word in _to_american()]
        american = [word for word in found if word in _to_british()]
        ise, ize = (sum(bool(_IZE.search(word)) for word in side) for side in (british, american))
        return cls(len(british) >= max(len(american) - ize, 1) if british or american else None, ize > ise)

    def respell(self, text: str) -> str:
        """A text in this variety, but for its names."""
        return text if self.british is None else _WORD.sub(self._respelt, text)

    def _respelt(self, found: regex.Match[str]) -> str:
        word = found[0].lower()
        american = _to_american().get(word, word)
        is_american = not self.british or (self.ize and _IZE.search(american))
        spelt = american if is_american else "towards" if word == "toward" else _to_british().get(word, word)
        if spelt == word or _is_name(found):
            return found[0]
        return spelt if found[0].islower() else upper_first(spelt)


def _is_name(found: regex.Match[str]) -> bool:
    if found[0].islower():
        return False
    before, after = found.string[max(found.start() - 8, 0) : found.start()], found.string[found.end() : found.end() + 3]
    return found[0].lower() in _ALSO_NAMES or may_be_a_name(found[0], before, after)


@cache
def _to_american() -> dict[str, str]:
    return {word: other for word, other in (regional_spellings() | _UNLISTED).items() if not _SHARED.fullmatch(word)}


@cache
def _to_british() -> dict[str, str]:
    return {other: word for word, other in _to_american().items() if not _SHARED.fullmatch(other)}
