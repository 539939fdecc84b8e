"""Everything that the rules and the tables propose for a sentence."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from stylomask.methods.blend.bold_swaps import BOLD_SWAPS
from stylomask.methods.blend.casual import CASUAL_SWAPS, in_standard_form
from stylomask.methods.blend.constructions import CONSTRUCTIONS
from stylomask.methods.blend.equivalents import equivalents
from stylomask.methods.blend.orders import ORDERS
from stylomask.methods.blend.punctuation import LINKS, PUNCTUATION
from stylomask.methods.blend.recasts import recasts
from stylomask.methods.blend.screen import Source
from stylomask.methods.blend.shifts import shifts
from stylomask.methods.blend.turns import turns
from stylomask.methods.clauses import restructured
from stylomask.methods.safe_swaps import SAFE_SWAPS
from stylomask.text.edits import Edit, apply_edits


class Change(NamedTuple):
    """`text` is the sentence with this edit alone."""

    edit: Edit
    source: Source
    text: str


def structures(sentence: str) -> Iterator[tuple[str, Source]]:
    """The sentence in other shapes. At most one of these is taken, and the small changes are then made to it."""
    yield from ((text, Source.COMBINED) for text in restructured(sentence))
    relinked = (apply_edits(sentence, [edit]) for table in (LINKS, ORDERS) for edit in table.swaps(sentence))
    bolder = chain(in_standard_form(sentence), shifts(sentence), recasts(sentence), turns(sentence), relinked)
    yield from ((text, Source.RULE) for text in bolder)


def small_changes(sentence: str) -> list[Change]:
    """Where two sources propose the same, the one that needs less checking stands."""
    found: dict[str, Change] = {}
    for edits, source in (
        (SAFE_SWAPS.swaps(sentence), Source.COMBINED),
        *((table.swaps(sentence), Source.RULE) for table in (CASUAL_SWAPS, BOLD_SWAPS, *CONSTRUCTIONS, PUNCTUATION)),
        (equivalents(sentence), Source.EQUIVALENT),
    ):
        for edit in edits:
            text = apply_edits(sentence, [edit])
            found.setdefault(text, Change(edit, source, text))
    return list(found.values())
