"""What the balance report says."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulekit.game.words import Json
from rulekit.lab.showing.pages import (
    Note,
    Page,
    Row,
    Section,
    figure_row,
    finding_note,
    run_line,
    targets_section,
)
from rulekit.lab.showing.phrases import (
    count_of,
    figure,
    listed,
    number,
    percent,
    points,
    sentence,
    with_interval,
)

_OFTEN = 0.5  # times a game


def balance_page(report: Json) -> Page:
    findings = _findings(report["findings"])
    questions = [finding_note(one, "open") for one in report["questions"]]
    if report["interrupted"]:
        findings.append(Note("The run was stopped early, so it may have missed things.", "open"))
    sections = [
        Section("Findings", findings or [Note("Nothing was found to be out of balance.", "good")]),
        Section("Open questions", questions),
        targets_section(report["targets"]),
        _seats(report),
        Section(
            "How games ended",
            (),
            ("Ending", "Games", "95% interval"),
            [*map(figure_row, report["endings"])],
        ),
        Section(
            "A game, on average",
            heads=("Measure", "Mean", "95% interval"),
            rows=[*map(figure_row, report["metrics"])],
            chart="lengths" if len(report["lengths"]["counts"]) > 1 else "",
        ),
        _skill(report["skill"]),
        *_entries(report),
        _uses(report["uses"]),
        Section("Better together", [*map(_pair, report["pairs"])]),
        _ways(report),
        Section("The board", chart="board" if report["heat"] else ""),
    ]
    return Page(f"Balance of {report['name']}", run_line(report, ""), sections)


def _findings(findings: Sequence[Json]) -> list[Note]:
    """Advice that would only be repeated is given once."""
    notes, given = [], set()
    for one in findings:
        is_repeated = not one.get("command") and one.get("advice") in given
        notes.append(finding_note(one | {"advice": None} if is_repeated else one, "bad"))
        given.add(one.get("advice"))
    return notes


def _seats(report: Json) -> Section:
    teams, seats = report["teams"], {seat["name"]: seat for seat in report["seats"]}
    is_shared, has_stakes = len(teams) == 1, bool(report["stake"])
    rows = []
    for team in teams:
        seat = seats[team[0]]
        name = "won" if is_shared else listed(team, 8)
        cells = figure_row(
            {**seat, "name": name, "value": seat["win_rate"], "is_share": True}
        ).cells
        decided = "-" if seat["of_decided"]["value"] is None else figure(seat["of_decided"])
        rows.append(
            Row(
                [
                    *cells,
                    *[decided] * (not is_shared),
                    *([figure(seat["stakes"])] if has_stakes else []),
                ]
            )
        )
    heads = [
        "Result",
        "All games",
        "95% interval",
        *["Decided games"] * (not is_shared),
        *["Stakes a game"] * has_stakes,
    ]
    for kind, name in unwon_results(report).items():
        cells = figure_row(report[kind] | {"name": name}).cells
        rows.append(Row([*cells, *[""] * (len(heads) - len(cells))]))
    notes = []
    if found := report["difficulty"]:
        good, random = (percent(found[rate]) for rate in ("win_rate", "random_win_rate"))
        text = f"Difficulty: {found['label']}. The bots win {good}, and random play {random}."
        notes.append(Note(text))
    return Section("Who wins", notes, heads, rows, "seats")


def unwon_results(report: Json) -> dict[str, str]:
    """The keys of the results with no winner that are worth a row, and their names."""
    is_shared = len(report["teams"]) == 1
    names = {} if is_shared else {"draws": "draws"}
    if report["losses"]["count"] or report["difficulty"]:
        names["losses"] = "lost" if is_shared else "lost by all"
    return names | {"unfinished": "unfinished"}


def _skill(skill: Json | None) -> Section:
    if not skill:
        return Section("Skill", [Note("Not measured.", "open")])
    if not skill["has_choices"]:
        return Section("Skill", [Note("No player has a choice, so every bot plays alike.")])
    rows = []
    for rung in skill["ladder"]:
        name = f"{rung['stronger']} against {rung['weaker']}"
        cells = figure_row({**rung, "name": name, "value": rung["score"], "is_share": True}).cells
        rows.append(Row([*cells, percent(rung["even"]), f"{rung['games']:,}"]))
    footnote = "Even is what the second bot scores in the first one's place."
    top = skill["ladder"][3]
    if not top["stronger"].startswith("trained") and top["low"] > top["even"]:
        footnote += (
            " Deeper search still wins more, so strong players may find what these bots miss."
        )
    heads = "Bots", "Score", "95% interval", "Even", "Games"
    return Section("Skill", (), heads, rows, "skill", footnote)


def whole_entries(entries: Sequence[Json]) -> list[Json]:
    """A row for each entry, with the counts of all its levels added up."""
    rows: dict[tuple[str, str], Json] = {}
    for row in entries:
        known = rows.setdefault((row["catalog"], row["name"]), row)
        if known is not row:
            counts = {use: known[use] + row[use] for use in ("offered", "chosen", "fired")}
            seen = {use: count + row["seen"][use] for use, count in known["seen"].items()}
            rows[row["catalog"], row["name"]] = known | counts | {"seen": seen}
    return list(rows.values())


def _entries(report: Json) -> Iterator[Section]:
    entries = whole_entries(report["entries"])
    for catalog in dict.fromkeys(row["catalog"] for row in entries):
        rows = [row for row in entries if row["catalog"] == catalog]
        title = catalog.replace("_", " ").capitalize()
        if not any(any(row["seen"].values()) or row["worth"] for row in rows):
            names = ", ".join(row["title"] for row in rows)
            text = f"No option named these and none took effect, so none was measured: {names}."
            yield Section(title, [Note(text)])
            continue
        unit = "points of win rate"
        if report["stake"]:
            unit = f"points, each {report['stake'] / 50:.2g} in stakes,"
        footnote = (
            f"Chosen and fired are times a game. Worth is the {unit} that a seat loses without it."
        )
        has_text = any(row["text_worth"] for row in rows)
        if has_text:
            footnote += " Text is what it loses when the entry's own rules do nothing for it."
        if any(row["ingredient"] for row in rows):
            footnote += " Other entries are made of these, so their worth counts here too."
        heads = ["Entry", "Chosen", "Fired", "Worth of", "Worth", *["Text"] * has_text]
        chart = f"worth {catalog}" if any(row["worth"] for row in rows) else ""
        yield Section(
            title, (), heads, [_entry_row(row, has_text) for row in rows], chart, footnote
        )


def _entry_row(row: Json, has_text: bool) -> Row:
    cells = [row["title"], *(number(row[use]) for use in ("chosen", "fired"))]
    if worth := row["worth"]:
        what = {"text": "its text", "deck": "being dealt"}.get(
            worth["question"], worth["of"].split()[0]
        )
        cells += [what, with_interval(worth)]
    else:
        cells += ["-", "not measured" if any(row["seen"].values()) else "never met"]
    cells += [with_interval(row["text_worth"]) if row["text_worth"] else "-"] * has_text
    return Row(cells, "bad" if row["dominant"] else "open" if row["weak"] else "plain")


def _when(quartiles: Sequence[float] | None) -> str:
    if not quartiles:
        return "-"
    first, middle, last = quartiles
    word = "early" if middle < 0.35 else "late" if middle > 0.65 else "midway"
    word = "all game" if last - first > 0.4 and word == "midway" else word
    return f"{word} ({points(first)}% to {points(last)}%)"


def _uses(uses: Sequence[Json]) -> Section:
    often = [one for one in uses if one["made"] >= _OFTEN or one["low"] > 0 or one["high"] < 0]
    rows = [
        Row([one["move"], number(one["made"]), with_interval(one, "worth"), _when(one["when"])])
        for one in often
    ]
    footnote = "When is how far through a game the middle half of such moves are made."
    if rare := len(uses) - len(often):
        footnote += f" `--json` has the {count_of(rare, 'move')} that the bots seldom made, too."
    return Section("Moves", (), ("Move", "A game", "Worth", "When"), rows, footnote=footnote)


def _pair(pair: Json) -> Note:
    return Note(
        f"{sentence(pair['use'])} is worth {points(pair['with'])} points, but only "
        f"{points(pair['without'])} in a game without {pair['partner']}."
    )


def _ways(report: Json) -> Section:
    rows = []
    for way in report["ways"]:
        moves = ", ".join(f"{name} {number(count)}" for name, count in way["moves"].items())
        found = [f"{way['learners']} of {report['learners']}"] * bool(report["learners"])
        rows.append(
            Row([moves or "no move in particular", percent(way["share"]), way["ending"], *found])
        )
    heads = [
        "The winner's moves, a game",
        "Wins",
        "Usual ending",
        *["Learners"] * bool(report["learners"]),
    ]
    has_choices = report["skill"] and report["skill"]["has_choices"]
    notes = (
        [Note("The bots' wins do not fall into distinct kinds.")]
        if has_choices and not rows
        else []
    )
    return Section("Ways of winning", notes, heads, rows)
