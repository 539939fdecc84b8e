"""Matching the content words of two passages, to find what was dropped, added or replaced."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from stylomask.meaning.findings import Difference, difference, quoted
from stylomask.meaning.parsing import Reading
from stylomask.meaning.synonyms import entry_for, synonyms_of
from stylomask.models.vectors import Embedded
from stylomask.text.lexicon import lemma
from stylomask.text.words import DETERMINERS

_RELATED = 0.40  # cosine from which two words are taken to fill the same place
_SEPARATORS = (",", "and", "or")
_SURPLUS = 3  # unmatched words beyond the other text's that rewording alone does not explain
_WRONGDOING = regex.compile(
    r"(?i)\b(?:falsif\w+|falsely|false(?! (?:positive|negative|alarm|start))"
    r"|forge(?:d|ry|ries)|fake[ds]?|faking|fabricated|doctored|rigged|tamper\w*|fraud\w*"
    r"|defraud\w*|lied|liars?|dishonest\w*|deceiv\w+|stole|stolen|steal(?:s|ing)?|thefts?|thief|thieves|robbed|embezzl\w+"
    r"|brib\w+|kickbacks?|corrupt(?:ion|ly)|cheat\w*|plagiari\w+|assault\w*|attacked|harass\w*|bull(?:ied|ying)"
    r"|abus\w+|against the law|illegal\w*|unlawful\w*|murder\w*)\b"
)
_PERHAPS_WRONGDOING = regex.compile(rf"{_WRONGDOING.pattern}|\b(?:lies?|lying|untrue)\b")


@dataclass(frozen=True)
class Matching:
    """Token indices: the words only the original has, those only the rewrite has, and the pairs between."""

    lost: tuple[int, ...] = ()
    gained: tuple[int, ...] = ()
    synonyms: tuple[tuple[int, int], ...] = ()
    related: tuple[tuple[int, int], ...] = ()


def match_words(before: Reading, after: Reading) -> Matching:
    """Match by stem, and then by the table of synonyms."""
    lost, gained = _unmatched(before, after), list(_unmatched(after, before))
    synonyms = {}
    for old in lost:
        fitting = (new for new in gained if _are_synonyms(before, old, after, new))
        if (new := min(fitting, key=lambda new: abs(new - old), default=None)) is not None:
            synonyms[old] = new
            gained.remove(new)
    return Matching(tuple(at for at in lost if at not in synonyms), tuple(gained), tuple(synonyms.items()))


def _are_synonyms(before: Reading, old: int, after: Reading, new: int) -> bool:
    one, other = (
        [token.word for token in reading.tokens[at : at + 1 + (" " in reading.content[at])]]
        for reading, at in ((before, old), (after, new))
    )
    is_name = before.text[before.tokens[old].start].isupper() and not before.tokens[old].opens_sentence
    degrees = {
        reading.tokens[at].tag[2:3]
        for reading, at in ((before, old), (after, new))
        if reading.tokens[at].tag[:2] == "JJ"
    }
    return (
        entry_for(*other) is not None
        and not is_name
        and len(degrees) < 2
        and bool(synonyms_of(*one) & {entry_for(*other), lemma(other[0])})
    )


def _unmatched(one: Reading, other: Reading) -> tuple[int, ...]:
    """A compound may be written as one word or two."""
    present = {*other.content.values(), *(token.word for token in other.tokens), *_compounds(other).values()}
    joined = {at + step for at, word in _compounds(one).items() if word in present for step in (0, 1)}
    missing = {
        stem: at
        for at, stem in reversed(one.content.items())
        if stem not in present and (" " in stem or one.tokens[at].word not in present) and at not in joined
    }
    return tuple(sorted(missing.values()))


def _compounds(reading: Reading) -> dict[int, str]:
    return {at: token.word + reading.tokens[at + 1].word for at, token in enumerate(reading.tokens[:-1])}


def match_meanings(matching: Matching, readings: Sequence[Reading], vectors: Sequence[Embedded]) -> Matching:
    """Pair the unmatched words that are closest in meaning, the closest first."""
    old, new = (
        np.array([embedded.of(*reading.span(at, at + 1)) for at in indices])
        for reading, embedded, indices in zip(readings, vectors, (matching.lost, matching.gained), strict=True)
    )
    cosines = old @ new.T
    replaced = []
    while cosines.max() >= _RELATED:
        row, column = np.unravel_index(cosines.argmax(), cosines.shape)
        replaced.append((matching.lost[row], matching.gained[column]))
        cosines[row, :] = cosines[:, column] = -1
    lost = tuple(at for at in matching.lost if at not in {pair[0] for pair in replaced})
    gained = tuple(at for at in matching.gained if at not in {pair[1] for pair in replaced})
    return Matching(lost, gained, matching.synonyms, tuple(replaced))


def word_differences(before: Reading, after: Reading, matching: Matching) -> Iterator[Difference]:
    surplus = len(matching.lost) - len(matching.gained)
    for first, last in _runs(matching.lost, before):
        message = f"{quoted(before.quote(first, last))} was dropped."
        yield difference("dropped", before.span(first, last), message, certain=surplus >= _SURPLUS)
    for first, last in _runs(matching.gained, after):
        message = f"{quoted(after.quote(first, last))} was added."
        yield difference("added", before.whole, message, certain=-surplus > _SURPLUS)
    for old, new in matching.related:
        message = f"{quoted(before.quote(old, old + 1))} became {quoted(after.quote(new, new + 1))}."
        yield difference("wording", before.span(old, old + 1), message, certain=False)


def softened_charges(before: Reading, after: Reading) -> Iterator[Difference]:
    """To the checker, "altered" is near enough to "falsified". To a report, it is the whole point."""
    charges = {found[0].lower(): found for found in _WRONGDOING.finditer(before.text)}
    made = [found[0].lower() for found in _PERHAPS_WRONGDOING.finditer(after.text)]
    if len(made) < len(charges):
        charge = next(found for word, found in charges.items() if word not in made)
        message = f"{quoted(charge[0])} is an accusation, and the rewrite no longer seems to make it."
        yield difference("wording", charge.span(), message, certain=True)


def dropped_items(before: Reading, after: Reading) -> Iterator[Difference]:
    """One noun gone from a list is too small a change for a model to notice."""
    if _separators(after) >= _separators(before):
        return
    matching = match_words(before, after)
    for first, last in _runs(matching.lost, before) if len(matching.lost) > len(matching.gained) else ():
        earlier = next((one.word for one in reversed(before.tokens[:first]) if one.word not in DETERMINERS), "")
        later = before.tokens[last].word if last < len(before.tokens) else "."
        is_item = later in _SEPARATORS if earlier == "," else earlier in _SEPARATORS and later == "."
        if is_item and before.tokens[last - 1].tag.startswith("NN"):
            message = f"{quoted(before.quote(first, last))} was dropped."
            yield difference("dropped", before.span(first, last), message, certain=True)


def _separators(reading: Reading) -> int:
    return sum(token.word in _SEPARATORS for token in reading.tokens)


def _runs(indices: Sequence[int], reading: Reading) -> list[tuple[int, int]]:
    """Group the words that no other content word separates."""
    runs: list[tuple[int, int]] = []
    for at in indices:
        if runs and not any(between in reading.content for between in range(runs[-1][1], at)):
            runs[-1] = (runs[-1][0], at + 1)
        else:
            runs.append((at, at + 1))
    return runs
