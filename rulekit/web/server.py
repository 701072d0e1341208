"""Starts the server on this machine's loopback address, and stops it without losing the game."""

from __future__ import annotations

import errno
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import uvicorn

from rulekit.engines import Engine
from rulekit.game import read_save
from rulekit.play.closing import on_closing
from rulekit.play.rulefile import RuleFile
from rulekit.play.saving import Saver
from rulekit.play.table import Table
from rulekit.source import refuse_option
from rulekit.source.diagnostics import printable
from rulekit.web.app import make_app
from rulekit.web.host import Host

_HOST = "127.0.0.1"
_USUAL_PORT = 8642  # so that a page left open finds the table again when it is restarted
# Windows has numbers of its own for these, and no words for them.
_PORT_FAULTS = {
    **dict.fromkeys((errno.EADDRINUSE, 10048), "another program is using it"),
    **dict.fromkeys((errno.EACCES, 10013), "this computer does not allow it"),
}


class Server(uvicorn.Server):
    def __init__(self, table: Table, port: int) -> None:
        self._host = Host(table)
        app = make_app(self._host, port)
        super().__init__(
            uvicorn.Config(app, log_level="error", ws="none", timeout_graceful_shutdown=3)
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._host.close()  # answers the pages that are waiting
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """`serve` does this itself: uvicorn would raise a signal again before the game is saved."""
        yield


def serve(
    file: str | Path,
    *,
    overrides: Iterable[str] = (),
    players: list[str] | None = None,
    seed: int | None = None,
    port: int | None = None,
    resume: str | None = None,
    save: str | None = None,
    engine: Engine = "native",
) -> None:
    """Serves a table until Ctrl-C, then saves a game that is under way. Raises RuleError."""
    saver = Saver(Path(save) if save else None)
    table = Table(RuleFile(str(file), tuple(overrides), engine), saver, players, seed)
    if resume:
        table.match = table.open(read_save(resume, engine), players)
        if save in (None, resume):
            saver.adopt(Path(resume))
    elif seed is None:
        click.echo(f"Seed: {table.match.seed}", err=True)

    def stop(*_: object) -> None:
        server.should_exit = True

    def keep() -> None:
        if saver.chosen or table.is_worth_keeping:
            click.echo(f"The game is saved in {printable(str(table.save()))}.")

    with listen(port) as listener:
        if save:  # a file that cannot be written is better found now than at the end
            saver.save(table.match.saved(), table.game.name)
            table.kept = " ".join(saver.notes())
        server = Server(table, listener.getsockname()[1])
        with on_closing(stop, keep):
            _invite(table, f"http://{_HOST}:{listener.getsockname()[1]}/")
            server.run([listener])
            keep()


def _invite(table: Table, address: str) -> None:
    click.echo(f"{printable(table.game.name)} is on the table at {address}")
    click.echo(f"{printable(table.kept)} Press Ctrl-C to stop.".strip(), err=True)
    if sys.stdout.isatty() and _has_screen():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def listen(port: int | None) -> socket.socket:
    """With no port, the usual one if it is free, and otherwise any. Raises InputError."""
    try:
        return socket.create_server((_HOST, _USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return listen(0)
        reason = _PORT_FAULTS.get(getattr(error, "errno", 0)) or str(error)
        message, fix = f"Port {port} cannot be used: {reason}.", "Give another, or leave it out."
        refuse_option("--port", message, fix)


def _has_screen() -> bool:
    """Without one, a browser for terminals would take over this terminal."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(os.environ.get(name) for name in hints)
