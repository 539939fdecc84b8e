"""A rewrite cut into sentences, each of which the writer can accept, swap or edit on its own."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from stylomask.methods.result import Rewrite
from stylomask.text.draft import Draft
from stylomask.text.edits import Edit, apply_edits

Span = tuple[int, int]


def sentences_of(draft: Draft, rewrite: Rewrite) -> dict[str, Any]:
    """Each sentence's `lead` and `text`, and then `tail`, make up the rewritten text."""
    edges = [0, *(edge for span in _spans(draft, rewrite) for edge in span), len(rewrite.original)]
    shares = _shared_out(rewrite.edits, edges), _shared_out(draft.scrubbed.edits, edges)
    parts = list(zip(edges[:-1], edges[1:], *shares, strict=True))
    gaps = [_applied(rewrite.original, start, end, edits) for start, end, edits, _ in parts[::2]]
    sentences = [{"lead": gap} | _sentence(rewrite, *part) for gap, part in zip(gaps, parts[1::2], strict=False)]
    return {"sentences": sentences, "tail": gaps[-1]}


def _spans(draft: Draft, rewrite: Rewrite) -> list[Span]:
    """Where an edit crosses from one sentence into the next, the two are reviewed as one."""
    parts = [draft.scrubbed.original_span(sentence.start, sentence.end) for sentence in draft.sentences]
    parts += [draft.scrubbed.original_span(block.start, block.end) for block in draft.fixed]
    merged: list[tuple[int, int, bool]] = []
    for start, end, is_part in sorted([(*s, True) for s in parts] + [(e.start, e.end, False) for e in rewrite.edits]):
        if merged and start < merged[-1][1]:
            first, last, was_part = merged.pop()
            start, end, is_part = first, max(last, end), is_part or was_part
        merged.append((start, end, is_part))
    return [(start, end) for start, end, is_part in merged if is_part and start < end]


def _shared_out(edits: Sequence[Edit], edges: Sequence[int]) -> list[list[Edit]]:
    """The edits of each gap and each sentence in turn. An insertion at a sentence's edge belongs to the sentence."""
    shares: list[list[Edit]] = [[] for _ in edges[1:]]
    for edit in edits:
        at = bisect_left(edges, edit.end, lo=1) - 1
        opens_sentence = at % 2 == 0 and edit.start == edges[at + 1] and at + 1 < len(shares)
        shares[at + opens_sentence].append(edit)
    return shares


def _sentence(rewrite: Rewrite, start: int, end: int, edits: list[Edit], cleaning: list[Edit]) -> dict[str, Any]:
    """`original` has no hidden characters, so that going back to it cannot bring one back."""
    versions = [
        [replace(edit, replacement=wording) if edit is varied else edit for edit in edits]
        for varied in edits
        for wording in varied.alternatives
    ]
    text, *others = dict.fromkeys(_applied(rewrite.original, start, end, version) for version in [edits, *versions])
    return {
        "start": start,
        "end": end,
        "original": _applied(rewrite.original, start, end, cleaning),
        "text": text,
        "alternatives": others,
        "left": next((part.reason for part in rewrite.untouched if part.start < end and start < part.end), None),
        "findings": [finding.message for finding in rewrite.findings if start <= finding.start < end],
    }


def _applied(text: str, start: int, end: int, edits: Sequence[Edit]) -> str:
    inside = (edit for edit in edits if edit.start >= start)
    return apply_edits(text[start:end], (replace(e, start=e.start - start, end=e.end - start) for e in inside))
