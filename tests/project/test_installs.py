"""The package works outside the checkout, with its grammar, games, art and pages inside it."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tarfile
import urllib.request
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The source archive, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def rulekit(built, tmp_path_factory):
    """Starts the command of a new environment, which borrows this one's libraries only."""
    home = tmp_path_factory.mktemp("elsewhere")
    venv.create(home / "env")
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=scripts)
    install = [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", built[1]]
    subprocess.run(install, check=True, capture_output=True)
    # A folder that a .pth file names has its own .pth files ignored, so the checkout is not seen.
    own = next((home / "env").rglob("site-packages"))
    (own / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    def start(*arguments):
        return subprocess.Popen(
            [shutil.which("rulekit", path=scripts), *arguments],
            cwd=home,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    where = subprocess.check_output(
        [python, "-c", "import rulekit; print(rulekit.__file__)"], cwd=home
    )
    assert Path(where.decode().strip()).is_relative_to(own)
    return start


def output(process, typed=""):
    text, _ = process.communicate(typed, timeout=300)
    assert process.returncode == 0, text
    return text


def test_the_wheel_holds_every_file_of_the_package(built):
    with zipfile.ZipFile(built[1]) as wheel:
        names = set(wheel.namelist())
    for folder, prefix in (("rulekit", ""), ("games", "rulekit/"), ("grammar", "rulekit/")):
        files = (path for path in (ROOT / folder).rglob("*") if path.is_file())
        wanted = {
            prefix + path.relative_to(ROOT).as_posix() for path in files if path.suffix != ".pyc"
        }
        assert wanted <= names
    assert "rulekit/py.typed" in names


def test_the_source_archive_holds_the_project_alone(built):
    with tarfile.open(built[0]) as archive:
        tops = {name.split("/")[1] for name in archive.getnames()}
    shown = {name for name in tops if not name.startswith(".")}
    assert shown == {
        "PKG-INFO",
        "README.md",
        "docs",
        "games",
        "grammar",
        "pyproject.toml",
        "rulekit",
        "tests",
    }


def test_an_installed_copy_plays_validates_and_balances(rulekit):
    played = output(
        rulekit("play", "duel", "--players", "human,random", "--seed", "1"), "write fire c7\n"
    )
    assert "North: write fire c7" in played
    assert json.loads(output(rulekit("validate", "elements", "--quick", "--json")))["ok"]
    report = output(
        rulekit(
            "balance", "tic-tac-toe", "--games", "40", "--seed", "1", "--json", "--html", "a.html"
        )
    )
    assert json.loads(report[report.index("{") : report.rindex("}") + 1])["games"] == 40


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process on Windows")
def test_an_installed_copy_serves_the_table(rulekit):
    server = rulekit("play", "duel", "--web", "--seed", "1")
    try:
        found = (
            re.search(r"http://(127\.0\.0\.1|localhost):\d+\S*", line) for line in server.stdout
        )
        address = next(filter(None, found))[0]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(address, timeout=60) as page:
            assert b'type="module"' in page.read()
    finally:
        server.send_signal(signal.SIGINT)
        output(server)
