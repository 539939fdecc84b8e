"""What the verifier says. These types are all that a method's result may know of it."""

from dataclasses import dataclass, field
from typing import Literal

Outcome = Literal["linkable", "uncertain", "no-link-found"]
Rewriting = Literal["by rules", "by blend", "by a model"]


@dataclass(frozen=True)
class ErrorRates:
    """Shares of the drafts in the measured trial that is most like this case.

    `rewritten` says how that trial's drafts were rewritten, if they were. A rewrite is never cleared, so there
    `own_cleared` is the share that would have been, had they passed for drafts as written.
    """

    genre: str
    draft_words: int
    known_words: int
    own_cleared: float
    own_linkable: float
    strangers_linkable: float
    own_drafts: int
    rewritten: Rewriting | None = None


@dataclass(frozen=True)
class Scores:
    """What each way of reading the draft gives. The verdict follows the strongest."""

    typed: float
    wording: float
    rewritten: float


@dataclass(frozen=True)
class SubjectLink:
    """What the draft is about, against the known writing. Both have `subjects` more than once, and `rare_words` too."""

    score: float
    linked: bool
    subjects: tuple[str, ...] = field(repr=False)
    rare_words: tuple[str, ...] = field(repr=False)
    message: str = field(repr=False)


@dataclass(frozen=True)
class Verdict:
    """`score` runs from 0 to 1, and 0.5 is no evidence. `warnings` say what weakens the test."""

    score: float
    verdict: Outcome
    reason: str
    warnings: tuple[str, ...] = ()
    error_rates: ErrorRates | None = None
    scores: Scores | None = None
    subject: SubjectLink | None = None


@dataclass(frozen=True)
class Verdicts:
    before: Verdict
    after: Verdict
