"""What a sweep and a tuning say."""

from __future__ import annotations

from attrs import evolve

from rulekit.game.words import Json
from rulekit.lab.showing.pages import (
    STATUS_TONES,
    Note,
    Page,
    Row,
    Section,
    place_of,
    run_line,
    targets_section,
)
from rulekit.lab.showing.phrases import (
    count_of,
    figure,
    listed,
    spelt,
)


def swept_names(report: Json) -> list[str]:
    """The figures that a sweep leads with: its targets, who wins, and how long a game is."""
    point = next(point for point in report["points"] if point["games"])
    usual = ("win rate", "first seat stakes", "first seat wins", "draws", "decisions")
    names = [one["name"] for one in point["targets"]]
    names += [one["name"] for one in point["metrics"] if one["name"] in usual]
    return list(dict.fromkeys(names))


def sweep_page(report: Json) -> Page:
    names, parameters = swept_names(report), report["parameters"]
    rows, errors = [], []
    for point in report["points"]:
        values = [spelt(value) for value in point["values"].values()]
        if point["error"]:
            at = ", ".join(map("=".join, zip(parameters, values, strict=True)))
            errors.append(Note(f"With {at}: {point['error']}", "bad"))
            continue
        figures = {one["name"]: one for one in point["metrics"]}
        statuses = {one["status"] for one in point["targets"]}
        status = next((one for one in ("missed", "undecided", "met") if one in statuses), "-")
        if point["games"] < report["games"]:
            status = f"{status}, of {point['games']:,} games" if point["games"] else "not measured"
        cells = [*values, *(_briefly(figures.get(name)) for name in names), status]
        rows.append(Row(cells, STATUS_TONES.get(status, "plain")))
    footnote = "Each figure has its 95% interval. Every row plays the same seeds."
    sections = [
        Section("Results", (), (*parameters, *names, "Targets"), rows, "sweep", footnote),
        Section("Where the rules fail", errors),
    ]
    title = f"{report['name']}, by {' and '.join(parameters)}"
    return Page(title, run_line(report, " a row"), sections)


def _briefly(found: Json | None) -> str:
    if not found or found["value"] is None:
        return "-"
    return figure(found)


def tune_page(report: Json) -> Page:
    verdict, changes = report["verdict"], report["changes"]
    subject = "These values" if changes else "The rules as they are"
    text = {
        "met": f"{subject} meet every target, on fresh seeds.",
        "undecided": f"{subject} seem to meet every target, but there were not enough games to be "
        "sure. Raise `--games` to settle it.",
        "missed": "No values were found that meet every target. "
        f"{subject} came nearest. Widen a range, or raise `--trials`.",
        "interrupted": "The search was stopped, and nothing was written. "
        + (
            "These values did best so far, but were not measured on fresh seeds."
            if changes
            else "No better values had been found."
        ),
    }[verdict]
    notes = [Note(text, STATUS_TONES.get(verdict, "open"))] + [
        Note(
            f"{one['name']}: {spelt(one['before'])} to {spelt(one['after'])}",
            "marked",
            place_of(one),
        )
        for one in changes
    ]
    if 0 < len(report["searched"]) < report["numbers"]:
        names = listed([f"`{name}`" for name in report["searched"]])
        notes.append(
            Note(f"Of {report['numbers']} numbers, those that mattered most were {names}.")
        )
    elif report["trials"] and not report["searched"] and not report["interrupted"]:
        notes.append(Note(f"None of the {report['numbers']} numbers bears on the targets."))
    sections = [Section("Result", notes), targets_section(report["targets_before"], "As they are")]
    if changes:
        sections.append(targets_section(report["targets"], "With these values"))
    wider = "The intervals are wider than 95%, because the best of several values is picked."
    sections[-1] = evolve(sections[-1], footnote=wider)
    trials = f"{count_of(report['trials'], 'trial')} of {report['trial_games']:,} games, then "
    return Page(
        f"Tuning {report['name']}", trials * bool(report["trials"]) + run_line(report, ""), sections
    )
