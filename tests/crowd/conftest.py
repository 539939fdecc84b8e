import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
from crowd_server import crowd_server
from typer.testing import CliRunner

from stylomask.cli import app
from stylomask.crowd.storage.database import open_database
from stylomask.errors import StylomaskError


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The folder of the default database and of the private files."""
    monkeypatch.setenv("STYLOMASK_CROWD", str(tmp_path / "home"))
    monkeypatch.delenv("STYLOMASK_CROWD_DB", raising=False)
    return tmp_path / "home"


@pytest.fixture
def command():
    """Runs `stylomask crowd` in this process. An error that stylomask means to raise is raised."""

    def run(*arguments, stdin=""):
        done = CliRunner().invoke(app, ["crowd", *map(str, arguments)], input=stdin)
        if not isinstance(done.exception, SystemExit | None):
            assert isinstance(done.exception, StylomaskError), done.exc_info
            raise done.exception
        return done

    return run


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    with crowd_server(tmp_path_factory.mktemp("crowd")) as crowd:
        yield crowd


@pytest.fixture
def campaign(_server):
    """Makes a campaign on a shared server. The keywords are those of `Plan`."""
    clock = _server.database.clock
    yield lambda **plan: _server.beside(secrets.token_hex(4), **plan)
    _server.database.clock = clock
    failures, _server.failures[:] = list(_server.failures), []
    assert not failures


@pytest.fixture(scope="session")
def cluster():
    """A throwaway PostgreSQL on a private socket. It refuses to run as root."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        pytest.fail("PostgreSQL was not found. Install it, or put its initdb on the PATH.")
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="pg-") as folder:

        def run(program, *arguments):
            line = [Path(found).resolve().with_name(program), "-D", "data", *arguments]
            subprocess.run(line, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(password := secrets.token_hex(8))
        if user:
            shutil.chown(folder, user)
        run("initdb", "-U", "owner", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "-t", "300", "-l", "log", "-o", f"-k {folder} -c listen_addresses=''")
        try:
            yield SimpleNamespace(folder=Path(folder), password=password)
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture
def postgresql(cluster):
    """The URL of an empty database."""
    name = f"x{secrets.token_hex(4)}"
    url = f"postgresql://owner:{cluster.password}@/{{}}?host={cluster.folder}"
    with psycopg.connect(url.format("postgres"), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return url.format(name)


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.system)])
def url(request, tmp_path):
    is_sqlite = request.param == "sqlite"
    return f"sqlite:///{tmp_path / 'crowd.sqlite'}" if is_sqlite else request.getfixturevalue("postgresql")


@pytest.fixture
def database(url):
    with open_database(url, create=True) as opened:
        yield opened
