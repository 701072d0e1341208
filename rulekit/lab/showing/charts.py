"""Draws the reports' charts with Matplotlib, as SVG to put inside a page."""

from __future__ import annotations

import io
import textwrap
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure

from rulekit.game.words import Json
from rulekit.lab.showing.balance_page import unwon_results, whole_entries
from rulekit.lab.showing.heat_map import heat_map
from rulekit.lab.showing.matchups_page import weighed_cards
from rulekit.lab.showing.phrases import listed, spelt
from rulekit.lab.showing.search_pages import swept_names

_INK, _FAINT, _BLUE, _RED, _GREEN = "#22303c", "#8a96a0", "#2a6f97", "#c2412d", "#dcefe0"
_WIDTH = 4.2  # inches: narrow enough for its text to be read on a phone
_LONGEST_LABEL = _AXIS_CHARACTERS = 32
_STYLE: Any = {
    "svg.fonttype": "none",  # text stays text
    "text.parse_math": False,  # a `$` in a name is a dollar
    "font.family": "sans-serif",
    "font.size": 10,
    "text.color": _INK,
    "axes.edgecolor": _FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "grid.color": "#e6eaed",
}


def draw_chart(name: str, report: Json) -> str:
    """One SVG; for a sweep, one for each figure, so that a page can lay them out to fit."""
    if name == "sweep":
        return "".join(_draw(f"sweep {one}", report) for one in swept_names(report))
    return _draw(name, report)


def _draw(name: str, report: Json) -> str:
    kind, *about = name.split(" ", 1)
    text = io.StringIO()
    # Every setting is given, so that none comes from a user's `matplotlibrc`.
    usual = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    # The salt fixes the ids, so that a report is the same every time.
    style: Any = {**usual, **_STYLE, "svg.hashsalt": name}
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about glyphs, which the browser draws in its own fonts
        figure = Figure(layout="constrained")
        _CHARTS[kind](figure, report, *about)
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", metadata=blank, transparent=True)
    return "<svg" + text.getvalue().partition("<svg")[2]


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def _intervals(
    figure: Figure, rows: Sequence[tuple[str, Sequence[float], str]], label: str, mark: float | None
) -> Axes:
    """A dot and a line for each row: its name, its value and two ends, and its colour."""
    names = [
        textwrap.fill(name, _LONGEST_LABEL // 2, max_lines=2, placeholder="…")
        for name, _, _ in rows
    ]
    height = 0.38 if any("\n" in name for name in names) else 0.3 if len(rows) < 16 else 0.22
    figure.set_size_inches(_WIDTH, 0.7 + len(rows) * height)
    axes = figure.subplots()
    for at, (_, (value, low, high), color) in enumerate(rows):
        axes.hlines(at, 100 * low, 100 * high, color=color, linewidth=2.5, alpha=0.45)
        axes.plot(100 * value, at, "o", color=color, clip_on=False)
    if mark is not None:
        axes.axvline(100 * mark, color=_FAINT, linewidth=1, linestyle="--", zorder=1)
    axes.set_yticks(range(len(rows)), names)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    figure.supxlabel(label, fontsize="medium")  # the axes may be narrower than it
    axes.locator_params(axis="x", nbins=5)
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0, pad=8)
    axes.grid(axis="x")
    return axes


def _ends(found: Json, name: str = "value") -> list[float]:
    return [found[name], found["low"], found["high"]]


def _seats(figure: Figure, report: Json) -> None:
    seats, teams = {seat["name"]: seat for seat in report["seats"]}, report["teams"]
    rows = [
        (listed(team) if teams[1:] else "won", _ends(seats[team[0]], "win_rate"), _BLUE)
        for team in teams
    ]
    rows += [(name, _ends(report[kind]), _FAINT) for kind, name in unwon_results(report).items()]
    axes = _intervals(figure, rows, "% of games", None)
    colors = [color for _, _, color in rows]
    axes.barh(range(len(rows)), [100 * row[1][0] for row in rows], 0.6, color=colors, alpha=0.2)
    axes.set_xlim(0, 100)


def _lengths(figure: Figure, report: Json) -> None:
    lengths = report["lengths"]
    figure.set_size_inches(_WIDTH, 2.1)
    axes, width = figure.subplots(), lengths["width"]
    middles = lengths["shortest"] + (width - 1) / 2 + width * np.arange(len(lengths["counts"]))
    axes.bar(middles, lengths["counts"], 0.9 * width, color=_BLUE)
    axes.set(xlabel="decisions in a game", ylabel="games")
    axes.locator_params(integer=True, nbins=5)
    axes.grid(axis="y")


def _skill(figure: Figure, report: Json) -> None:
    ladder = report["skill"]["ladder"]
    rows = [(f"{one['stronger']} v {one['weaker']}", _ends(one, "score"), _BLUE) for one in ladder]
    even = ladder[0]["even"] if len({one["even"] for one in ladder}) == 1 else None
    _intervals(figure, rows, "score of the first bot, %", even).set_xlim(0, 100)


def _worth(figure: Figure, report: Json, catalog: str) -> None:
    entries = [
        row
        for row in whole_entries(report["entries"])
        if row["catalog"] == catalog and row["worth"]
    ]
    rows = [
        (
            row["title"],
            _ends(row["worth"]),
            _RED if row["dominant"] else _FAINT if row["weak"] else _BLUE,
        )
        for row in sorted(entries, key=lambda row: -row["worth"]["value"])
    ]
    _intervals(figure, rows, "worth, in points of win rate", 0)


def _spacing(labels: Sequence[str]) -> int:
    """Every how many ticks there is room for a label."""
    return -(-len(labels) * (max(map(len, labels)) + 1) // _AXIS_CHARACTERS)


def _heat(figure: Figure, axes: Axes, cells: Any, across: Sequence[str], up: Sequence[str]) -> None:
    mesh = axes.pcolormesh(cells, cmap="Blues", edgecolors="white", linewidth=1.5)
    for axis, labels in ((axes.xaxis, across), (axes.yaxis, up)):
        every = _spacing(labels)
        axis.set_ticks(np.arange(0.5, len(labels), every), labels[::every])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    _scale(figure, mesh)


def _scale(figure: Figure, shades: ScalarMappable) -> None:
    bar: Any = figure.colorbar(shades, ax=figure.axes, shrink=0.85)
    bar.outline.set_visible(False)
    bar.solids.set_rasterized(False)
    bar.solids.set_edgecolor("face")


def _board(figure: Figure, report: Json) -> None:
    _scale(figure, heat_map(figure, report["heat"], _WIDTH))


def _differences(figure: Figure, report: Json) -> None:
    main = [one for one in report["metrics"] if one["group"] == "game"]
    rows = [
        (one["name"], [end / scale for end in _ends(one, "difference")], color)
        for one in main
        if (scale := 1 if one["is_share"] else abs(one["before"]))
        for color in [_BLUE if one["changed"] else _FAINT]
    ]
    _intervals(figure, rows, "difference: points for a share, % for a mean", 0)


def _matchups(figure: Figure, report: Json) -> None:
    titles = [
        textwrap.fill(one["title"], 12, max_lines=2, placeholder="…") for one in report["overall"]
    ]
    scores = np.array([[100 * cell["value"] for cell in row] for row in report["scores"]])
    reach, size = max(np.abs(scores - 50).max(), 25), len(titles)
    figure.set_size_inches(_WIDTH, min(0.6 + 0.6 * size, _WIDTH))
    axes = figure.subplots()
    np.fill_diagonal(scores, np.nan)
    low, high = 50 - 1.3 * reach, 50 + 1.3 * reach
    axes.pcolormesh(scores, cmap="RdBu", edgecolors="white", linewidth=1.5, vmin=low, vmax=high)
    for (row, column), score in np.ndenumerate(scores):
        text, color = "" if row == column else f"{score:.0f}", _INK
        color = "white" if abs(score - 50) > 0.8 * reach else color
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=color)
    axes.set_xticks(np.arange(0.5, size), titles, rotation=90 * (size > 4))
    axes.set_yticks(np.arange(0.5, size), titles)
    axes.invert_yaxis()
    axes.xaxis.tick_top()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _cards(figure: Figure, report: Json, deck: str) -> None:
    colors = {"carries": _BLUE, "drags": _RED, None: _FAINT}
    rows = [
        (one["title"], _ends(one, "worth"), colors[one["verdict"]])
        for one in weighed_cards(report, deck)
    ]
    _intervals(figure, rows, "worth to the deck, in points", 0)


def _sweep(figure: Figure, report: Json, name: str) -> None:
    parameters = report["parameters"]
    ticks = [list(dict.fromkeys(p["values"][one] for p in report["points"])) for one in parameters]
    labels = [[*map(spelt, values)] for values in ticks]
    figure.set_size_inches(_WIDTH, 2.6)
    axes = figure.subplots()
    found = [_named(point["metrics"], name) for point in report["points"]]
    scale = 100 if any(one and one["is_share"] for one in found) else 1
    unknown = [np.nan] * 3
    ends = scale * np.array([_ends(one) if one else unknown for one in found], dtype=float)
    axes.set(title=_short(name) + ", %" * (scale > 1), xlabel=_short(parameters[0]))
    if len(parameters) == 2:
        _heat(figure, axes, ends[:, 0].reshape(len(ticks[0]), -1).T, labels[0], labels[1])
        axes.set_ylabel(_short(parameters[1]))
        return
    places = [int(value) for value in ticks[0]]
    axes.fill_between(places, ends[:, 1], ends[:, 2], color=_BLUE, alpha=0.2, linewidth=0)
    axes.plot(places, ends[:, 0], "o-", color=_BLUE)
    every = _spacing(labels[0])
    axes.set_xticks(places[::every], labels[0][::every])
    axes.grid(axis="y")
    targets = [one for point in report["points"] for one in point["targets"]]
    if target := _named(targets, name):
        _shade(axes, [None if end is None else scale * end for end in target["wanted"]])


def _named(figures: Sequence[Json], name: str) -> Json | None:
    return next((one for one in figures if one["name"] == name), None)


def _shade(axes: Axes, wanted: Sequence[float | None]) -> None:
    """The range of a target, whose open end runs off the chart."""
    shown = [*axes.get_ylim(), *(end for end in wanted if end is not None)]
    low, high = wanted
    beyond = (max(shown) - min(shown)) / 10
    low = min(shown) - beyond if low is None else low
    high = max(shown) + beyond if high is None else high
    axes.axhspan(low, high, color=_GREEN, zorder=0, label="target")
    axes.legend(frameon=False)


_CHARTS: dict[str, Any] = {
    "seats": _seats,
    "lengths": _lengths,
    "skill": _skill,
    "worth": _worth,
    "board": _board,
    "differences": _differences,
    "matchups": _matchups,
    "cards": _cards,
    "sweep": _sweep,
}
