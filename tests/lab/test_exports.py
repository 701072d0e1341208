"""Reports work offline, and a rule file's text stays text in them."""

import csv
import io
import os
import subprocess
import sys
from html.parser import HTMLParser

import pytest

import rulekit
from rulekit.lab.showing import exports, pages
from rulekit.lab.showing.balance_page import balance_page
from rulekit.lab.showing.compare_page import compare_page
from rulekit.lab.showing.search_pages import sweep_page
from rulekit.terminal.lab import show_page
from tests.web.conftest import browser  # noqa: F401

pytestmark = pytest.mark.usefixtures("brief_practice")

MARKUP = "<script>alert(1)</script> & $x^$"
FORMULA = "=1+1"
COMMAND = "rulekit tune my-game.yaml" + " --vary cards.giant_of_the_mountains.cost" * 4
# As wide as a section gets, with a chart that needs only this of a report.
WIDE = pages.Section(
    "Wide",
    [pages.Note(f"Run `{COMMAND}`, or:", command=COMMAND)],
    ("Entry", "Offered", "Chosen", "Before", "After", "Worth", "95% interval"),
    [pages.Row(["Casting the_giant_of_the_mountains_and_the_hills", *["-10.5 to +12.5"] * 6])],
    "lengths",
)
LENGTHS = {"lengths": {"shortest": 3, "width": 1, "counts": [1, 4, 2]}}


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
        report = rulekit.sweep(odd(), vary, 20, players="random", seed=1)
    else:
        report = rulekit.compare(odd(), odd(rounds=2), 20, players="random", seed=1)
    page = Parsed(exports.as_html((sweep_page if vary else compare_page)(report), report))
    assert "script" not in page.tags
    assert ("th", MARKUP) in page.texts
    drawn = "".join(text for tag, text in page.texts if tag == "text")  # a label may take two lines
    assert "<script>alert(1)</script>" in drawn
    assert all(link.startswith("#") for link in page.links)


def test_a_balance_page_has_every_chart_and_is_the_same_each_time():
    report = rulekit.balance(rulekit.load("duel"), 10, players="mcts:2", seed=1)
    page = balance_page(report)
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


@pytest.mark.parametrize("width", [390, 1280])
def test_a_page_needs_no_scrolling_sideways_and_its_charts_can_be_read(browser, width):  # noqa: F811
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.set_content(exports.as_html(pages.Page("Title", "", [WIDE]), LENGTHS))
    rights = page.locator("td, code, svg").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().right)"
    )
    scale = page.locator("svg").evaluate("svg => svg.clientWidth / svg.viewBox.baseVal.width")
    page.locator(".command").click()
    assert page.evaluate("getSelection().toString()").strip() == COMMAND
    assert max(rights) <= width
    assert 11 <= 10 * scale <= 16  # the size of its text


def test_a_terminal_gets_a_command_on_one_line(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "60")
    show_page(
        pages.Page("Title", "", [pages.Section("S", [pages.Note("Run:", command=COMMAND)])]), {}
    )
    assert COMMAND in capsys.readouterr().out


def test_a_users_matplotlib_settings_change_nothing(tmp_path):
    (tmp_path / "matplotlibrc").write_text(
        "text.usetex: True\nfont.sans-serif: Missing\nbackend: module://odd\nxtick.color: red\n"
    )
    code = (
        "from rulekit.lab.showing.exports import as_html\n"
        "from rulekit.lab.showing.pages import Page, Section\n"
        f"print(as_html(Page('T', '', [Section('S', chart='lengths')]), {LENGTHS}), end='')"
    )
    settings = {"MPLBACKEND": "odd", "PYTHONPATH": os.path.dirname(rulekit.__path__[0])}
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", code],
        cwd=tmp_path,
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    page = pages.Page("T", "", [pages.Section("S", chart="lengths")])
    assert (done.stdout, done.stderr) == (exports.as_html(page, LENGTHS), "")
