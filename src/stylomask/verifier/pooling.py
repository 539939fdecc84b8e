"""Judging several texts as one record, as someone would who knows that one pseudonym wrote them all."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import regex

from stylomask.errors import InputError
from stylomask.habits.prose import Prose
from stylomask.habits.recurring import MOST_CHARACTERS, Recurrence, Wording, recurrences
from stylomask.text.document import Document
from stylomask.text.draft import Draft, parse
from stylomask.text.words import BLANK
from stylomask.verifier.inspection import Inspection
from stylomask.verifier.verdict import ErrorRates, Outcome, Scores, SubjectLink

_ONE_LINKED = "Pooled, the texts score low. But one that is linkable alone gives away all that share its name."
_MOST_NAMED = 5


@dataclass(frozen=True)
class Occurrence:
    source: str
    start: int
    end: int


@dataclass(frozen=True)
class Recurring:
    """Something that `texts` of the texts have."""

    kind: str
    message: str = field(repr=False)
    advice: str = field(repr=False)
    texts: int
    places: tuple[Occurrence, ...]


@dataclass(frozen=True)
class Member:
    """One of the texts, judged alone."""

    source: str
    score: float | None
    verdict: Outcome | None


@dataclass(frozen=True)
class Pooled:
    """The verdict is on all the texts as one. Without `me` there is none."""

    score: float | None
    verdict: Outcome | None
    reason: str | None
    error_rates: ErrorRates | None
    recurring: tuple[Recurring, ...]
    texts: tuple[Member, ...]
    warnings: tuple[str, ...]
    signature: str
    scores: Scores | None
    subject: SubjectLink | None

    def to_dict(self) -> dict[str, Any]:
        """The object that `stylomask inspect --together --json` prints."""
        return asdict(self)


def pool(drafts: Sequence[Draft], inspect: Callable[[Draft], Inspection]) -> Pooled:
    """Each draft goes by its document's id."""
    _check(drafts)
    names = [str(draft.document.id) for draft in drafts]
    whole = inspect(_as_one(drafts))
    alone = map(inspect, drafts) if whole.verdict else (Inspection() for _ in drafts)
    members = tuple(Member(name, found.score, found.verdict) for name, found in zip(names, alone, strict=True))
    linked = [member.source for member in members if member.verdict == "linkable" != whole.verdict]
    is_withheld = bool(linked) and whole.verdict == "no-link-found"
    return Pooled(
        whole.score,
        "uncertain" if is_withheld else whole.verdict,
        _ONE_LINKED if is_withheld else whole.reason,
        whole.error_rates,
        tuple(_recurring(found, names) for found in recurrences(list(map(Wording, drafts)))),
        members,
        (*_warnings(drafts, linked), *whole.warnings),
        whole.signature,
        whole.scores,
        whole.subject,
    )


def _check(drafts: Sequence[Draft]) -> None:
    if len(drafts) < 2:
        raise InputError("--together needs two texts or more. Give a folder, or a JSONL or CSV file, of them.")
    if sum(len(draft.document.text) for draft in drafts) > MOST_CHARACTERS:
        raise InputError(f"Together the texts are over the limit of {MOST_CHARACTERS:,} characters. Give fewer.")


def _as_one(drafts: Sequence[Draft]) -> Draft:
    authors = {draft.document.author for draft in drafts}
    text = "\n\n".join(_plain(draft).strip("\n") for draft in drafts)
    return parse(Document(text, author=authors.pop() if len(authors) == 1 else None))


def _plain(draft: Draft) -> str:
    """Markup would be read as prose in a text of another format, so only plain text is taken as it stands."""
    if draft.document.format == "text":
        return draft.document.text
    return regex.sub(r"\n+", "\n\n", Prose.of(draft).text.replace(BLANK, "").replace("\r", " "))


def _warnings(drafts: Sequence[Draft], linked: Sequence[str]) -> Iterator[str]:
    if linked:
        named = ", ".join(linked[:_MOST_NAMED]) + ", ..." * (len(linked) > _MOST_NAMED)
        yield f"Linkable alone: {named}. Rewrite each of these, or leave it out."
    if (count := len({draft.document.author for draft in drafts} - {None})) > 1:
        yield f"The texts have {count} authors or folders, and all were pooled as one writer's."
    for draft in drafts:
        yield from (f"{draft.document.id}: {warning}" for warning in draft.document.warnings)


def _recurring(found: Recurrence, names: Sequence[str]) -> Recurring:
    what = f"You {found.tell.says}" if found.tell else f'The {found.kind} "{found.words}" is'
    places = (Occurrence(names[at], place.start, place.end) for at, some in found.places.items() for place in some)
    return Recurring(
        found.kind,
        f"{what} in {len(found.places)} of the {len(names)} texts.",
        found.tell.advice if found.tell else "Keep it to one text at most.",
        len(found.places),
        tuple(places),
    )
