"""`stylomask crowd serve`, `status` and `delete`."""

import ipaddress
import signal
from dataclasses import asdict, astuple

from rich.table import Column, Table

from stylomask.cli.crowd_access import campaign_at, confirm, database_at
from stylomask.cli.terminal import emit, harmless, json_line, output, say, warn
from stylomask.crowd.campaigns import campaign_names, delete_campaign, locked_campaign
from stylomask.crowd.status import Status, status_of
from stylomask.crowd.way_back import erase_way_back


def run_server(host: str, port: int, db: str | None) -> None:
    from stylomask.crowd.web.app import build_app, build_server, listen

    with database_at(db) as database, listen(host, port) as listener:
        server = build_server(build_app(database, warn))
        # Uvicorn raises the signal again once it has stopped, and stopping a server is no failure.
        for interruption in (signal.SIGINT, signal.SIGTERM):
            signal.signal(interruption, server.handle_exit)
        bound, port = listener.getsockname()[:2]
        emit(f"http://{f'[{bound}]' if ':' in bound else bound}:{port}\n")
        if not ipaddress.ip_address(bound).is_loopback:
            warn("Other computers can reach this server, and it speaks plain HTTP. Put it behind TLS: docs/crowd.md.")
        say("Serving. Stop with Ctrl-C.")
        server.run([listener])


def show_status(name: str | None, db: str | None, *, as_json: bool) -> None:
    found = []
    with database_at(db) as database:
        with database.transaction() as session:
            names = [name] if name else campaign_names(session)
        for one in names:
            with database.transaction() as session:
                found.append(status_of(session, locked_campaign(session, one), database.clock()))
    for status in found:
        if as_json:
            emit(json_line(asdict(status)))
        else:
            _show(status, with_workers=bool(name))
    if not found:
        say('The database has no campaign. Make one with "stylomask crowd create".')


def erase_campaign(name: str, db: str | None, *, yes: bool) -> None:
    with campaign_at(name, db) as (_, campaign):
        pass
    if not yes:
        confirm(f'Erase "{name}" and all its answers, for good?', "Nothing was erased.")
    with database_at(db) as database:
        with database.transaction() as session:
            # The file goes first: once the campaign has gone, nothing says which file was its own.
            had_file = erase_way_back(campaign.uid)
            delete_campaign(session, campaign)
        database.finish_erasing()
    private = "and its private file" if had_file else "which had no private file on this computer"
    say(f'Erased "{name}", {private}. Exports, backups and what workers copied are beyond reach.')
    if database.engine.dialect.name == "postgresql":
        warn("PostgreSQL's write-ahead log can hold the texts until it is reused. See docs/crowd.md.")


def _show(status: Status, *, with_workers: bool) -> None:
    rating = f" Mean rating: {status.readability:.2f} of 5." if status.readability else ""
    output.print(harmless(status.name), style="bold")
    output.print(f"Texts: {status.texts:,}. Answers to review: {status.to_review:,}.{rating}\n")
    _table(["Task", "Wanted", "Done", "Leased", "Rejected"], {kind: astuple(one) for kind, one in status.tasks.items()})
    if with_workers and status.workers:
        rows = {label: tuple(counts.values()) for label, counts in status.workers.items()}
        _table(["Worker", "Rewrites", "Repairs", "Ratings", "Rejected"], rows)


def _table(header: list[str], rows: dict[str, tuple[int, ...]]) -> None:
    numbers = (Column(name, justify="right") for name in header[1:])
    table = Table(Column(header[0], overflow="fold"), *numbers, box=None, pad_edge=False)
    for label, counts in rows.items():
        table.add_row(harmless(label), *(f"{count:,}" for count in counts))
    output.print(table)
    output.print()
