"""The editor's real server, on a free loopback port and with a temporary settings folder."""

import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx2

from stylomask.editor.known import KnownWriting
from stylomask.editor.server import serving
from stylomask.editor.session import Session
from stylomask.habits.writing import Writing
from stylomask.models.loading import ModelChoice

PATIENCE = 240  # seconds


@dataclass(frozen=True)
class Editor:
    url: str  # such as http://127.0.0.1:41234
    token: str
    session: Session
    client: httpx2.Client

    @property
    def address(self):
        """What a browser opens."""
        return f"{self.url}/#token={self.token}"

    def post(self, path, body=None, secret=None, headers=None, **options):
        """With the token, unless `secret` is a key."""
        headers = {"Authorization": f"Bearer {secret or self.token}"} | (headers or {})
        return self.client.post(path, json=body, headers=headers, **options)

    def pairing_code(self):
        return self.post("/api/pairing-code").json()["code"]

    def new_key(self):
        return self.client.post("/api/pair", json={"code": self.pairing_code()}).json()["key"]

    def wait(self, job, *states, secret=None):
        """The job's status once it is in one of these states, or has ended."""
        ends = (*states, "done", "failed", "cancelled")
        return until(
            lambda: (s := self.post(f"/api/rewrites/{job}/status", secret=secret).json())["state"] in ends and s
        )

    def rewrite(self, text, method="rules", **options):
        return self.wait(self.post("/api/rewrites", {"text": text, "method": method, **options}).json()["id"])


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.1)
    return result


@contextmanager
def running_editor(me=None, models=None, port=0, folder=None):
    """The method `rules` needs no model.

    To script a rewrite, or to hold one up, give `ModelChoice(server=...)` the address of `support.chat_server` and ask
    for the method `llm`. To test a restart, give the same `port` and `folder` again.
    """
    known = KnownWriting()
    if me:
        known.add(me.name, Writing.read(me))
    with tempfile.TemporaryDirectory() as scratch:
        session = Session(known, models or ModelChoice(), folder or Path(scratch))
        with serving(session, port) as url, httpx2.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
            yield Editor(url, session.token, session, client)
