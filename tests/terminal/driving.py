"""Runs the real commands: in this process with piped input, or in a process with a terminal."""

import json
import os
import re
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulekit.cli import cli
from tests.peers import needs_a_terminal

EVERYTHING = str(Path(__file__).with_name("everything.yaml"))
COMMAND = [sys.executable, "-m", "rulekit"]
WIPE = "\x1b[H\x1b[2J\x1b[3J"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("NO_COLOR", raising=False)


def invoke(*arguments, typed="", charset="utf-8"):
    return CliRunner(charset=charset).invoke(cli, [*map(str, arguments)], input=typed)


def run(*arguments, status=0, **options):
    result = invoke(*arguments, **options)
    assert result.exit_code == status, result.output
    return result


def play(file, *lines, players="human,human", more=(), status=0):
    arguments = ["play", file, "--seed", 1, "--players", players, *more]
    return run(*arguments, typed="".join(f"{line}\n" for line in lines), status=status)


def saved_moves(path):
    return json.loads(Path(path).read_text())["moves"]


def uncoloured(text):
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)


@contextmanager
def terminal(*arguments, **environment):
    needs_a_terminal()
    import pexpect

    child = pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *map(str, arguments)],
        env={**os.environ, "TERM": "xterm-256color", "PYTHONUTF8": "1", **environment},
        encoding="utf-8",
        dimensions=(40, 80),
        timeout=90,
    )
    try:
        yield child
    finally:
        child.close(force=True)


def answer(child, prompt, keys):
    """Waits for a prompt, and types. Gives what came before the prompt."""
    child.expect_exact(prompt)
    before = child.before
    child.expect_exact("\x1b[?25h")  # the cursor is back, so the prompt is drawn
    child.send(keys)
    return before


def rest_of(child, status=0):
    text = child.read()
    child.wait()
    assert child.exitstatus == status, text
    return text
