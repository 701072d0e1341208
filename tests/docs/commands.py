"""Runs a command line of the manual in the current folder.

Long runs are scaled down, to `SMALL`, unless RULEKIT_FULL_DOCS is set. What does not end by itself
is started and stopped. Installs, benchmarks and Dask's own commands are checked, and not run.
"""

import os
import re
import shlex
import signal
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pexpect
from attrs import frozen
from click.testing import CliRunner

from rulekit.cli import cli
from tests.docs.pages import ROOT
from tests.peers import needs_a_terminal, peer

IS_FULL = bool(os.environ.get("RULEKIT_FULL_DOCS"))
_FEW = {"--games": "8", "--jobs": "1"}
_LAB = {**_FEW, "--players": "mcts:2"}
SMALL = {
    "simulate": _FEW,
    "train": _FEW,
    "balance": _LAB,
    "compare": _LAB,
    "sweep": _LAB,
    "matchups": {**_LAB, "--players": "random"},
    "tune": {**_LAB, "--trials": "2"},
}


@frozen
class Ran:
    status: int = 0
    output: str | None = None  # none unless it is what a reader would see


def run_line(line, typed=""):
    """Gives the result of the last of the commands that `&&` joins."""
    *earlier, last = line.split(" && ")
    for command in earlier:
        assert _run(command, "").status == 0
    return _run(last, typed)


def _run(command, typed):
    feeder, _, command = command.rpartition(" | ")
    if feeder:
        assert feeder.startswith(("printf ", "echo ")), f"No test knows how to run: {feeder}"
        typed = subprocess.check_output(feeder, shell=True, text=True)
    program, *words = shlex.split(command, comments=True)
    match Path(program).name, words:
        case "rulekit", [*words, ">", file]:
            ran = _rulekit(words, typed)
            Path(file).write_text(ran.output or "", encoding="utf-8")
            return ran
        case "rulekit", _:
            return _rulekit(words, typed)
        case "python3", ["-m", "venv", _]:
            pass
        case "pip", ["install", *_, target]:
            check_install(target)
        case "pytest", _:
            assert (ROOT / ".ci/run").read_text().endswith(f"{command}\n")
        case (("python" | "python3"), _):
            check_script(words)
        case "dask", [role, *_]:
            _check_options(["-m", "dask", role], words)
        case _:
            raise AssertionError(f"No test knows how to run: {command}")
    return Ran()


def _rulekit(words, typed):
    if "--web" in words or "--watch" in words:
        return _start_and_stop(words)
    if "--cluster" in words:  # its address is the reader's; tests/lab plays on a real cluster
        words = _without(words, "--cluster")
    if "--against" in words:
        _commit_everything()
    small = {} if IS_FULL else SMALL.get(words[0], {})
    if small:
        words = [word for word in words if word != "--thorough"]
    for option, value in small.items():
        if option == "--players" and option in words:
            words = [re.sub(r"mcts(:\d+)?", value, word) for word in words]
        else:
            words = [*_without(words, option), option, value]
    result = CliRunner().invoke(cli, words, typed, prog_name="rulekit", catch_exceptions=False)
    print(result.output)
    # A report that was printed may still exit 1, for a target that is missed.
    has_report = words[0] in ("balance", "tune") and result.stdout and "error[" not in result.output
    status = 0 if has_report and result.exit_code == 1 else result.exit_code
    return Ran(status, None if small else result.output)


def _without(words, option):
    at = words.index(option) if option in words else len(words)
    return words[:at] + words[at + 2 :]


def _commit_everything():
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--allow-empty", "-m", "Start"]):
        subprocess.run([*git, *words], check=True, capture_output=True)


def _start_and_stop(words):
    needs_a_terminal()
    is_web = "--web" in words
    if is_web:
        words = [*_without(words, "--port"), "--port", "0"]
    # With no screen, no browser is opened.
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    env = {name: value for name, value in os.environ.items() if name not in screens}
    command = ["-m", "rulekit", *words]
    with pexpect.spawn(sys.executable, command, env=env, encoding="utf-8", timeout=120) as child:
        if is_web:
            child.expect(r"(http://(127\.0\.0\.1|localhost):\d+\S*)\s")
            with build_opener(ProxyHandler({})).open(child.match[1], timeout=60) as page:
                assert b"<html" in page.read()
        else:
            child.expect("Watching")
        child.kill(signal.SIGINT)
        child.expect(pexpect.EOF)
        return Ran(child.wait())


def check_install(target):
    """tests/project/test_installs.py does install it."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert (match := re.fullmatch(r"\.(?:\[(.+)\])?", target)), f"Not this project: {target}"
    assert set(re.findall(r"\w+", match[1] or "")) <= set(project["optional-dependencies"])


def check_script(words):
    """It exists, compiles, and its `--help` lists the options that are given to it."""
    is_module = words[0] == "-m"
    script = ROOT / (words[1].replace(".", "/") + ".py" if is_module else words[0])
    compile(script.read_text(encoding="utf-8"), script, "exec")
    if any(word.startswith("--") for word in words):
        if "\nimport pyspiel" in script.read_text(encoding="utf-8"):
            peer("pyspiel")
        _check_options(words[: 1 + is_module], words)


def _check_options(script, words):
    listed = _help_of(*script)
    assert all(word in listed for word in words if word.startswith("--"))


@cache
def _help_of(*script):
    return subprocess.check_output([sys.executable, *script, "--help"], cwd=ROOT, text=True)
