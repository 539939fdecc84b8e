"""Running the application on loopback, in a thread of its own."""

import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn

from stylomask.editor.app import create_app
from stylomask.editor.session import Session
from stylomask.errors import StylomaskError

_LOOPBACK = "127.0.0.1"


@contextmanager
def serving(session: Session, port: int) -> Iterator[str]:
    """Gives the server's origin once it answers. Port 0 is any free one."""
    with _listener(port) as listener:
        server = uvicorn.Server(_config(session))
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            while not server.started:
                if not thread.is_alive():
                    raise StylomaskError("The server did not start. Please report this.")
                time.sleep(0.01)
            yield f"http://{_LOOPBACK}:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def _listener(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise StylomaskError(
            f"Port {port} cannot be used: {error.strerror}. If stylomask is running already, open "
            "the address that it printed. If not, choose another port with --port."
        ) from None
    # asyncio does this only for sockets that it made. Without it, each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _config(session: Session) -> uvicorn.Config:
    return uvicorn.Config(
        create_app(session),
        log_config=None,
        log_level="critical",
        access_log=False,
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
