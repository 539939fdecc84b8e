"""A writer's own sentences, with everything else blanked out so that offsets stay as they were."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from unicodedata import normalize

import regex

from stylomask.text.blocks import PROSE
from stylomask.text.draft import Draft
from stylomask.text.words import BLANK

Span = tuple[int, int]

_TOKEN = regex.compile(rf"\p{{L}}[\p{{L}}\p{{M}}]*(?:['’]\p{{L}}+)*|\d+|\.{{2,}}|-{{2,}}|{BLANK}+|\S")


@dataclass(frozen=True)
class Prose:
    """In `text`, a line feed stands between paragraphs, and a carriage return where a line was merely wrapped.

    `breaks` has the offset of the white space between each two paragraphs, and that space as it was typed.
    """

    text: str = field(repr=False)
    sentences: tuple[Span, ...] = field(repr=False)
    breaks: tuple[tuple[int, str], ...] = field(repr=False)

    @classmethod
    def of(cls, draft: Draft) -> "Prose":
        """Its offsets are those of the draft's scrubbed text."""
        text = draft.scrubbed.text
        own = ["\n"] * len(text)
        sentences = [sentence for sentence in draft.sentences if sentence.kind == PROSE]
        for before, sentence in zip([None, *sentences], sentences, strict=False):
            start = before.end if before and before.block == sentence.block else sentence.start
            own[start : sentence.end] = text[start : sentence.end].replace("\n", "\r")
        for span in draft.protected:
            if own[span.start] != "\n":
                own[span.start : span.end] = BLANK * (span.end - span.start)
        return cls("".join(own), tuple((sentence.start, sentence.end) for sentence in sentences), _breaks(draft))

    @classmethod
    def joined(cls, parts: Iterable["Prose"]) -> "Prose":
        texts: list[str] = []
        sentences: list[Span] = []
        breaks: list[tuple[int, str]] = []
        offset = 0
        for part in parts:
            texts.append(part.text)
            sentences += [(start + offset, end + offset) for start, end in part.sentences]
            breaks += [(start + offset, space) for start, space in part.breaks]
            offset += len(part.text) + 1
        return cls("\n".join(texts), tuple(sentences), tuple(breaks))

    @cached_property
    def tokens(self) -> list[list[str]]:
        """The words, numbers and marks of each sentence, with straight apostrophes and composed accents."""
        text = self.text.replace("’", "'")
        return [[normalize("NFC", token) for token in _TOKEN.findall(text, *span)] for span in self.sentences]

    @cached_property
    def lengths(self) -> list[int]:
        """The number of words in each sentence."""
        return [sum(token[0].isalnum() for token in tokens) for tokens in self.tokens]

    @cached_property
    def size(self) -> int:
        return sum(self.lengths)

    def span_of(self, sentence: int, first: int, last: int) -> Span:
        """Where these tokens of a sentence stand, the last included."""
        found = self._token_spans[sentence][first : last + 1]
        return found[0][0], found[-1][1]

    @cached_property
    def _token_spans(self) -> list[list[Span]]:
        return [[token.span() for token in _TOKEN.finditer(self.text, *span)] for span in self.sentences]

    def part(self, first: int, last: int) -> "Prose":
        """The sentences from `first` up to `last`."""
        spans = self.sentences[first:last]
        start, end = (spans[0][0], spans[-1][1]) if spans else (0, 0)
        breaks = self.breaks[bisect(self.breaks, (start, "")) : bisect(self.breaks, (end, ""))]
        return Prose(
            self.text[start:end],
            tuple((left - start, right - start) for left, right in spans),
            tuple((at - start, space) for at, space in breaks),
        )

    def pieces(self, size: int) -> Iterator["Prose"]:
        """Runs of sentences of about `size` words each."""
        total = self.size
        count = max(1, round(total / size))
        first = passed = made = 0
        for at, length in enumerate(self.lengths):
            if at > first and made + 1 < count and (passed + length / 2) * count > (made + 1) * total:
                yield self.part(first, at)
                first, made = at, made + 1
            passed += length
        yield self.part(first, len(self.sentences)) if first else self


def _breaks(draft: Draft) -> tuple[tuple[int, str], ...]:
    """Only plain text has any: in other formats the space is structure, or was put there in reading the file."""
    if draft.document.format != "text":
        return ()
    return tuple(
        (before.end, space)
        for before, after in pairwise(draft.sentences)
        if before.block != after.block and before.kind == after.kind == PROSE
        if (space := draft.scrubbed.text[before.end : after.start]).isspace()
    )
