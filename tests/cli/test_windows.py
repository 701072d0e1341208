"""What Windows does differently, acted out here."""

import io
import signal
from pathlib import Path

import pytest
from rich.console import Console

from rulekit.play.closing import on_closing
from rulekit.source import InputError
from rulekit.terminal.play.keyboard import Keyboard
from rulekit.web.server import listen
from tests.terminal.driving import in_empty_folder, run  # noqa: F401

BALANCE = ["balance", "tic-tac-toe", "--games", 8, "--players", "random", "--jobs", 1]


def fail_with(error):
    def fail(*_, **__):
        raise error

    return fail


def test_a_csv_that_is_open_elsewhere_is_refused_before_any_game(monkeypatch):
    Path("a.csv").write_text("old")
    monkeypatch.setattr("rulekit.cli.lab.open", fail_with(PermissionError()), raising=False)
    result = run(*BALANCE, "--csv", "a.csv", status=2)
    assert "close it there" in result.stderr and not result.stdout


def test_a_csv_that_is_opened_during_the_run_costs_neither_report(monkeypatch):
    replace, locked = Path.replace, fail_with(PermissionError(13, "Access is denied"))
    monkeypatch.setattr(
        Path, "replace", lambda a, b: (locked if b.name == "a.csv" else replace)(a, b)
    )
    Path("a.csv").write_text("old")
    assert "Wrote a-2.csv" in run(*BALANCE, "--csv", "a.csv", "--html", "a.html").stderr
    assert sorted(path.name for path in Path().iterdir()) == ["a-2.csv", "a.csv", "a.html"]


def test_a_copy_on_another_drive_works_or_says_why_not(monkeypatch):
    run("new", "base")
    Path("mine.yaml").write_text("rulekit: 1\nextends: base.yaml\nname: Mine\n")
    monkeypatch.setattr("os.path.relpath", fail_with(ValueError("path is on mount 'D:'")))
    run("new", "one", "--from", "elements-hands")
    assert (
        "Copy its folder to this drive" in run("new", "two", "--from", "mine.yaml", status=2).stderr
    )


def test_a_busy_port_is_called_busy(monkeypatch):
    monkeypatch.setattr("socket.create_server", fail_with(OSError(10048, "Unknown error")))
    with pytest.raises(InputError, match="another program is using it"):
        listen(8000)


def test_an_old_console_is_cleared_without_escape_sequences(monkeypatch):
    commands, out = [], Console(file=io.StringIO(), force_terminal=True, legacy_windows=True)
    monkeypatch.setattr("os.system", commands.append)
    Keyboard(out).wipe()
    assert (commands, out.file.getvalue()) == (["cls"], "")


def test_a_break_stops_play_as_ctrl_c_does(monkeypatch):
    number, heard = getattr(signal, "SIGBREAK", None) or signal.SIGUSR1, []
    monkeypatch.setattr(signal, "SIGBREAK", number, raising=False)
    with on_closing(lambda given, _: heard.append(given), lambda: None):
        signal.raise_signal(number)
    assert heard == [number]
