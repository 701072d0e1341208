"""What holds for the command line as a whole."""

import subprocess
import sys
from importlib.metadata import version

import pytest
from click.testing import CliRunner

from rulekit.cli import cli


def run(*arguments, **options):
    return CliRunner().invoke(cli, arguments, prog_name="rulekit", **options)


@pytest.mark.parametrize("command", cli.list_commands(None))
def test_each_command_has_an_example_in_its_help(command):
    result = run(command, "--help")
    assert result.exit_code == 0
    assert f"rulekit {command}" in result.output.partition("Example")[2]


def test_version():
    assert run("--version").output == f"rulekit, version {version('rulekit')}\n"


def test_help_imports_no_other_stage_and_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "rulekit", "--help"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert {name.split(".")[1] for name in imported if name.startswith("rulekit.")} == {"cli"}
    assert not imported & {"attrs", "lark", "numpy", "rich", "wasmtime", "yaml"}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("rulekit bal", "balance"),
        ("rulekit play du", "duel"),
        ("rulekit play duel --res", "--resume"),
    ],
)
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    result = run(env={"_RULEKIT_COMPLETE": "bash_complete", **words})
    assert f"plain,{offered}" in result.output.splitlines()


def test_a_fault_in_rulekit_itself_shows_no_traceback(monkeypatch):
    monkeypatch.setattr("rulekit.game.load", lambda *_, **__: 1 / 0)
    result = run("simulate", "duel", "--seed", "1")
    assert result.exit_code == 2
    assert "This is not a mistake in your file" in result.stderr
    assert "Traceback" not in result.output


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_closed_output_is_no_fault():
    command = f"'{sys.executable}' -m rulekit simulate pig --games 2 --seed 1 >&-"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
