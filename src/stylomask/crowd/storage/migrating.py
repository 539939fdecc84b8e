"""Bringing a database's tables up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from stylomask.crowd.storage.tables import Row
from stylomask.errors import InputError

VERSION_TABLE = "crowd_version"
_MIGRATING = 0x5717_10A5  # any number will do for PostgreSQL's lock, so long as every version takes the same


def migrate(connection: Connection) -> None:
    """Within the connection's transaction, so it happens whole, and once however many processes start together."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATING)))
    config = Config(
        attributes={"connection": connection, "version_table": VERSION_TABLE, "target_metadata": Row.metadata}
    )
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    found = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE}).get_current_revision()
    if found not in (None, *known):
        raise InputError("The database was made by a newer version of stylomask, and is untouched. Upgrade stylomask.")
    if found != known[0]:
        command.upgrade(config, "head")
