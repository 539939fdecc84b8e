"""Writing to the terminal. A user's text is only ever shown as text."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_NAMED = 12

errors = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
output = Console(markup=False, highlight=False, emoji=False)


def harmless(text: str) -> str:
    """The text with the characters that could drive a terminal spelt out as JSON escapes."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def say(message: str, style: str = "") -> None:
    """One line on standard error."""
    errors.print(Text(harmless(" ".join(message.splitlines())), style=style))


def warn(message: str) -> None:
    say(f"Warning: {message}", "yellow")


def warn_by_text(warnings: Mapping[str, Sequence[str]]) -> None:
    """Each warning once, after the names of the texts that have it, unless all do."""
    places = defaultdict(list)
    for name, some in warnings.items():
        for warning in some:
            places[warning].append(name)
    for warning, names in places.items():
        warn(warning if len(names) == len(warnings) > 1 else f"{', '.join(names[:_MOST_NAMED])}: {warning}")


def emit(result: str) -> None:
    """A result on standard output, exact unless that is a terminal."""
    if sys.stdout.isatty():
        result = harmless(result).removesuffix("\n") + "\n"
    sys.stdout.write(result)
    sys.stdout.flush()


def json_line(value: object) -> str:
    return json.dumps(value) + "\n"


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A bar with the time remaining, shown only in a terminal. It is given the share that is done."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    named = TextColumn(harmless(label).replace("{", "{{").replace("}", "}}"), markup=False)
    columns = named, BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), TextColumn("left")
    bar = Progress(
        *columns,
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
        speed_estimate_period=3600,
        redirect_stdout=sys.stdout.isatty(),  # otherwise rows meant for a file would go to the screen
    )
    task = bar.add_task(label, total=1.0)
    bar.update(task, completed=1e-9)  # the estimate counts from the first update
    with bar:
        yield lambda share: bar.update(task, completed=share)
