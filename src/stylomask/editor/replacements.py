"""What one click can put in place of a habit. The writer chooses, so a replacement is not checked for meaning."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

import regex

from stylomask.editor.mends import MENDS, Mend
from stylomask.habits.echoes import MISSPELLING, SHARED_MISSPELLING
from stylomask.habits.habit import Habit, Place
from stylomask.habits.identifiers import Identifier
from stylomask.habits.usage import OPENER, PHRASE, WORD
from stylomask.methods.contractions import expansions
from stylomask.methods.safe_swaps import SAFE_SWAPS
from stylomask.text.draft import Draft
from stylomask.text.edits import Edit

_MOST = 3
_REACH = 600  # characters after a habit's start that its replacement may take in

Finder = Callable[[str], Iterator[Edit]]
_IN_SENTENCE: dict[str, Finder] = {
    **dict.fromkeys([WORD, OPENER, PHRASE], SAFE_SWAPS.swaps),
    **dict.fromkeys(["short-negative", "short-verb"], expansions),
}


class Replacements:
    def __init__(self, draft: Draft) -> None:
        self._text, self._cleaning = draft.document.text, draft.scrubbed.edits
        self._sentences = [draft.scrubbed.original_span(sentence.start, sentence.end) for sentence in draft.sentences]

    def of_habit(self, habit: Habit, place: Place) -> list[Edit]:
        name = habit.tell or (MISSPELLING if habit.kind == SHARED_MISSPELLING else habit.kind)
        swaps = self._in_sentence(_IN_SENTENCE[name], place) if name in _IN_SENTENCE else ()
        edits = {(edit.start, edit.end, edit.replacement): edit for edit in (*swaps, *self._mended(name, place))}
        touching = (edit for edit in edits.values() if edit.start < place.end and place.start < edit.end)
        return [edit for edit in touching if edit.replacement != self._text[edit.start : edit.end]][:_MOST]

    def of_mark(self, mark: Identifier) -> Edit:
        """What a rewrite would leave of a comment, or of a run of hidden or look-alike characters."""
        first, last = (bisect_left(self._cleaning, at, key=lambda edit: edit.start) for at in (mark.start, mark.end))
        return Edit(mark.start, mark.end, "".join(edit.replacement for edit in self._cleaning[first:last]), mark.kind)

    def _mended(self, name: str, place: Place) -> Iterator[Edit]:
        for pattern, mend in MENDS.get(name, ()):
            found = pattern.finditer(self._text, max(place.start - 1, 0), place.start + _REACH)
            if match := next((match for match in found if match.end() > place.start), None):
                yield Edit(*match.span(), _filled(match, mend), name)

    def _in_sentence(self, finder: Finder, place: Place) -> Iterator[Edit]:
        start, end = self._sentences[bisect_right(self._sentences, place.start, key=lambda span: span[0]) - 1]
        for edit in _found(finder, self._text[start:end]) if end - start <= _REACH else ():
            yield replace(edit, start=start + edit.start, end=start + edit.end)


def _filled(match: regex.Match[str], mend: Mend) -> str:
    return match.expand(mend) if isinstance(mend, str) else mend(match)


@lru_cache(maxsize=512)
def _found(finder: Finder, sentence: str) -> tuple[Edit, ...]:
    """A keystroke changes one sentence, so the others are not searched again."""
    return tuple(dict.fromkeys(finder(sentence.replace("’", "'").replace("\n", " "))))
