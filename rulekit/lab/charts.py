"""Draws the reports' charts with Matplotlib, as SVG to put inside a page."""

from __future__ import annotations

import io
import warnings
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rulekit.game.words import Json
from rulekit.lab.pages import entry_label, swept_names
from rulekit.lab.phrases import spelt

_INK, _FAINT, _BLUE, _RED, _GREEN = "#22303c", "#8a96a0", "#2a6f97", "#c2412d", "#dcefe0"
_WIDTH = 6.0  # inches
_LONGEST_LABEL = 32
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
    kind, *about = name.split(" ", 1)
    text = io.StringIO()
    # The salt fixes the ids, so that a report is the same every time.
    with matplotlib.rc_context({**_STYLE, "svg.hashsalt": name}), warnings.catch_warnings():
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
    figure.set_size_inches(_WIDTH, 0.8 + len(rows) * (0.32 if len(rows) < 16 else 0.25))
    axes = figure.subplots()
    for at, (_, (value, low, high), color) in enumerate(rows):
        axes.hlines(at, 100 * low, 100 * high, color=color, linewidth=2.5, alpha=0.45)
        axes.plot(100 * value, at, "o", color=color, clip_on=False)
    if mark is not None:
        axes.axvline(100 * mark, color=_FAINT, linewidth=1, linestyle="--", zorder=1)
    axes.set_yticks(range(len(rows)), [_short(name) for name, _, _ in rows])
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlabel=label)
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0, pad=8)
    axes.grid(axis="x")
    return axes


def _ends(found: Json, name: str = "value") -> list[float]:
    return [found[name], found["low"], found["high"]]


def _seats(figure: Figure, report: Json) -> None:
    rows = [(seat["name"], _ends(seat, "win_rate"), _BLUE) for seat in report["seats"]]
    rows += [(name, _ends(report[name]), _FAINT) for name in ("draws", "unfinished")]
    axes = _intervals(figure, rows, "% of games", None)
    colors = [color for _, _, color in rows]
    axes.barh(range(len(rows)), [100 * row[1][0] for row in rows], 0.6, color=colors, alpha=0.2)
    axes.set_xlim(0, 100)


def _lengths(figure: Figure, report: Json) -> None:
    lengths = report["lengths"]
    figure.set_size_inches(_WIDTH, 2.4)
    axes, width = figure.subplots(), lengths["width"]
    middles = lengths["shortest"] + (width - 1) / 2 + width * np.arange(len(lengths["counts"]))
    axes.bar(middles, lengths["counts"], 0.9 * width, color=_BLUE)
    axes.set(xlabel="decisions in a game", ylabel="games")
    axes.locator_params(integer=True)
    axes.grid(axis="y")


def _skill(figure: Figure, report: Json) -> None:
    ladder = report["skill"]["ladder"]
    rows = [(f"{one['stronger']} v {one['weaker']}", _ends(one, "score"), _BLUE) for one in ladder]
    _intervals(figure, rows, "score of the first bot, %", ladder[-1]["even"]).set_xlim(0, 100)


def _worth(figure: Figure, report: Json, catalog: str) -> None:
    entries = [row for row in report["entries"] if row["catalog"] == catalog and row["worth"]]
    rows = [
        (entry_label(row), _ends(row["worth"]), _RED if row["dominant"] else _BLUE)
        for row in sorted(entries, key=lambda row: -row["worth"]["value"])
    ]
    _intervals(figure, rows, "worth, in points of win rate", 0)


def _heat(figure: Figure, axes: Axes, cells: Any, across: Sequence[str], up: Sequence[str]) -> None:
    mesh = axes.pcolormesh(cells, cmap="Blues", edgecolors="white", linewidth=1.5)
    axes.set_xticks(np.arange(len(across)) + 0.5, across)
    axes.set_yticks(np.arange(len(up)) + 0.5, up)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    bar: Any = figure.colorbar(mesh, shrink=0.85)
    bar.outline.set_visible(False)
    bar.solids.set_rasterized(False)
    bar.solids.set_edgecolor("face")


def _board(figure: Figure, report: Json) -> None:
    cells = np.array(report["board"])
    rows, columns = cells.shape
    figure.set_size_inches(_WIDTH, min(max(4.6 * rows / columns, 1.6), 4.6))
    axes = figure.subplots()
    _heat(figure, axes, cells, [*ascii_lowercase[:columns]], [str(n + 1) for n in range(rows)])
    axes.set(aspect="equal", title="Pieces put on each cell in a game")


def _differences(figure: Figure, report: Json) -> None:
    main = [one for one in report["metrics"] if one["group"] == "game"]
    rows = [
        (one["name"], [end / scale for end in _ends(one, "difference")], color)
        for one in main
        if (scale := 1 if one["is_share"] else abs(one["before"]))
        for color in [_BLUE if one["changed"] else _FAINT]
    ]
    _intervals(figure, rows, "difference: points for a share, % for a mean", 0)


def _sweep(figure: Figure, report: Json) -> None:
    names, parameters = swept_names(report), report["parameters"]
    ticks = [
        list(dict.fromkeys(p["values"][name] for p in report["points"])) for name in parameters
    ]
    labels = [[*map(spelt, values)] for values in ticks]
    columns = min(len(names), 2)
    rows = -(-len(names) // columns)
    figure.set_size_inches(10, 2.8 * rows)
    for at, name in enumerate(names, 1):
        axes = figure.add_subplot(rows, columns, at)
        found = [_named(point["metrics"], name) for point in report["points"]]
        scale = 100 if any(one and one["is_share"] for one in found) else 1
        unknown = [np.nan] * 3
        ends = scale * np.array([_ends(one) if one else unknown for one in found], dtype=float)
        axes.set(title=_short(name) + ", %" * (scale > 1), xlabel=_short(parameters[0]))
        if len(parameters) == 2:
            _heat(figure, axes, ends[:, 0].reshape(len(ticks[0]), -1).T, labels[0], labels[1])
            axes.set_ylabel(_short(parameters[1]))
            continue
        places = [int(value) for value in ticks[0]]
        axes.fill_between(places, ends[:, 1], ends[:, 2], color=_BLUE, alpha=0.2, linewidth=0)
        axes.plot(places, ends[:, 0], "o-", color=_BLUE)
        every = len(places) // 12 + 1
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
    low, high = min(shown) if low is None else low, max(shown) if high is None else high
    axes.axhspan(low, high, color=_GREEN, zorder=0, label="target")
    axes.legend(frameon=False)


_CHARTS: dict[str, Any] = {
    "seats": _seats,
    "lengths": _lengths,
    "skill": _skill,
    "worth": _worth,
    "board": _board,
    "differences": _differences,
    "sweep": _sweep,
}
