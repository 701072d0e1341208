"""Scripts and saves from the first release go on working. Never write `released/` again."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from tests.project.surface import surface
from tests.terminal.driving import in_empty_folder, run  # noqa: F401
from tests.web.conftest import serve  # noqa: F401

RELEASED = Path(__file__).with_name("released")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_every_name_flag_route_and_key_is_still_there():
    assert set(json.loads((RELEASED / "surface.json").read_text())) - set(surface()) == set()


def test_a_script_plays_the_same_game_and_writes_the_same_save():
    options = ["--players", "human,human", "--seed", 1, "--set", "start_hp=5"]
    run("play", "duel", *options, typed=(RELEASED / "script.txt").read_text())
    then, now = (
        json.loads(Path(one).read_text())
        for one in (RELEASED / "terminal.save.json", "duel.save.json")
    )
    assert (then.pop("rulekit_save"), now["rulekit_save"]) == (1, 2)
    assert all(now[key] == then[key] for key in then if key != "rules")


def test_a_save_from_the_terminal_goes_on():
    shutil.copy(RELEASED / "terminal.save.json", "old.json")
    assert "South: write air h1" in run("play", "--resume", "old.json", typed="air h1\n").stdout


def test_a_save_from_the_browser_opens_at_its_pause(serve):  # noqa: F811
    server = serve("elements")
    assert server.send("load", {"text": (RELEASED / "browser.save.json").read_text()}) == {}
    sizes = [len(zone["pieces"]) for zone in server.look()["scene"]["view"]["zones"]]
    assert sizes == [0, 11, 11, 0, 0, 0, 4, 1, 1, 0, 2]
