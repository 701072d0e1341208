"""What each report says, as sentences and tables that the terminal and HTML both show."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import frozen

from rulekit.game.words import Json
from rulekit.lab.phrases import change, count_of, figure, interval, number, points, spelt, wanted
from rulekit.source.overrides import FILE as COMMAND_LINE

Tone = Literal["plain", "good", "bad", "open", "marked"]
_STATUS_TONES: dict[str, Tone] = {"met": "good", "missed": "bad", "undecided": "open"}
_WAYS = {
    "towards": "It moved the game towards its targets.",
    "away": "It moved the game away from its targets.",
    "mixed": "It moved the game towards some targets, and away from others.",
    None: "No move towards or away from a target was found.",
}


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


def _place(found: Json) -> str:
    return "" if found["file"] == COMMAND_LINE else f"{found['file']}:{found['line']}"


def _run(report: Json, games: str) -> str:
    bots = " against ".join(report["players"])
    stopped = ", stopped early" * report["interrupted"]
    return f"{count_of(report['games'], 'game')}{games}, {bots}, seed {report['seed']}{stopped}"


def _figure_row(found: Json) -> Row:
    return Row([found["name"], number(found["value"], found["is_share"]), interval(found)])


def _targets(targets: Sequence[Json], title: str = "Targets") -> Section:
    rows = [
        Row([*_figure_row(one).cells, wanted(one), one["status"]], _STATUS_TONES[one["status"]])
        for one in targets
    ]
    return Section(title, heads=("Target", "Found", "Interval", "Wanted", "Verdict"), rows=rows)


def balance_page(report: Json) -> Page:
    findings = [Note(one["message"], "bad", _place(one)) for one in report["findings"]]
    questions = [Note(one["message"], "open", _place(one)) for one in report["questions"]]
    if report["interrupted"]:
        findings.append(Note("The run was stopped early, so it may have missed things.", "open"))
    sections = [
        Section("Findings", findings or [Note("Nothing was found to be out of balance.", "good")]),
        Section("Open questions", questions),
        _targets(report["targets"]),
        _seats(report),
        Section(
            "How games ended",
            (),
            ("Ending", "Games", "95% interval"),
            [*map(_figure_row, report["endings"])],
        ),
        Section(
            "A game, on average",
            heads=("Measure", "Mean", "95% interval"),
            rows=[*map(_figure_row, report["metrics"])],
            chart="lengths" if len(report["lengths"]["counts"]) > 1 else "",
        ),
        _skill(report["skill"]),
        *_entries(report["entries"]),
        Section("The board", chart="board" if any(map(any, report["board"])) else ""),
    ]
    changed = "".join(f", {override}" for override in report["overrides"])
    return Page(f"Balance of {report['name']}", _run(report, "") + changed, sections)


def _seats(report: Json) -> Section:
    rows = [
        Row([
            *_figure_row({**seat, "value": seat["win_rate"], "is_share": True}).cells,
            "-" if seat["of_decided"]["value"] is None else figure(seat["of_decided"]),
        ])
        for seat in report["seats"]
    ]  # fmt: skip
    rows += [Row([*_figure_row(report[name]).cells, ""]) for name in ("draws", "unfinished")]
    heads = "Result", "All games", "95% interval", "Decided games"
    return Section("Who wins", heads=heads, rows=rows, chart="seats")


def _skill(skill: Json | None) -> Section:
    if not skill:
        return Section("Skill", [Note("Not measured.", "open")])
    if not skill["has_choices"]:
        return Section("Skill", [Note("No player has a choice, so every bot plays alike.")])
    rows = []
    for rung in skill["ladder"]:
        name = f"{rung['stronger']} against {rung['weaker']}"
        cells = _figure_row({**rung, "name": name, "value": rung["score"], "is_share": True}).cells
        rows.append(Row([*cells, f"{rung['games']:,}"]))
    top = skill["ladder"][-1]
    trust = (
        "Deeper search still wins more, so strong players may find what these bots miss."
        if top["low"] > top["even"]
        else "Deeper search was not shown to win more."
    )
    if (greedy := skill["ladder"][2])["high"] < greedy["even"]:
        trust += (
            f" Greedy beats {greedy['stronger']} here, so check what matters most with "
            "--players greedy, or with more simulations."
        )
    footnote = f"An even score is {number(top['even'], True)}. {trust}"
    return Section("Skill", (), ("Bots", "Score", "95% interval", "Games"), rows, "skill", footnote)


def entry_label(row: Json) -> str:
    return f"{row['title']} {row['level']}" if row["level"] else str(row["title"])


def _entries(entries: Sequence[Json]) -> Iterator[Section]:
    for catalog in dict.fromkeys(row["catalog"] for row in entries):
        rows = [row for row in entries if row["catalog"] == catalog]
        title = catalog.replace("_", " ").capitalize()
        if not any(any(row["seen"].values()) for row in rows):
            names = ", ".join(dict.fromkeys(row["title"] for row in rows))
            text = f"No option named these and none took effect, so none was measured: {names}."
            yield Section(title, [Note(text)])
            continue
        footnote = (
            "Offered, chosen and fired are times a game. Worth is the points of win rate that a "
            "seat loses when it may not choose the entry."
        )
        if any(row["ingredient"] for row in rows):
            footnote += " Other entries are made of these, so their worth counts here too."
        if any(row["worth"] and row["worth"]["high"] < 0 for row in rows):
            footnote += " Below zero, the bots do better without it."
        heads = "Entry", "Offered", "Chosen", "Fired", "Worth", "95% interval"
        chart = f"worth {catalog}" if any(row["worth"] for row in rows) else ""
        yield Section(title, (), heads, [*map(_entry_row, rows)], chart, footnote)


def _entry_row(row: Json) -> Row:
    cells = [entry_label(row), *(number(row[use]) for use in ("offered", "chosen", "fired"))]
    if worth := row["worth"]:
        cells += [points(worth["value"]), f"{points(worth['low'])} to {points(worth['high'])}"]
    else:
        cells += ["-", "not measured" if row["offered"] else "not offered"]
    return Row(cells, "bad" if row["dominant"] else "plain")


def compare_page(report: Json) -> Page:
    metrics = report["metrics"]
    main = [one for one in metrics if one["group"] == "game"]
    moves = [one for one in metrics if one["group"] == "moves"]
    moved = [one for one in moves if one["changed"]]
    heads = "Measure", "Before", "After", "Difference", "Interval", "Detectable"
    footnote = (
        "Differences in shares are in points. All the intervals hold together 95% of the time. "
        "A * marks a change. A detectable difference is one that this many games would find "
        "four times in five."
    )
    steady = f"{len(moves) - len(moved)} of the {len(moves)} kinds of move show no change."
    sections = [
        Section("Verdict", list(_verdict(report, main))),
        Section(
            "What changed in the rules",
            [*map(_rule_change, report["changes"])] or [Note("Nothing: the rules are the same.")],
        ),
        _target_moves(report),
        Section("The game", (), heads, [*map(_metric_row, main)], "differences", footnote),
        Section(
            "Moves a game",
            [Note(steady)] if len(moves) > len(moved) else (),
            heads,
            [*map(_metric_row, moved)],
        ),
    ]
    names = dict.fromkeys(report[side]["name"] for side in ("before", "after"))
    title = " against ".join(names) if len(names) > 1 else f"{next(iter(names))}, before and after"
    return Page(title, _run(report, " each"), sections)


def _verdict(report: Json, main: Sequence[Json]) -> Iterator[Note]:
    changed = [one for one in report["metrics"] if one["changed"]]
    changed.sort(key=lambda one: (one not in main, -abs(one["difference"]) / one["detectable"]))
    if changed:
        told = [
            f"{one['name']} from {number(one['before'], one['is_share'])} "
            f"to {number(one['after'], one['is_share'])}"
            for one in changed[:3]
        ]
        more = f", and {len(changed) - 3} more below" if len(changed) > 3 else ""
        yield Note(f"The game changed: {', '.join(told)}{more}.", "marked")
    else:
        sizes = [
            f"{change(one['detectable'], one['is_share'])[1:]}"
            f"{' points' if one['is_share'] else ''} in `{one['name']}`"
            for one in main
            if (one is main[0] or one["name"] == "decisions") and not _is_blind(one)
        ]
        text = "No change found."
        if _is_blind(main[0]):
            text += f" These are too few games to be sure of finding any in `{main[0]['name']}`."
        if sizes:
            text += (
                f" This many games could have found a difference of {' or of '.join(sizes)}."
                " Four times as many would find one half that size."
            )
        yield Note(text)
    if report["targets"]:
        tones: dict[str, Tone] = {"towards": "good", "away": "bad", "mixed": "open"}
        yield Note(_WAYS[report["direction"]], tones.get(report["direction"], "plain"))


def _is_blind(metric: Json) -> bool:
    """Even a share that went from none to all might not have shown."""
    return bool(metric["is_share"] and metric["detectable"] >= 1)


def _rule_change(found: Json) -> Note:
    path, before, after = found["path"], found["before"] or "", found["after"] or ""
    if "\n" in before + after or len(before + after) > 60:
        compared = difflib.unified_diff(before.splitlines(), after.splitlines(), n=0)
        lines = [line for line in list(compared)[2:] if not line.startswith("@@")]
        return Note(path, place=_place(found), lines=lines)
    if found["before"] is None:
        return Note(f"{path} is new{after and ': '}{after}", place=_place(found))
    now = "removed" if found["after"] is None else after or "empty"
    return Note(f"{path} was {before or 'empty'}, and is now {now}", place=_place(found))


def _metric_row(metric: Json) -> Row:
    is_share = metric["is_share"]
    size, low, high, least = (
        change(metric[name], is_share) for name in ("difference", "low", "high", "detectable")
    )
    least = "none" if _is_blind(metric) else least[1:]
    sides = (number(metric[side], is_share) for side in ("before", "after"))
    cells = [metric["name"] + " *" * metric["changed"], *sides, size, f"{low} to {high}", least]
    return Row(cells, "marked" if metric["changed"] else "plain")


def _target_moves(report: Json) -> Section:
    rows = [
        Row(
            [
                one["name"],
                wanted(one),
                one["status_before"] or "-",
                one["status"],
                one["direction"] or "no change found",
            ],
            _STATUS_TONES[one["status"]],
        )
        for one in report["targets"]
    ]
    return Section("Targets", heads=("Target", "Wanted", "Before", "After", "Moved"), rows=rows)


def swept_names(report: Json) -> list[str]:
    """The figures that a sweep leads with: its targets, who wins, and how long a game is."""
    point = next(point for point in report["points"] if point["games"])
    usual = ("first seat wins", "draws", "decisions")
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
        rows.append(Row(cells, _STATUS_TONES.get(status, "plain")))
    footnote = "Each figure has the margin of its own 95% interval. Every row plays the same seeds."
    sections = [
        Section("Results", (), (*parameters, *names, "Targets"), rows, "sweep", footnote),
        Section("Where the rules fail", errors),
    ]
    title = f"{report['name']}, by {' and '.join(parameters)}"
    return Page(title, _run(report, " a row"), sections)


def _briefly(found: Json | None) -> str:
    if not found or found["value"] is None:
        return "-"
    margin = change((found["high"] - found["low"]) / 2, found["is_share"])[1:]
    return f"{number(found['value'], found['is_share'])} ±{margin}"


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
    notes = [Note(text, _STATUS_TONES.get(verdict, "open"))] + [
        Note(
            f"{one['name']}: {spelt(one['before'])} to {spelt(one['after'])}", "marked", _place(one)
        )
        for one in changes
    ]
    sections = [Section("Result", notes), _targets(report["targets_before"], "As they are")]
    if changes:
        sections.append(_targets(report["targets"], "With these values"))
    trials = f"{count_of(report['trials'], 'trial')} of {report['trial_games']:,} games, then "
    return Page(
        f"Tuning {report['name']}", trials * bool(report["trials"]) + _run(report, ""), sections
    )
