"""The command line: the only code that prints or exits. Each command imports what it needs when it runs."""

import atexit
import gc
import os
import sys
import traceback
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from stylomask.cli import bench, compare, crowd, inspect, models, rewrite, serve
from stylomask.cli.streams import discard, has_printed, on_interruption, open_streams
from stylomask.cli.terminal import say
from stylomask.errors import InputError, StylomaskError
from stylomask.extras import naming_missing_extras
from stylomask.version import __version__

_OBJECTS_BETWEEN_COLLECTIONS = 400_000  # at Python's own rate, a start keeps searching the word lists that it loads

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(rewrite.rewrite)
app.command()(inspect.inspect)
app.command()(compare.compare)
app.command()(serve.serve)
app.add_typer(models.app, name="models")
app.add_typer(bench.app, name="bench")
app.add_typer(crowd.app, name="crowd")


class _Stopped(BaseException):
    """Ctrl-C. Typer would end silently on a KeyboardInterrupt."""


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"stylomask {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Rewrite a draft on your own computer so that its style does not identify you."""
    # A draft's matrices are small, and on a busy computer NumPy's threads spend seconds waiting for each other.
    if context.invoked_subcommand != "bench":
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python would go through every object once more as it ends
    open_streams()
    on_interruption(_stop)
    try:
        with naming_missing_extras():
            _app_for(sys.argv[1:2])(prog_name="stylomask")
    except _Stopped:
        _fail(f"Stopped. Your input is as it was. {_state_of_output()}", 1)
    except StylomaskError as error:
        _fail(str(error), 2 if isinstance(error, InputError) else 1)
    except MemoryError:
        _fail("There is too little memory. Close other programs, or use --method rules.", 1)
    except OSError as error:
        _fail(
            f"{error.filename or 'A file'} could not be used: {error.strerror}. Check the disk and your rights.",
            1,
        )
    except Exception as error:
        # An exception's message can quote the draft, so only its kind and place are shown.
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{Path(place.filename).name}:{place.lineno}"
        _fail(
            f"stylomask failed ({type(error).__name__} in {where}). {_state_of_output()} Please report this.",
            1,
        )


def _app_for(command: list[str]) -> typer.Typer:
    """Typer works out the options of every command as it starts, so `inspect`, which must be quick, goes alone."""
    if command != ["inspect"]:
        return app
    alone = typer.Typer(pretty_exceptions_enable=False)
    alone.callback()(_options)
    alone.command()(inspect.inspect)
    return alone


def _state_of_output() -> str:
    return "What was printed may be only part of the result." if has_printed() else "No file was left half written."


def _stop(_signal: int, _frame: object) -> NoReturn:
    raise _Stopped


def _fail(message: str, status: int) -> NoReturn:
    discard(sys.stdout)  # the rest of a write that was interrupted
    try:
        say(message)
    except OSError:  # the terminal has gone, or the log is full
        discard(sys.stderr)
    sys.exit(status)
