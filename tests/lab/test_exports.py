"""Reports work offline, and a rule file's text stays text in them."""

import csv
import io
from html.parser import HTMLParser

import pytest

import rulekit
from rulekit.lab import exports, pages

MARKUP = "<script>alert(1)</script> & $x^$"
FORMULA = "=1+1"


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append((self.tags[-1] if self.tags else "", data.strip()))


@pytest.fixture
def odd(dice):
    measures = f'  "{MARKUP}": Ann.score\n  "{FORMULA}": -1\n'
    return lambda **params: dice(f'{measures}targets:\n  "{MARKUP}": 1..2\n', **params)


@pytest.mark.parametrize("vary", [None, {"rounds": [1, 2]}, {"rounds": [1], "ace_bonus": [0, 1]}])
def test_markup_stays_text_in_tables_and_charts(odd, vary):
    if vary:
        report = rulekit.sweep(odd(), vary, 20, seed=1)
    else:
        report = rulekit.compare(odd(), odd(rounds=2), 20, seed=1)
    page = Parsed(
        exports.as_html((pages.sweep_page if vary else pages.compare_page)(report), report)
    )
    assert "script" not in page.tags
    assert {("th", MARKUP), ("text", MARKUP)} <= set(page.texts)
    assert all(link.startswith("#") for link in page.links)


def test_a_balance_page_has_every_chart_and_is_the_same_each_time():
    report = rulekit.balance(rulekit.load("duel"), 10, players="mcts:2", seed=1)
    page = pages.balance_page(report)
    html = exports.as_html(page, report)
    charts = [section.chart for section in page.sections if section.chart]
    assert charts == ["seats", "lengths", "skill", "worth runes", "worth spells", "board"]
    assert Parsed(html).tags.count("svg") == len(charts)
    assert all(link.startswith("#") for link in Parsed(html).links)
    assert html == exports.as_html(page, report)


def test_no_cell_is_a_formula_and_numbers_stay_numbers(odd):
    game = odd()
    for rows in (
        exports.balance_rows(rulekit.balance(game, 20, seed=1)),
        exports.compare_rows(rulekit.compare(game, game, 20, seed=1)),
        exports.sweep_rows(rulekit.sweep(game, {"rounds": [1]}, 20, seed=1)),
    ):
        cells = [cell for row in csv.reader(io.StringIO(exports.as_csv(rows))) for cell in row]
        assert f"'{FORMULA}" in cells and "-1" in cells
        assert not any(cell.startswith("=") for cell in cells)
