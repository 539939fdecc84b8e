"""`stylomask inspect`: reading the input, and delivering what was found in each text."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from stylomask.api import with_remarks
from stylomask.attackers.verification.inspection import Inspection
from stylomask.attackers.verification.inspector import Inspector
from stylomask.cli.options import STDIN, failure_of, original_of, read_draft, read_texts
from stylomask.cli.report import show_corpus_report, show_report
from stylomask.cli.terminal import emit, json_line, progress_bar, say, warn, warn_by_text
from stylomask.errors import InputError
from stylomask.habits.writing import Writing
from stylomask.models.loading import load_name_finder
from stylomask.text.corpus import Corpus, is_corpus
from stylomask.text.document import Document
from stylomask.text.draft import Draft, parse_usable

Inspect = Callable[[Draft], Inspection]


@dataclass(frozen=True)
class Job:
    me: Path | None
    others: Path | None
    name_model: str | None
    as_json: bool

    def run(self, source: Path) -> bool:
        """Whether every text was inspected."""
        if source != STDIN and is_corpus(source):
            return self._run_corpus(read_texts(source))
        draft = read_draft(source)
        inspection = self._prepare()(draft)
        if self.as_json:
            emit(json_line(inspection.to_dict() | original_of(draft.document)))
        else:
            show_report(draft.document.text, inspection)
        for warning in inspection.warnings:
            warn(warning)
        return True

    def _prepare(self) -> Inspect:
        inspector = Inspector(Writing.read(self.me), Writing.read(self.others))
        names = load_name_finder(self.name_model) if self.name_model else None
        return lambda draft: with_remarks(inspector.inspect(draft, names), draft.document)

    def _run_corpus(self, corpus: Corpus) -> bool:
        results = _inspected(corpus.documents, self._prepare())
        done = {name: result for name, result in results.items() if isinstance(result, Inspection)}
        if self.as_json:
            rows = zip(corpus.documents, results.values(), strict=True)
            emit("".join(json_line(_row(result) | original_of(d) | {"source": d.id}) for d, result in rows))
        elif done:
            show_corpus_report(done)
        for name in filter(lambda name: name not in done, results):
            say(f"{name}: {results[name]}", "red")
        warn_by_text({name: inspection.warnings for name, inspection in done.items()})
        return len(done) == len(results)


def _inspected(documents: tuple[Document, ...], inspect: Inspect) -> dict[str, Inspection | InputError]:
    """An author's texts are taken together, so that their known writing is read once. The order is then restored."""
    results: dict[str | None, Inspection | InputError] = {}
    with progress_bar("Inspecting") as progress:
        for document in sorted(documents, key=lambda document: document.author or ""):
            try:
                results[document.id] = inspect(parse_usable(document))
            except InputError as error:
                results[document.id] = InputError(failure_of(document, str(error)))
            progress(len(results) / len(documents))
    return {str(document.id): results[document.id] for document in documents}


def _row(result: Inspection | InputError) -> dict[str, object]:
    if isinstance(result, Inspection):
        return result.to_dict()
    return Inspection(warnings=(str(result),)).to_dict() | {"error": str(result)}
