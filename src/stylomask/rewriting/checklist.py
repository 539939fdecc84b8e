"""What is left for the writer to do before they send a rewrite, the most dangerous first."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Literal

import regex

from stylomask.details import topics
from stylomask.details.concealing.page import THEN_CITATION, is_greeted
from stylomask.details.identifiers import Identifier, ranked
from stylomask.details.labels import DETAIL
from stylomask.habits.echoes import MISSPELLING
from stylomask.rewriting.notices import cautions
from stylomask.text import blocks
from stylomask.text.edits import Untouched
from stylomask.text.protect import QUOTATION
from stylomask.text.sentences import sentence_spans
from stylomask.text.words import words

if TYPE_CHECKING:
    from stylomask.rewriting.result import Rewrite

Kind = Literal[
    "detail", "meaning", "shared wording", "taken out", "other details", "left as written", "note", "verdict"
]
Span = tuple[int, int]

_MOST_DETAILS, _MOST_ADVISED, _FEWEST_WORDS = 8, 3, 5
_FEW_CHARACTERS = 30
_GAP = regex.compile(rf"\[{DETAIL}\d+\]")
_NOBODYS_PROSE = (
    blocks.MARKUP,
    blocks.CODE,
    blocks.MATHS,
    blocks.QUOTED,
    QUOTATION,
    "reference list",
    "mostly protected",
)
_CUT = "Cut the sentence, unless the reader may know who you are."
_ADVICE = {
    topics.ONLY: _CUT,
    topics.CONVERSATION: _CUT,
    topics.CITATION: "Cut it, unless anyone else would cite this work here too.",
}
_OR_BLUR = " To have that done for you, add --details blur."
_VERDICTS = {
    "linkable": ("still ties it to your known writing", "Do not send it yet. Reword more of it by hand."),
    "uncertain": (
        "cannot rule out a link to your known writing",
        "It never clears a rewrite. If it scores over 0.5, reword more of it by hand.",
    ),
}
_READ_IT = "Then read it all as the person you fear would: what you know can give you away in any wording."


@dataclass(frozen=True)
class Mention:
    """Words of the rewritten text, and their span in it. A detail has a `topic`."""

    start: int
    end: int
    text: str = field(repr=False)
    topic: str = ""


@dataclass(frozen=True)
class Step:
    """`message` says what is wrong with the `mentions`, if there are any, and `advice` what to do."""

    kind: Kind
    message: str = field(repr=False)
    advice: str = field(default="", repr=False)
    mentions: tuple[Mention, ...] = ()


def steps_for(rewrite: "Rewrite") -> tuple[Step, ...]:
    text = _Rewritten(rewrite)
    meaning = (
        Step("meaning", one.message, "Put it right.", (text.passage(one.start, one.end),)) for one in rewrite.findings
    )
    own, others = _detail_steps(rewrite, text)
    rest = *_gaps(rewrite), *others, *_left(rewrite, text), *_notes(rewrite)
    return *own, *meaning, *_echoes(rewrite), *rest, _verdict(rewrite)


class _Rewritten:
    """Finding in the rewritten text what stood at a place in the original."""

    def __init__(self, rewrite: "Rewrite") -> None:
        self._edits, self._text = rewrite.edits, rewrite.text
        growth = (len(edit.replacement) - (edit.end - edit.start) for edit in rewrite.edits)
        self._shifts = list(accumulate(growth, initial=0))

    def passage(self, start: int, end: int, topic: str = "") -> Mention:
        """What the span became, with the whole of any edit that reaches into it."""
        first = bisect_right(self._edits, start, key=lambda edit: edit.end)
        last = max(first, bisect_left(self._edits, end, key=lambda edit: edit.start))
        if first < last:
            start, end = min(start, self._edits[first].start), max(end, self._edits[last - 1].end)
        return self._mention(start + self._shifts[first], end + self._shifts[last], topic)

    def detail(self, one: Identifier) -> Mention:
        """Its own words if they survive, and otherwise the sentence that has most of them."""
        passage = self.passage(one.start, one.end, one.topic)
        spelt = r"\s+".join(map(regex.escape, one.text.split()))
        if found := regex.search(rf"(?i)(?<!\w){spelt}(?!\w)", passage.text):
            start, end = passage.start + found.start(), passage.start + found.end()
            cited = THEN_CITATION.match(self._text, end) if one.topic == topics.CITATION else None
            return self._mention(start, cited.end() if cited else end, one.topic)
        sentences = [self._mention(*span, one.topic) for span in _moved(sentence_spans(passage.text), passage.start)]
        return max(sentences, key=lambda its: len({*words(its.text)} & {*words(one.text)}), default=passage)

    def sentence(self, at: int) -> int:
        """The number of the sentence that holds this offset of the rewritten text."""
        return bisect_right(self._sentences, at, key=lambda span: span[1])

    def sentences(self, part: Mention) -> Mention:
        """Widened to whole sentences, where it lacks only a few words of them."""
        spans = self._sentences[self.sentence(part.start) : self.sentence(part.end - 1) + 1] or [(part.start, part.end)]
        start = spans[0][0] if 0 < part.start - spans[0][0] < _FEW_CHARACTERS else part.start
        return self._mention(start, spans[-1][1] if 0 < spans[-1][1] - part.end < _FEW_CHARACTERS else part.end, "")

    @cached_property
    def _sentences(self) -> list[Span]:
        paragraphs = regex.finditer(r"(?:.+\n?)+", self._text)
        return [span for found in paragraphs for span in _moved(sentence_spans(found[0]), found.start())]

    def _mention(self, start: int, end: int, topic: str) -> Mention:
        return Mention(start, end, self._text[start:end], topic)


def _detail_steps(rewrite: "Rewrite", text: _Rewritten) -> tuple[list[Step], list[Step]]:
    """A step for each sentence that points to the writer, and one for all else."""
    by_sentence: dict[int, tuple[Identifier, list[Mention]]] = {}
    greeted = {one.entity for one in rewrite.identifiers if is_greeted(rewrite.original, one.start)}
    others = []
    for one in ranked(rewrite.identifiers):
        mention = text.detail(one)
        if one.points_to_writer:
            by_sentence.setdefault(text.sentence(mention.start), (one, []))[1].append(mention)
        elif one.entity not in greeted:
            others.append(mention)
    others.sort(key=lambda mention: mention.start)
    hint = "" if rewrite.concealed else _OR_BLUR
    own = [_detail_step(first, mentions) for first, mentions in by_sentence.values()]
    if vague := next((step for step in own if step.advice not in _ADVICE.values()), None):
        own[own.index(vague)], hint = Step("detail", vague.message, vague.advice + hint, vague.mentions), ""
    if rest := tuple(mention for step in own[_MOST_DETAILS:] for mention in step.mentions):
        own[_MOST_DETAILS:] = [Step("other details", "These point to you too.", "Make each vaguer, or cut it.", rest)]
    message, advice = "These narrow down who could know this.", "Take out any that the reader does not need." + hint
    return own, [Step("other details", message, advice, _distinct(others))] * bool(others)


def _detail_step(first: Identifier, mentions: Sequence[Mention]) -> Step:
    outermost = (one for one in mentions if not any(_is_inside(one, other) for other in mentions))
    advice = _ADVICE.get(first.topic, "Make it vaguer, or cut it.")
    return Step("detail", first.why, advice, _distinct(sorted(outermost, key=lambda mention: mention.start)))


def _is_inside(one: Mention, other: Mention) -> bool:
    return other.start <= one.start and one.end <= other.end and len(one.text) < len(other.text)


def _distinct(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    firsts: dict[str, Mention] = {}
    for mention in mentions:
        firsts.setdefault(mention.text, mention)
    return tuple(mention for mention in firsts.values() if mention.text)


def _gaps(rewrite: "Rewrite") -> Iterator[Step]:
    """Such a placeholder can stand for a whole sentence, and so for a part of the report."""
    made = {found for edit in rewrite.concealed for found in _GAP.findall(edit.replacement)}
    if gaps := [Mention(*found.span(), found[0]) for found in _GAP.finditer(rewrite.text) if found[0] in made]:
        advice = "Delete each, or put there only what the reader needs and anyone in your place could say."
        yield Step("taken out", "What you said of yourself was taken out here.", advice, _distinct(gaps))


def _echoes(rewrite: "Rewrite") -> Iterator[Step]:
    text = rewrite.text
    for habits, where in ((rewrite.echoes, "known writing has"), (rewrite.shared, "earlier texts have")):
        places = (habit.spans[0] for habit in habits if habit.kind != MISSPELLING and habit.spans)
        if shared := tuple(Mention(place.start, place.end, text[place.start : place.end]) for place in places):
            yield Step("shared wording", f"Your {where} the same wording.", "Cut it, or say it another way.", shared)


def _left(rewrite: "Rewrite", text: _Rewritten) -> Iterator[Step]:
    """Markup, code, a heading or a few words between two edits show no style, so they are not listed."""
    passages = [(part, text.passage(part.start, part.end)) for part in _joined(rewrite.untouched, rewrite.original)]
    passages = [(part, text.sentences(one)) for part, one in passages if len(words(one.text)) >= _FEWEST_WORDS]
    advised = [(part, mention) for part, mention in passages if part.advice][:_MOST_ADVISED]
    for part, mention in advised:
        yield Step("left as written", "This is still in your own words.", part.advice, (mention,))
    if rest := [mention for part, mention in passages if (part, mention) not in advised]:
        count = f"{len(rest)} passages are" if len(rest) > 1 else "This is"
        advice = f"Reword {'them' if len(rest) > 1 else 'it'} by hand."
        yield Step("left as written", f"{count} still in your own words.", advice, tuple(rest))


def _joined(untouched: Sequence[Untouched], original: str) -> list[Untouched]:
    """A sentence with small edits in it comes as several stretches."""
    joined: list[Untouched] = []
    for part in (part for part in untouched if part.reason not in _NOBODYS_PROSE):
        last = joined[-1] if joined else None
        between = original[last.end - 2 : part.start] if last else ""
        if last and last.reason == part.reason and len(between) < 80 and not regex.search(r"[.!?]\W|\n\n", between):
            joined[-1] = Untouched(last.start, part.end, last.reason, last.advice)
        else:
            joined.append(part)
    return joined


def _notes(rewrite: "Rewrite") -> Iterator[Step]:
    """Those on the verdict stand with it. One that counts the draft's lines says so, if the rewrite's differ."""
    of_verdict = rewrite.verdicts.after.warnings if rewrite.verdicts else ()
    has_moved = rewrite.original.count("\n") != rewrite.text.count("\n")
    for warning in dict.fromkeys(cautions(rewrite.warnings)):
        if warning not in of_verdict:
            yield Step("note", regex.sub(r"\b(?=lines? \d)", "the draft's ", warning) if has_moved else warning)


def _verdict(rewrite: "Rewrite") -> Step:
    if not rewrite.verdicts:
        return Step(
            "verdict", "Its style was not tested.", f"To test it, give your known writing with --me. {_READ_IT}"
        )
    after = rewrite.verdicts.after
    said, advice = _VERDICTS[after.verdict]
    subject = [after.subject.message] if after.subject and after.subject.linked else []
    return Step("verdict", f"A test of its style {said}.", " ".join([advice, *subject, _READ_IT]))


def _moved(spans: Iterable[Span], by: int) -> Iterator[Span]:
    return ((start + by, end + by) for start, end in spans)
