"""The one finder of what can identify a writer however it is worded: names, dates, numbers, and what they disclose."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from stylomask.details.addresses import find_addresses
from stylomask.details.amounts import find_amounts
from stylomask.details.contacts import find_contacts
from stylomask.details.dates import find_exact_dates, find_loose_dates
from stylomask.details.disclosures import find_disclosures
from stylomask.details.entities import entities_of, namesakes
from stylomask.details.labels import PLACEHOLDER
from stylomask.details.names import find_names
from stylomask.details.numbers import find_codes, find_long_numbers
from stylomask.details.ownership import own_keys, own_things, surnames
from stylomask.details.plain import CITATION, as_prose, plainly_typed, without
from stylomask.details.tagged import TaggedText, has_read
from stylomask.details.topics import AGE, HANDLE, KINDS, NAME, NAMES, WHY, WHY_YOURS, Found
from stylomask.models.catalogue import FINDER
from stylomask.models.loading import load_taggers
from stylomask.text.draft import Draft

WITHOUT_MODEL = (
    "Rules alone looked for details, so most of what you say about yourself was missed, and so were names in lower "
    'case. Get the model with "stylomask models pull finder".'
)
_BY_SHAPE = (find_codes, find_exact_dates, find_amounts, find_addresses, find_long_numbers, find_loose_dates)
"""The surest come first, and what one takes the next does not see."""
_ORDER = {topic: at for at, topic in enumerate(WHY)}
_OWN_MARK = "It is a mark of your own, and no part of the message."


@dataclass(frozen=True)
class Identifier:
    """A span of the original that says something about who wrote it, or about someone else.

    `topic` is the same as `kind`, except that it tells the things that writers say of themselves apart: see
    `topics.DISCLOSURES`. All mentions of one person or thing have the same `entity`.
    """

    kind: str
    start: int
    end: int
    text: str = field(repr=False)
    topic: str = ""
    why: str = ""
    points_to_writer: bool = False
    entity: str = field(default="", repr=False)


def find_identifiers(
    draft: Draft, *, models: bool = True, name_model: str | None = None, wait: bool = True
) -> list[Identifier]:
    """Every detail that a reader can see, in order. With `models` it uses those that are on this computer.

    Without `wait`, rules alone read the paragraphs that the models have not read before. What a writer says of
    themselves can hold names, dates and the like, which are listed too, after it. No other spans overlap.
    """
    typed = plainly_typed(draft.scrubbed.text)
    prose = as_prose(typed, draft.document.format)
    taggings = [TaggedText.of(prose, tagger, wait=wait) for tagger in (load_taggers(name_model) if models else ())]
    things = _things(draft, typed, prose, taggings)
    said = find_disclosures(prose, taggings[0] if taggings and FINDER.installed else TaggedText())
    disclosures = _apart((_around(one, things) for one in said), len(prose))
    ages = [one for one in disclosures if one.topic == AGE]
    things = [one for one in things if one.topic != AGE or not _touching(one, ages)]
    own = set(own_things(prose, things, disclosures))
    names = [prose[one.start : one.end] for one in own if one.topic == NAME]
    keys = own_keys(typed, prose, disclosures, names)
    writers = surnames(typed[key.start : key.end] for key in keys)
    own.update(one for one in things if one.topic == NAME and surnames([prose[one.start : one.end]]) & writers)
    told = [*disclosures, *(key for key in keys if not _touching(key, disclosures))]
    return list(_described(draft, prose, [*told, *things], {*told, *own}))


def is_read(draft: Draft, *, wait: bool = False) -> bool:
    """Whether the model has nothing left to read in a draft. With `wait` it reads the rest first."""
    prose = as_prose(plainly_typed(draft.scrubbed.text), draft.document.format)
    return all(has_read(tagger, prose, wait=wait) for tagger in load_taggers())


def finder_signature(name_model: str | None = None) -> str:
    return "+".join(tagger.signature for tagger in load_taggers(name_model)) or "rules"


def finder_warnings() -> tuple[str, ...]:
    return () if FINDER.installed else (WITHOUT_MODEL,)


def ranked(identifiers: Iterable[Identifier]) -> list[Identifier]:
    """What points to the writer comes before what names other people, and what narrows a search down most first."""
    return sorted(identifiers, key=lambda one: (not one.points_to_writer, _ORDER.get(one.topic, -1), one.start))


def find_hidden(draft: Draft) -> list[Identifier]:
    """What a reader cannot see, and a rewrite removes. Each is spelt out as code points, and a run counts once."""
    runs: list[Found] = []
    for edit in draft.scrubbed.edits:
        joins = runs and runs[-1].topic == edit.reason and runs[-1].end == edit.start
        runs.append(Found(edit.reason, runs.pop().start if joins else edit.start, edit.end))
    return [_mark(run, _spelt(draft.document.text[run.start : run.end])) for run in runs]


def find_removed(draft: Draft) -> Iterator[Identifier]:
    """The writer's own marks that the draft was read without."""
    for mark in draft.removed:
        yield _mark(Found(mark.reason, mark.start, mark.end), draft.document.text[mark.start : mark.end])


def _mark(found: Found, text: str) -> Identifier:
    return Identifier(*found, text, found.topic, WHY.get(found.topic, _OWN_MARK), True, text)


def _things(draft: Draft, typed: str, prose: str, taggings: Sequence[TaggedText]) -> list[Found]:
    """Everything but disclosures, in order. A placeholder such as [NAME1] is none."""
    cited = [Found("", *found.span()) for found in CITATION.finditer(typed)]
    contacts = (one for one in find_contacts(typed) if one.topic != HANDLE or not _touching(one, cited))
    found = _apart(contacts, len(typed))
    rest = without(prose, found)
    for find in _BY_SHAPE:
        found += (more := _apart(find(rest), len(rest)))
        rest = without(rest, more)
    hidden = [Found("", *one.span()) for one in PLACEHOLDER.finditer(typed)]
    things = _apart([*hidden, *found, *find_names(draft, rest, taggings)], len(rest))
    return [one for one in things if one.topic]


def _described(draft: Draft, prose: str, found: list[Found], own: set[Found]) -> Iterator[Identifier]:
    """What is the writer's in one place is theirs in all."""
    found.sort(key=lambda one: (one.start, -one.end))
    text = draft.scrubbed.text
    spelt = [(one.topic, (prose if one.topic in NAMES else text)[one.start : one.end]) for one in found]
    entities = entities_of(spelt, namesakes(prose, ((one.start, one.end) for one in found if one.topic == NAME)))
    theirs = {entity for one, entity in zip(found, entities, strict=True) if one in own}
    for (topic, start, end), entity in zip(found, entities, strict=True):
        why = WHY_YOURS.get(topic, WHY[topic]) if entity in theirs else WHY[topic]
        span = draft.scrubbed.original_span(start, end)
        yield Identifier(KINDS.get(topic, topic), *span, text[start:end], topic, why, entity in theirs, entity)


def _apart(candidates: Iterable[Found], length: int) -> list[Found]:
    """In order. Where spans overlap, the one that was given first wins."""
    taken, kept = bytearray(length), []
    for one in candidates:
        if not any(taken[one.start : one.end]):
            taken[one.start : one.end] = b"\1" * (one.end - one.start)
            kept.append(one)
    return sorted(kept, key=lambda one: one.start)


def _touching(span: Found, apart: Sequence[Found]) -> Sequence[Found]:
    first = bisect_right(apart, span.start, key=lambda one: one.end)
    return apart[first : bisect_left(apart, span.end, key=lambda one: one.start)]


def _around(disclosure: Found, things: Sequence[Found]) -> Found:
    """Widened, so that it cuts no name or date in two."""
    touched = [disclosure, *_touching(disclosure, things)]
    return Found(disclosure.topic, min(one.start for one in touched), max(one.end for one in touched))


def _spelt(characters: str) -> str:
    return " ".join(f"U+{ord(character):04X}" for character in characters)
