"""Starts the server on this machine's loopback address, and stops it without losing the game."""

from __future__ import annotations

import asyncio
import os
import signal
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
from rulekit.source import refuse_option
from rulekit.source.diagnostics import printable
from rulekit.web.app import make_app
from rulekit.web.rulefile import RuleFile
from rulekit.web.shelf import Shelf
from rulekit.web.table import Table

_HOST = "127.0.0.1"
_USUAL_PORT = 8642  # so that a page left open finds the table again when it is restarted


class Server(uvicorn.Server):
    def __init__(self, table: Table, port: int) -> None:
        app = make_app(table, port)
        super().__init__(
            uvicorn.Config(app, log_level="error", ws="none", timeout_graceful_shutdown=3)
        )
        self._table = table

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._table.close()  # answers the pages that are waiting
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
    rules, shelf = (
        RuleFile(str(file), tuple(overrides), engine),
        Shelf(Path(save) if save else None),
    )
    table = Table(rules, shelf, players, seed)
    if seed is None and resume is None:
        click.echo(f"Seed: {table.match.seed}", err=True)
    with listen(port) as listener:
        server = Server(table, listener.getsockname()[1])
        with _stopping(server):
            asyncio.run(_run(server, table, listener, players, resume))
            match = table.fullest_match
            if save or (len(match.moments) > 1 and not match.is_over):
                click.echo(f"The game is saved in {printable(str(table.save()))}.")


async def _run(
    server: Server,
    table: Table,
    listener: socket.socket,
    players: list[str] | None,
    resume: str | None,
) -> None:
    if resume:
        await table.load(Path(resume), players)
    if table.shelf.chosen:
        table.save()  # a file that cannot be written is better found now than at the end
    address = f"http://{_HOST}:{listener.getsockname()[1]}/"
    click.echo(f"{printable(table.game.name)} is on the table at {address}")
    click.echo("Press Ctrl-C to stop.", err=True)
    if sys.stdout.isatty() and _has_screen():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    await server.serve([listener])


def listen(port: int | None) -> socket.socket:
    """With no port, the usual one if it is free, and otherwise any. Raises InputError."""
    try:
        return socket.create_server((_HOST, _USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return listen(0)
        reason = os.strerror(number) if (number := getattr(error, "errno", None)) else error
        message, fix = f"Port {port} cannot be used: {reason}.", "Give another, or leave it out."
        refuse_option("--port", message, fix)


def _has_screen() -> bool:
    """Without one, a browser for terminals would take over this terminal."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(os.environ.get(name) for name in hints)


@contextmanager
def _stopping(server: Server) -> Iterator[None]:
    names = ("SIGINT", "SIGTERM", "SIGHUP")
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in names if is_main and hasattr(signal, name)]

    def stop(*_: object) -> None:
        server.should_exit = True

    before = {number: signal.signal(number, stop) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
