"""What a comparison says."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Sequence

from rulekit.game.words import Json
from rulekit.lab.showing.pages import (
    STATUS_TONES,
    Note,
    Page,
    Row,
    Section,
    Tone,
    finding_note,
    place_of,
    run_line,
)
from rulekit.lab.showing.phrases import (
    change,
    number,
    wanted,
)


def compare_page(report: Json) -> Page:
    groups = {
        name: [one for one in report["metrics"] if one["group"] == name]
        for name in ("game", "worth", "moves")
    }
    sections = [
        Section("Verdict", list(_verdict(report, groups["game"]))),
        Section(
            "What changed in the rules",
            [*map(_rule_change, report["changes"])] or [Note("Nothing: the rules are the same.")],
        ),
        *(() if report["identical"] else _figures(report, groups)),
    ]
    names = dict.fromkeys(report[side]["name"] for side in ("before", "after"))
    title = " against ".join(names) if len(names) > 1 else f"{next(iter(names))}, before and after"
    return Page(title, run_line(report, " each"), sections)


def _figures(report: Json, groups: dict[str, list[Json]]) -> Iterator[Section]:
    heads = "Before", "After", "Difference", "Interval", "Detectable"
    footnote = (
        "Differences in shares are in points. All the intervals hold together 95% of the time. "
        "A * marks a change. A detectable difference is one that this many games would find "
        "four times in five."
    )
    moves = groups["moves"]
    moved = [one for one in moves if one["changed"]]
    steady = f"{len(moves) - len(moved)} of the {len(moves)} kinds of move show no change."
    tones: dict[str, Tone] = {"broke": "bad", "remains": "open"}
    faults = [finding_note(one, tone) for sort, tone in tones.items() for one in report[sort]]
    yield Section("What is wrong after the change", faults)
    yield _target_moves(report)
    yield Section(
        "The game",
        (),
        ("Measure", *heads),
        [*map(_metric_row, groups["game"])],
        "differences",
        footnote,
    )
    worths = [one | {"name": one["name"].removeprefix("worth of ")} for one in groups["worth"]]
    yield Section("Worth, in points of win rate", (), ("Of", *heads), [*map(_metric_row, worths)])
    notes = [Note(steady)] if len(moves) > len(moved) else []
    yield Section("Moves a game", notes, ("Move", *heads), [*map(_metric_row, moved)])


def _verdict(report: Json, main: Sequence[Json]) -> Iterator[Note]:
    tone: Tone = "bad" if report["broke"] else "good" if report["mended"] else "plain"
    yield from (finding_note(one, "bad") for one in report["leaks"])
    yield Note(report["summary"], "open" if report["broke"] and report["mended"] else tone)
    yield from (finding_note(one, "bad") for one in report["weak_bots"])
    changed = [one for one in report["metrics"] if one["changed"]]
    changed.sort(
        key=lambda one: (one["group"] == "moves", -abs(one["difference"]) / one["detectable"])
    )
    if changed:
        told = [
            f"{one['name']} from {number(one['before'], one['is_share'])} "
            f"to {number(one['after'], one['is_share'])}"
            for one in changed[:3]
        ]
        more = f", and {len(changed) - 3} more below" if len(changed) > 3 else ""
        yield Note(f"The game changed: {', '.join(told)}{more}.", "marked")
    elif not report["identical"]:
        sizes = [
            f"{change(one['detectable'], one['is_share'])[1:]}"
            f"{' points' if one['is_share'] else ''} in `{one['name']}`"
            for one in main
            if (one is main[0] or one["name"] == "decisions") and not _is_blind(one)
        ]
        if _is_blind(main[0]):
            yield Note(f"These are too few games to be sure of finding any in `{main[0]['name']}`.")
        if sizes:
            yield Note(f"This run could have found a difference of {' or of '.join(sizes)}.")


def _is_blind(metric: Json) -> bool:
    """Even a share that went from none to all might not have shown."""
    return bool(metric["is_share"] and metric["detectable"] >= 1)


def _rule_change(found: Json) -> Note:
    path, before, after = found["path"], found["before"] or "", found["after"] or ""
    if "\n" in before + after or len(before + after) > 60:
        compared = difflib.unified_diff(before.splitlines(), after.splitlines(), n=0)
        lines = [line for line in list(compared)[2:] if not line.startswith("@@")]
        return Note(path, place=place_of(found), lines=lines)
    if found["before"] is None:
        return Note(f"{path} is new{after and ': '}{after}", place=place_of(found))
    now = "removed" if found["after"] is None else after or "empty"
    return Note(f"{path} was {before or 'empty'}, and is now {now}", place=place_of(found))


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
            STATUS_TONES[one["status"]],
        )
        for one in report["targets"]
    ]
    return Section("Targets", heads=("Target", "Wanted", "Before", "After", "Moved"), rows=rows)
