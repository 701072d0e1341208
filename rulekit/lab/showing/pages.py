"""What a report is made of: sentences and tables that the terminal and HTML both show."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from rulekit.game.words import Json
from rulekit.lab.showing.phrases import count_of, interval, number, wanted
from rulekit.source.overrides import FILE as COMMAND_LINE

Tone = Literal["plain", "good", "bad", "open", "marked"]
STATUS_TONES: dict[str, Tone] = {"met": "good", "missed": "bad", "undecided": "open"}


@frozen
class Note:
    text: str
    tone: Tone = "plain"
    place: str = ""
    lines: Sequence[str] = ()  # of a rule, each after `-` or `+`
    command: str = ""  # to be copied and run


@frozen
class Row:
    cells: Sequence[str]
    tone: Tone = "plain"


@frozen
class Section:
    title: str
    notes: Sequence[Note] = ()
    heads: Sequence[str] = ()
    rows: Sequence[Row] = ()
    chart: str = ""  # its name in `charts.py`
    footnote: str = ""


@frozen
class Page:
    title: str
    subtitle: str
    sections: Sequence[Section]


def place_of(found: Json) -> str:
    return "" if found["file"] == COMMAND_LINE else f"{found['file']}:{found['line']}"


def run_line(report: Json, games: str) -> str:
    """How the games were played. `games` says what their count is for."""
    names = report["players"]
    bots = (
        f"{names[0]} in every seat"
        if len(set(names)) == 1 and names[2:]
        else " against ".join(names)
    )
    if report["learners"]:
        practice = count_of(report["practice"], "game")
        bots += f" ({report['learners']} learners, each with {practice} of practice)"
    parts = [f"{count_of(report['games'], 'game')}{games}", bots, f"seed {report['seed']}"]
    return ", ".join(
        [*parts, *report.get("overrides", ()), *["stopped early"] * report["interrupted"]]
    )


def finding_note(found: Json, tone: Tone) -> Note:
    text = " ".join(filter(None, [found["message"], found.get("advice")]))
    return Note(text, tone, place_of(found), command=found.get("command") or "")


def figure_row(found: Json) -> Row:
    return Row([found["name"], number(found["value"], found["is_share"]), interval(found)])


def targets_section(targets: Sequence[Json], title: str = "Targets") -> Section:
    rows = [
        Row(
            [*figure_row(_with_entry(one)).cells, wanted(one), one["status"]],
            STATUS_TONES[one["status"]],
        )
        for one in targets
    ]
    return Section(title, heads=("Target", "Found", "Interval", "Wanted", "Verdict"), rows=rows)


def _with_entry(target: Json) -> Json:
    """A catalog's figure is that of its worst entry."""
    return (
        target | {"name": f"{target['name']}: {target['entry']}"} if "entry" in target else target
    )
