"""A balance report with one row for each entry, to paste beside the rows of a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterator

from rulekit.game import Game
from rulekit.game.words import Json

_COUNTS = ("offered", "chosen", "fired")


def entry_rows(report: Json, game: Game) -> Iterator[Json]:
    """The sheets' entries come first, with an empty row wherever a sheet has no entry.

    Each header starts with `#`, so the columns are left out of the game once they are pasted.
    """
    levels: dict[str, list[Json]] = {}
    for entry in report["entries"]:
        levels.setdefault(entry["name"], []).append(entry)
    kinds: dict[str, list[str]] = {}
    for finding in report["findings"]:
        kinds.setdefault(finding["subject"], []).append(finding["kind"])
    rows = {name: _row(own, kinds.get(name, [])) for name, own in levels.items()}
    for sheet in game.source.sheets:
        at = {row.number: name for name, row in sheet.rows.items()}
        for number in range(sheet.grid.header.number + 1, max(at) + 1):
            yield rows.pop(at.get(number, ""), {})
    from_sheets = {sheet.catalog.text.replace(" ", "_") for sheet in game.source.sheets}
    for name, row in rows.items():
        entry = levels[name][0]
        if not from_sheets or entry["catalog"] in from_sheets or entry["worth"]:
            yield row


def _row(levels: list[Json], findings: list[str]) -> Json:
    entry = levels[0]
    worth = entry["worth"] or {}
    row = {
        "name": entry["title"],
        "key": entry["name"],
        "catalog": entry["catalog"],
        "worth": worth.get("value"),
        **{name: worth.get(name) for name in ("low", "high")},
        "worth of": worth.get("of"),
        **{name: sum(level[name] for level in levels) for name in _COUNTS},
        "findings": ", ".join(dict.fromkeys(findings)),
    }
    return {f"# {name}": value for name, value in row.items()}
