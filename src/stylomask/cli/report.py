"""Showing a writer what `inspect` found."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len
from rich.padding import Padding
from rich.segment import Segment, SegmentLines
from rich.table import Table
from rich.text import Text

from stylomask.cli.terminal import harmless, output, say
from stylomask.cli.verdicts import badge, describe_errors, describe_scores, meter, subject_line
from stylomask.details.identifiers import Identifier, ranked
from stylomask.habits.habit import Habit, Place
from stylomask.text.document import name_lines
from stylomask.verifier.inspection import Inspection
from stylomask.verifier.pooling import Member, Pooled, Recurring

_CONTEXT, _LONGEST, _MOST_NAMED = 28, 60, 6


def show_report(text: str, inspection: Inspection) -> None:
    """The verdict comes last, where it stays on the screen."""
    _section("Habits", _habits(text, inspection.habits) if inspection.habits else Text("None stands out."))
    none = Text("None was found. Read it for what is missed, such as facts that few people know.")
    _section("Identifiers", _identifiers(text, inspection.identifiers) if inspection.identifiers else none)
    _section("Verdict", _verdict(inspection))


def show_corpus_report(inspections: Mapping[str, Inspection]) -> None:
    table = Table("Text", "Verdict", "Score", "Habits", "Identifiers", box=None, pad_edge=False)
    table.columns[0].overflow = "fold"
    for name, found in inspections.items():
        verdict = badge(found.verdict) if found.verdict else "none"
        score = "" if found.score is None else f"{found.score:.2f}"
        table.add_row(_line(name), verdict, score, str(len(found.habits)), str(len(found.identifiers)))
    _print_trimmed(table)
    say("Add --json to see each text's habits and identifiers, and each verdict's error rates.")


def show_pooled_report(texts: Mapping[str, str], pooled: Pooled) -> None:
    _section("Recurring", _recurring(texts, pooled.recurring) if pooled.recurring else Text("Nothing stands out."))
    if pooled.verdict:
        _section("Each text alone", _members(pooled.texts))
    _section(f"Verdict on the {len(texts)} texts together", _verdict(pooled))


def _recurring(texts: Mapping[str, str], recurring: Sequence[Recurring]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(justify="right", style="dim")
    grid.add_column(overflow="fold")
    for number, found in enumerate(recurring, 1):
        starts: dict[str, list[int]] = {}
        for place in found.places:
            starts.setdefault(place.source, []).append(place.start)
        named = [f"{name} ({name_lines(texts[name], some)})" for name, some in starts.items()]
        where = ", ".join(named[:_MOST_NAMED]) + " and more" * (len(named) > _MOST_NAMED)
        lines = [_line(found.message, "bold"), _line(f"In {where}. {found.advice}", "dim")]
        grid.add_row(str(number), Text("\n").join(lines + [Text()] * (number < len(recurring))))
    return grid


def _members(members: Sequence[Member]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(overflow="fold")
    for member in members:
        grid.add_row(_line(member.source), badge(member.verdict or "uncertain"), f"{member.score:.2f}")
    return grid


def _section(title: str, body: Table | Text) -> None:
    output.rule(Text(title, "bold"), align="left", style="dim")
    _print_trimmed(Padding(body, (1, 0, 1, 1)))


def _print_trimmed(body: Table | Padding) -> None:
    """A table pads its rows with spaces, which would litter a report that is saved to a file."""
    lines = output.render_lines(body, pad=False)
    widths = (cell_len("".join(segment.text for segment in line).rstrip()) for line in lines)
    output.print(SegmentLines(map(Segment.adjust_line_length, lines, widths), new_lines=True))


def _habits(text: str, habits: Sequence[Habit]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(justify="right", style="dim")
    grid.add_column(overflow="fold")
    for number, habit in enumerate(habits, 1):
        lines = name_lines(text, [place.start for place in habit.spans])
        times = f"{len(habit.spans)} times, on" if len(habit.spans) > 1 else "On"
        where = Text(f"{times} {lines}. {habit.advice}" + "\n" * (number < len(habits)), "dim")
        grid.add_row(
            str(number), Text("\n").join([_line(habit.message, "bold"), _excerpt(text, habit.spans[0]), where])
        )
    return grid


def _excerpt(text: str, place: Place) -> Text:
    """The place, between the nearest whole words of its line."""
    before = text[max(0, place.start - _CONTEXT) : place.start].rpartition("\n")[2]
    after = text[place.end : place.end + _CONTEXT].partition("\n")[0]
    before = "…" + before.partition(" ")[2] if len(before) == _CONTEXT else before
    after = after.rpartition(" ")[0] + "…" if len(after) == _CONTEXT else after
    return Text.assemble(_line(before), _line(_short(text[place.start : place.end]), "yellow underline"), _line(after))


def _identifiers(text: str, identifiers: Sequence[Identifier]) -> Table:
    """A row for each reason, with what points to the writer first."""
    rows: dict[tuple[str, str], dict[str, list[int]]] = {}
    for found in ranked(identifiers):
        rows.setdefault((found.topic, found.why), {}).setdefault(" ".join(found.text.split()), []).append(found.start)
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="bold")
    grid.add_column(overflow="fold")
    for (topic, why), places in rows.items():
        shown = [
            Text.assemble(_line(_short(words), "cyan"), (f" ({name_lines(text, starts)})", "dim"))
            for words, starts in places.items()
        ]
        grid.add_row(topic, Text("\n").join([Text(", ").join(shown), Text(why, "dim")]))
    return grid


def _verdict(found: Inspection | Pooled) -> Text:
    if found.verdict is None or found.score is None:
        return Text("There is none without your known writing. Give some with --me.")
    lines = [
        Text("  ").join([badge(found.verdict), meter(found.score, found.verdict)]),
        Text(),
        Text(found.reason or ""),
    ]
    lines += [Text(describe_scores(found.scores), "dim")] if found.scores else []
    lines += [Text(describe_errors(found.error_rates), "dim")] if found.error_rates else []
    lines += [Text(), subject_line(found.subject)] if found.subject else []
    return Text("\n").join([*lines, Text("Facts that few people know can identify you too.", "dim")])


def _line(text: str, style: str = "") -> Text:
    return Text(harmless(text.replace("\n", " ").replace("\t", " ")), style)


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
