"""How many details the finder finds, by rules alone and with its model.

python benchmarks/details.py drafts [FILE]           what writers disclose, in model-labelled drafts
python benchmarks/details.py spans FILE [--tuning]   names and numbers, in Presidio's synthetic sentences
python benchmarks/details.py cases FILE              the same in court cases: the Text Anonymization Benchmark's JSON
python benchmarks/details.py blurred [FILE]          the drafts after --details blur, for a reader to guess from
python benchmarks/details.py speed                   the editor's alerts, on 1,000 words

With --presidio, that runs beside them. It needs presidio-analyzer and spaCy's en_core_web_lg, and it tries to download
a list of domain suffixes.
"""

import argparse
import json
import re
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

from editor import texts
from machine import describe_machine

import stylomask
from stylomask.details.identifiers import Identifier, find_identifiers
from stylomask.details.topics import AGE, DISCLOSURES, Found
from stylomask.text.document import Document, guess_format
from stylomask.text.draft import parse
from stylomask.text.edits import CUT, Edit, apply_edits

DRAFTS = Path(__file__).with_name("disclosures.jsonl")
TEMPLATE_WORDS, KEYSTROKES = 4, 15

Case = tuple[str, list[Found]]
Finder = Callable[[str], Sequence[Identifier | Found]]


def rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def finders(*, presidio: bool) -> Iterator[tuple[str, Finder]]:
    for name, models in (("Rules alone", False), ("With the model", True)):
        yield name, lambda text, m=models: find_identifiers(parse(Document(text, guess_format(text))), models=m)
    if presidio:
        analyse = import_module("presidio_analyzer").AnalyzerEngine().analyze
        yield "Presidio", lambda text: [Found(one.entity_type, one.start, one.end) for one in analyse(text, "en")]


def touches(one: Identifier | Found, others: Iterable[Identifier | Found]) -> bool:
    return any(one.start < other.end and other.start < one.end for other in others)


def covered(text: str, span: Found, found: Iterable[Identifier | Found]) -> float:
    """The share of the span's letters and digits that lie in some finding."""
    places = {at for at in range(span.start, span.end) if text[at].isalnum()}
    return len(places & {at for one in found for at in range(one.start, one.end)}) / max(len(places), 1)


def synthetic(path: Path, *, tuning: bool) -> Iterator[Case]:
    """Sentences of one template are alike, so the halves are split by a template's first words."""
    for row in rows(path):
        spans = sorted((Found(span["kind"], span["start"], span["end"]) for span in row["spans"]), key=lambda s: -s[1])
        template = row["text"]
        for span in spans:
            template = f"{template[: span.start]} {template[span.end :]}"
        wording = " ".join(re.findall("[a-z]+", template.lower())[:TEMPLATE_WORDS])
        if (zlib.crc32(wording.encode()) % 2 == 0) == tuning:
            yield row["text"], spans


def court_cases(path: Path) -> Iterator[Case]:
    """What the first annotator of each would mask, as DIRECT or QUASI."""
    for case in json.loads(path.read_bytes()):
        mentions = next(iter(case["annotations"].values()))["entity_mentions"]
        spans = (Found(one["identifier_type"], one["start_offset"], one["end_offset"]) for one in mentions)
        yield case["text"], [span for span in spans if span.topic != "NO_MASK"]


def score_spans(cases: Sequence[Case], name: str, find: Finder) -> None:
    """Only names, numbers and ages count, since the set does not mark what writers say of themselves."""
    wanted, whole, findings = Counter(), Counter(), Counter()
    for text, spans in cases:
        found = [one for one in find(text) if one.topic == AGE or one.topic not in DISCLOSURES]
        wanted.update(span.topic for span in spans)
        whole.update(span.topic for span in spans if covered(text, span, found) == 1)
        findings.update(touches(one, spans) for one in found)
    recall, precision = whole.total() / wanted.total(), findings[True] / findings.total()
    print(f"{name}: {recall:.1%} of {wanted.total()} spans found whole; {precision:.1%} of findings touch a span")
    print("  " + ", ".join(f"{kind} {whole[kind]}/{count}" for kind, count in wanted.most_common()))


def score_drafts(path: Path, name: str, find: Finder) -> None:
    wanted, touched, counts = Counter(), Counter(), Counter()
    for row in rows(path):
        text, everything = row["text"], find(row["text"])
        spans = [Found(one["kind"], at := text.index(one["text"]), at + len(one["text"])) for one in row["disclosures"]]
        found = [one for one in everything if one.topic in DISCLOSURES]
        wanted.update(span.topic for span in spans)
        touched.update(span.topic for span in spans if touches(span, found))
        counts.update(
            words=len(text.split()),
            half=sum(covered(text, span, found) >= 0.5 for span in spans),
            false=sum(not touches(one, spans) for one in found),
            others=sum(not touches(one, spans) for one in everything if one not in found),
        )
    total, per_200 = wanted.total(), 200 / counts["words"]
    print(f"{name}: {touched.total() / total:.1%} of {total} found, {counts['half'] / total:.1%} by half or more")
    print(f"  In 200 of {counts['words']:,} words: {counts['false'] * per_200:.2f} false disclosures", end=", ")
    print(f"and {counts['others'] * per_200:.2f} names, dates and numbers, which have no labels")
    print("  " + ", ".join(f"{kind} {touched[kind]}/{count}" for kind, count in wanted.most_common()))


def without_listed(result: stylomask.Rewrite) -> str:
    """As if the writer had cut every sentence that "Before you send" names as a detail."""
    listed = [mention for step in result.before_you_send if step.kind == "detail" for mention in step.mentions]
    cuts = (one for one in parse(Document(result.text)).sentences if touches(one, listed))
    return apply_edits(result.text, [Edit(one.start, one.end, "", CUT) for one in cuts])


def time_alerts() -> None:
    """In processor time, so that other programs do not count. Each keystroke gives a text that is new."""
    from stylomask.editor.routes.drafts import Inspected, inspect
    from stylomask.editor.session import Session
    from stylomask.habits.writing import Writing

    def seconds(text: str, *, quick: bool) -> float:
        start = time.process_time()
        inspect(Inspected(text=text, quick=quick), session)
        return time.process_time() - start

    (draft, known), session = texts(), Session()
    session.known.add("known", Writing((Document(known),)))
    session.known.warm_up()
    first = seconds(draft, quick=False)
    typed = [f"{draft} {'x' * count}" for count in range(1, KEYSTROKES + 1)]
    quick, whole = zip(*((seconds(text, quick=True), seconds(text, quick=False)) for text in typed), strict=True)
    print(f"{describe_machine()}\nAlerts {median(quick) * 1000:.0f} ms; the model's follow in {median(whole):.2f} s")
    print(f"The model's first reading of all {len(draft.split()):,} words takes {first:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["drafts", "spans", "cases", "blurred", "speed"])
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument("--tuning", action="store_true", help="the half that the rules were written on")
    parser.add_argument("--presidio", action="store_true")
    given = parser.parse_args()
    if given.what == "speed":
        time_alerts()
    elif given.what == "blurred":
        for row in rows(given.file or DRAFTS):
            result = stylomask.rewrite(row["text"], method="rules", details="blur", seed=0)
            print(json.dumps({"id": row["id"], "text": result.text, "cut": without_listed(result)}))
    elif given.what == "drafts":
        for finder in finders(presidio=given.presidio):
            score_drafts(given.file or DRAFTS, *finder)
    else:
        cases = list(court_cases(given.file) if given.what == "cases" else synthetic(given.file, tuning=given.tuning))
        for finder in finders(presidio=given.presidio):
            score_spans(cases, *finder)
