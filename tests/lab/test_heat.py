"""The heat map follows the board's own shape."""

from pathlib import Path

import pytest

import rulekit
from rulekit.lab.showing import exports
from rulekit.lab.showing.balance_page import balance_page
from rulekit.terminal.lab import show_page

BOXES = Path(__file__).parents[1] / "present/boards/boxes.yaml"


def test_links_have_heat_in_the_terminal_and_in_the_page(capsys):
    report = rulekit.balance(rulekit.load(BOXES), 10, players="random", seed=1, jobs=1)
    assert report["board"] == []
    assert {name: put for name, put in report["heat"]["put"].items() if "-" not in name} == {
        f"{column}{row}": 0 for column in "abcd" for row in range(1, 5)
    }
    assert sum(report["heat"]["put"].values()) == pytest.approx(24)
    show_page(page := balance_page(report), report)
    assert capsys.readouterr().out.count("━━9━━") == 12
    assert "Pieces put on each cell and link" in exports.as_html(page, report)
