"""`stylomask models`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.table import Table

from stylomask.cli.terminal import emit, errors, json_line, say
from stylomask.errors import ModelError
from stylomask.models import catalogue
from stylomask.models.catalogue import describe_size

if TYPE_CHECKING:
    from stylomask.models.download import Download

app = typer.Typer(no_args_is_help=True, help="Download and list the models.")


@app.command()
def pull(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="A catalogue name, OWNER/REPO, or OWNER/REPO/FILE.gguf on the hub."),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Get the whole catalogue.")] = False,
    to: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", file_okay=False, help="Put them here, to carry to a computer that is offline."),
    ] = None,
) -> None:
    """Download models. With no name, the ones that rewrite and compare use by default."""
    from stylomask.models.download import plan_each

    if to:
        os.environ[catalogue.FOLDER_VARIABLE] = str(to)
    named = [catalogue.lookup(name) for name in names or []]
    wanted = dict.fromkeys([*named, *catalogue.CATALOGUE] if everything else named or catalogue.DEFAULTS)
    downloads, refusals = plan_each((model for model in wanted if not model.installed), say)
    for download in downloads:
        say(f"{describe_size(download.size):>8}  {download.model.name} ({download.model.job})")
    if downloads:
        say(f"{describe_size(sum(download.size for download in downloads)):>8}  to download in all", "bold")
    for download in downloads:
        _pull(download)
    if ready := [model.name for model in wanted if model.installed]:
        say(f"Ready: {', '.join(ready)}.")
    if ready and to:
        say(f"Carry {to} to the other computer. There, set {catalogue.FOLDER_VARIABLE} to its path.")
    if refusals:
        raise ModelError(" ".join(refusals))


@app.command("list")
def list_models(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each model.")] = False,
) -> None:
    """Show the models, and which are on this computer."""
    models = [*catalogue.CATALOGUE, *catalogue.installed_extras()]
    sizes = {model: catalogue.size_on_disk(model.folder) for model in models if model.installed}
    if as_json:
        rows = ({"name": m.name, "job": m.job, "repo": m.repo, "installed": m in sizes} for m in models)
        emit("".join(map(json_line, rows)))
        return
    table = Table("Name", "Job", "Default", "Download", "On this computer", box=None, pad_edge=False)
    table.columns[0].overflow = "fold"
    for model in models:
        download = describe_size(model.download_bytes) if model.download_bytes else ""
        here = describe_size(sizes[model]) if model in sizes else "no"
        table.add_row(model.name, model.job, "yes" if model in catalogue.DEFAULTS else "", download, here)
    Console(highlight=False).print(table)
    say(f"They are kept in {catalogue.models_folder()}.")


def _pull(download: "Download") -> None:
    from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

    from stylomask.models.download import pull as fetch

    columns = TextColumn("{task.description}"), BarColumn(), DownloadColumn(), TimeRemainingColumn()
    with Progress(*columns, console=errors) as bar:
        task = bar.add_task(download.model.name, total=download.size)
        fetch(
            download,
            lambda size: bar.advance(task, size),
            lambda: bar.update(task, description=f"{download.model.name} (installing)"),
            say,
        )
        bar.update(task, description=download.model.name)
