"""What is kept count of while a document is read: its size, its footnotes, and what could not be carried."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import regex

from stylomask.errors import InputError
from stylomask.text.formats.outline import Kind, Paragraph, Part, Run, Runs, Table, flattened, text_of, tidied

MAX_CELLS = 100_000
COMMENTS, DELETIONS, HIDDEN = "comments", "tracked deletions", "hidden text"
IMAGES, OBJECTS, CONTENTS = "pictures and drawings", "embedded objects", "tables of contents and indexes"
MARGINS, PROPERTIES = "headers and footers", "the author's name and other properties"
LOCAL_LINKS, HEADING_NUMBERS, SYMBOLS = "targets of links to files", "the numbers of headings", "symbol-font characters"
EQUATIONS = 'equations, each now "[equation]"'
INSERTIONS = "tracked insertions were accepted"
BOXES = "text boxes became paragraphs"
FIELDS = "fields became their text"
MERGED = "merged or nested cells became plain ones"
LETTERS = "lettered and Roman lists became numbered ones"
ENDNOTES = "endnotes became footnotes"

_KINDS: dict[Kind, regex.Pattern[str]] = {
    "quote": regex.compile(r"(?i)(?:intense |block ?)?quot(?:e|ations?)|block text"),
    "code": regex.compile(
        r"(?i)(?:source )?code|source text|verbatim char|html (?:code|preformatted)|preformatted text"
    ),
}
_HEADING = regex.compile(r"(?i)heading ?(\d+)|title")


class Tally:
    def __init__(self, name: str, most_characters: int) -> None:
        self.name = name
        self.left_out: Counter[str] = Counter()
        self.changed: Counter[str] = Counter()
        self.notes: dict[str, Runs] = {}
        self._most_characters = most_characters
        self._characters = self._cells = 0

    def spend(self, characters: int = 0, cells: int = 0) -> None:
        """A few bytes of a file can ask for any amount of either."""
        self._characters += characters
        self._cells += cells
        if self._characters > self._most_characters or self._cells > MAX_CELLS:
            limit = f"{MAX_CELLS:,} table cells" if self._cells > MAX_CELLS else f"{self._most_characters:,} characters"
            raise InputError(f"{self.name} is larger than the limit of {limit}. Split it into parts.")

    def run(self, text: str, look: Run) -> Run:
        self.spend(len(text))
        return Run(
            regex.sub(r"[\x85\u2028\u2029]", "\n", text), look.marks - {"u"} if look.link else look.marks, look.link
        )

    def equation(self) -> Run:
        self.left_out[EQUATIONS] += 1
        return self.run("[equation]", Run())

    def link(self, target: str) -> str:
        """A link to a file is dropped, since a path often holds the name of its owner."""
        if regex.match(r"(?i)(?:https?|ftp|mailto):", target):
            return regex.sub(r"[\s<>\\|]", lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), target)
        self.left_out[LOCAL_LINKS] += bool(target) and not target.startswith("#")
        return ""

    def note(self, parts: Iterable[Part]) -> Run:
        if not (runs := flattened(parts, " ")):
            return Run()
        self.notes[str(len(self.notes) + 1)] = runs
        return Run(note=str(len(self.notes)))

    def paragraph(self, runs: Iterable[Run], styles: Sequence[str], level: int = 0) -> Iterator[Paragraph]:
        """One paragraph, unless it is blank. `styles` names its style and those that it is based on."""
        runs = tuple(runs)
        heading = next(filter(None, map(_HEADING.fullmatch, styles)), None)
        kind = kind_of(styles)
        if not (tidy := tidied(runs)):
            return
        self.spend(sum(len(run.link) for run in tidy))
        if level := level or (int(heading[1] or 1) if heading else 0):
            yield Paragraph(_unemphasised(tidy), "heading", min(level, 6))
        elif kind == "code" and not any(run.note or run.link for run in runs):
            yield Paragraph((Run(text_of(runs).rstrip()),), kind)
        else:
            yield Paragraph(tidy, "quote" if kind == "quote" else "body")

    def cell(self, parts: Iterable[Part]) -> Runs:
        parts = list(parts)
        self.changed[MERGED] += any(isinstance(part, Table) for part in parts)
        return flattened(parts)

    def table(self, rows: Sequence[list[Runs]]) -> Iterator[Table]:
        width = max(map(len, rows), default=0)
        self.spend(cells=sum(width - len(row) for row in rows))
        if any(map(any, rows)):
            yield Table([row + [()] * (width - len(row)) for row in rows])

    def warnings(self) -> Iterator[str]:
        if left_out := "; ".join(+self.left_out):
            yield f"Left out, though the original file still holds them: {left_out}."
        if changed := "; ".join(+self.changed):
            yield f"Changed in form: {changed}."


def kind_of(styles: Iterable[str]) -> Kind:
    return next((kind for style in styles for kind, name in _KINDS.items() if name.fullmatch(style)), "body")


def number(value: str | None, default: int = 0) -> int:
    """An attribute that should be a whole number."""
    return int(value) if value and regex.fullmatch(r"[0-9]{1,18}", value) else default


def _unemphasised(runs: Runs) -> Runs:
    """What is true of a whole heading is its style, and no emphasis."""
    shared = frozenset("biu").intersection(*(run.marks for run in runs if run.text.strip()))
    return tidied(replace(run, text=run.text.replace("\n", " "), marks=run.marks - shared) for run in runs)
