"""What may be said of a rewrite. It is never cleared.

A rewrite takes out the very habits that this test reads, so a low score says less of it than of a draft as written.
No trial of rewrites is large enough to show that clearing one is safe.
"""

from dataclasses import replace
from typing import TypeVar

from stylomask.text.words import ngrams, words
from stylomask.verifier.error_rates import rewritten_error_rates
from stylomask.verifier.inspection import Inspection
from stylomask.verifier.pooling import Pooled
from stylomask.verifier.verdict import Rewriting, Verdict

_Said = TypeVar("_Said", Verdict, Inspection, Pooled)

_LEAST_KEPT: dict[Rewriting, float] = {"by rules": 0.85, "by blend": 0.45, "by a model": 0}
_NEVER_CLEARED = (
    "This test no longer finds your style, but it never clears a rewrite: other tests often still name the writer."
)


def as_rewrite(said: _Said, how: Rewriting = "by a model") -> _Said:
    """With the error rates that were measured on rewrites."""
    rates = said.error_rates and rewritten_error_rates(said.error_rates.genre, how)
    if said.verdict == "no-link-found":
        return replace(said, verdict="uncertain", reason=_NEVER_CLEARED, error_rates=rates)
    return replace(said, error_rates=rates)


def kind_of_rewrite(original: str, rewritten: str) -> Rewriting:
    """Which of the trials it is most like, whatever method made it."""
    kept = kept_share(original, rewritten)
    return next(kind for kind, least in _LEAST_KEPT.items() if kept >= least)


def kept_share(original: str, rewritten: str) -> float:
    """Of the original's runs of three words."""
    before, after = (set(ngrams(words(text), 3)) for text in (original, rewritten))
    return len(before & after) / len(before) if before else 1.0
