"""Shows the lab's reports in a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rulekit.game.words import Json
from rulekit.lab.showing.pages import Note, Page, Section
from rulekit.lab.showing.phrases import number, spelt
from rulekit.lab.showing.search_pages import swept_names
from rulekit.present.colors import ink_on, mixed
from rulekit.present.geometry import places_of
from rulekit.present.text.boards import draw_boards
from rulekit.present.text.canvas import ROOMY, Brush, Look
from rulekit.present.text.console import console
from rulekit.source.diagnostics import printable

_STYLES = {"plain": "", "good": "green", "bad": "red", "open": "yellow", "marked": "cyan"}
_WIDEST_TEXT, _PIPED_WIDTH = 100, 400
_BAR, _MOST_BARS = 36, 24
_COLD, _HOT, _HOTTEST = "#22303c", "#8fd3ff", 9


def show_page(page: Page, report: Json) -> None:
    out = console()
    if not out.is_terminal:
        out.width = _PIPED_WIDTH  # so that no row of a table is folded
    out.print(Text(printable(page.title), "bold"))
    out.print(Text(printable(page.subtitle), "dim"))
    for section in page.sections:
        if not (section.notes or section.rows or section.chart == "board"):
            continue
        out.print(Text(f"\n{printable(section.title)}", "bold"))
        for note in section.notes:
            _show_note(out, note)
        if section.rows:
            out.print(_table(section), soft_wrap=False)
        if section.footnote:
            _indented(out, Text(section.footnote, "dim"))
        if section.chart == "sweep" and len(report["points"]) <= _MOST_BARS:
            _show_bars(out, report)
        if section.chart == "board":
            _show_heat(out, report["heat"])


def _show_heat(out: Console, heat: Json) -> None:
    put, most = heat["put"], max(heat["put"].values())

    def look(name: str, _: Json, ground: str, width: int) -> Look:
        shade = mixed(_COLD, _HOT, put[name] / most)
        mark = str(round(_HOTTEST * put[name] / most)) if put[name] else "."
        body = Text(" " * (width > 2) + mark, f"{ink_on(shade)} on {shade}")
        return Look(body, shade, line=shade if put[name] else None, is_blank=not put[name])

    used = [one | {"edges": []} for one in heat["boards"] if any(map(put.get, places_of([one])))]
    key = f"{_HOTTEST} stands for {most:.2g} a game, 0 for hardly any, and a dot for none."
    _indented(out, Text(f"Pieces put on each place: {key}", "dim"))
    for line in draw_boards(Brush(out, _COLD, look, {}), used, ROOMY)[0]:
        out.print(line, soft_wrap=True)


def _indented(out: Console, text: Text) -> None:
    if out.is_terminal:
        out.print(Padding(text, (0, 0, 0, 2), expand=False), width=min(out.width, _WIDEST_TEXT))
    else:
        out.print(Text("  ") + text)


def _show_note(out: Console, note: Note) -> None:
    place = f"{printable(note.place)}: " if note.place else ""
    _indented(out, Text.assemble((place, "dim"), (printable(note.text), _STYLES[note.tone])))
    for line in note.lines:
        _indented(out, Text(f"  {printable(line)}", "green" if line.startswith("+") else "red"))
    if note.command:  # left for the terminal to wrap, so that it is copied as one line
        out.print(Text(f"    {printable(note.command)}", "bold"), soft_wrap=True)


def _table(section: Section) -> Padding:
    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, head in enumerate(section.heads):
        title = Text(printable(head))
        table.add_column(title, justify="right" if at else "left", overflow="fold", header_style="")
    for row in section.rows:
        table.add_row(*(Text(printable(cell)) for cell in row.cells), style=_STYLES[row.tone])
    return Padding(table, (0, 0, 0, 2), expand=False)


def _show_bars(out: Console, report: Json) -> None:
    points: Sequence[Json] = [point for point in report["points"] if not point["error"]]
    for name in swept_names(report):
        bars = [
            (" ".join(map(spelt, point["values"].values())), one)
            for point in points
            for one in point["metrics"]
            if one["name"] == name and one["value"] is not None
        ]
        if not any(one["value"] for _, one in bars):
            continue
        most, width = max(abs(one["value"]) for _, one in bars), max(len(at) for at, _ in bars)
        out.print(Text(f"\n{printable(name)}", "bold"))
        for at, one in bars:
            bar = ("█" if out.encoding.startswith("utf") else "#") * round(
                _BAR * abs(one["value"]) / most
            )
            value = number(one["value"], one["is_share"])
            out.print(Text.assemble(f"  {at:>{width}} ", (bar, "cyan"), f" {value}"))
