"""A report as one HTML file that works offline, or as CSV. A rule file's text stays text."""

from __future__ import annotations

import csv
import importlib
import io
import os
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path

from rulekit.game.words import Json
from rulekit.lab.showing.pages import Page
from rulekit.source import refuse_option

Rows = Iterator[Json]
_FORMULA_STARTS = ("=", "+", "-", "@")


def as_html(page: Page, report: Json) -> str:
    import jinja2

    _import_matplotlib()
    from rulekit.lab.showing.charts import draw_chart

    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(Path(__file__).with_name("page.html").read_text("utf-8"))
    charts = {one.chart: draw_chart(one.chart, report) for one in page.sections if one.chart}
    return template.render(page=page, charts=charts)


def _import_matplotlib() -> None:
    """Without the user's settings, of which a bad one would stop the import itself."""
    kept = {name: os.environ.pop(name, None) for name in ("MPLBACKEND", "MATPLOTLIBRC")}
    os.environ["MATPLOTLIBRC"] = os.devnull
    try:
        importlib.import_module("matplotlib")
    except (UnicodeDecodeError, PermissionError):  # a file in this folder is read regardless
        message = "Matplotlib draws the charts, and cannot read the `matplotlibrc` in this folder."
        refuse_option("--html", message, "Save that file as UTF-8, or move it.")
    finally:
        del os.environ["MATPLOTLIBRC"]
        os.environ.update({name: value for name, value in kept.items() if value is not None})


def as_csv(rows: Iterable[Json]) -> str:
    rows, text = list(rows), io.StringIO()
    heads = list(dict.fromkeys(head for row in rows for head in row))
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, heads))
    writer.writerows([_cell(row.get(head)) for head in heads if row] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return f"{value:.6g}" if isinstance(value, float) else value


def _only(found: Json, *names: str) -> Json:
    return {name: found.get(name) for name in names}


def balance_rows(report: Json) -> Rows:
    def row(section: str, found: Json, *more: str, **own: object) -> Json:
        return {"section": section, **_only(found, "name", "value", "low", "high", *more), **own}

    for seat in report["seats"]:
        yield row("wins", seat, value=seat["win_rate"])
        yield row("wins of decided", seat["of_decided"])
        yield from [row("stakes", seat["stakes"])] if seat["stakes"] else ()
    yield from (row("result", report[name]) for name in ("draws", "losses", "unfinished"))
    yield from (row("ending", one) for one in report["endings"])
    yield from (row("measure", one) for one in report["metrics"])
    for rung in report["skill"]["ladder"] if report["skill"] else ():
        name = f"{rung['stronger']} against {rung['weaker']}"
        yield row("skill", rung, name=name, value=rung["score"])
    for entry in report["entries"]:
        counts = "catalog", "level", "offered", "chosen", "fired"
        yield row("worth", entry | (entry["worth"] or {}), *counts)
    yield from (row("use", one, name=one["move"], value=one["worth"]) for one in report["uses"])
    yield from (row("target", one, "status") for one in report["targets"])
    for one in report["findings"]:
        yield row("finding", one, "kind", "message", "file", "line", name=one["subject"])


def compare_rows(report: Json) -> Rows:
    names = "name", "before", "after", "difference", "low", "high", "changed", "detectable"
    return (_only(metric, *names) for metric in report["metrics"])


def matchups_rows(report: Json) -> Rows:
    def row(section: str, deck: str, against: str, found: Json, **more: object) -> Json:
        head = {"section": section, "deck": deck, "against": against}
        return head | _only(found, "value", "low", "high") | more

    for deck, cells in zip(report["decks"], report["scores"], strict=True):
        for rival, cell in zip(report["decks"], cells, strict=True):
            yield row("score", deck, rival, cell)
    yield from (row("overall", one["name"], "", one) for one in report["overall"])
    yield from (row("seat", "", "", one, seat=one["name"]) for one in report["seats"])
    for one in report["cards"]:
        more = {"card": one["name"], **_only(one, "copies", "verdict")}
        yield row("card", one["deck"], "", one | {"value": one["worth"]}, **more)


def sweep_rows(report: Json) -> Rows:
    for point in report["points"]:
        row = dict(point["values"])
        for one in point["metrics"]:
            # A measure may share its name with a parameter.
            name = one["name"] + " measured" * (one["name"] in point["values"])
            row |= {name: one["value"], f"{name} low": one["low"], f"{name} high": one["high"]}
        row |= {f"{one['name']} target": one["status"] for one in point["targets"]}
        yield row | ({"rules error": point["error"]} if point["error"] else {})


def tune_rows(report: Json) -> Rows:
    for one in report["changes"]:
        yield {"section": "parameter", **_only(one, "name", "before", "after")}
    for before, after in zip_longest(report["targets_before"], report["targets"]):
        after = after or {"status": "not measured"}
        sides = {"name": before["name"], "before": before["value"], "after": after.get("value")}
        yield {"section": "target", **sides, **_only(after, "low", "high", "status")}
