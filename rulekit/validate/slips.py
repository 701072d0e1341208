"""Warns of slips that leave cards with no number or no owner, and the game playing on."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.analysis.zones import zone_named
from rulekit.check.code.decks import COUNT_FIELDS
from rulekit.check.model import Rules
from rulekit.check.terms import Op, Read, Stat, Value, walk
from rulekit.check.types import NUMBER
from rulekit.check.uses import terms_in_play, terms_of
from rulekit.source import Place, Report
from rulekit.syntax import RuleFile, tree
from rulekit.validate.unused import names_in_code

_ENOUGH_ROWS = 8  # for one blank cell among them to stand out


def warn_of_slips(file: RuleFile, rules: Rules, report: Report) -> None:
    read = names_in_code(file)
    counts = {*COUNT_FIELDS, *(deck.name.name for deck in file.decks)}
    for catalog in file.catalogs:
        rows = [entry for entry in catalog.entries if entry.name.place.header]
        defaults = {one.name.name for one in catalog.defaults.fields} if catalog.defaults else ()
        columns: dict[str, dict[str, Place]] = {}
        for row in rows:
            for one in row.fields:
                if (
                    isinstance(one.value, tree.Number)
                    and one.name.place.header
                    and one.name.name not in counts
                ):
                    columns.setdefault(one.name.name, {})[row.name.name] = one.name.place
        for name, cells in columns.items():
            at = next(iter(cells.values()))
            blank = [row for row in rows if all(one.name.name != name for one in row.fields)]
            if name not in read:
                _warn_of_other_name(rules, name, at, report)
            elif len(blank) == 1 and len(rows) >= _ENOUGH_ROWS and name not in defaults:
                message = f"This is the only row with no `{at.header}`, so rules read 0 for it."
                report.warning(
                    blank[0].name.place, "blank-cell", message, "If 0 is meant, write it."
                )
    _warn_of_no_owner(rules, report)


def _warn_of_other_name(rules: Rules, column: str, at: Place, report: Report) -> None:
    """A column `ATK` that no rule reads, beside a stat `attack` that no card prints."""
    read = {term.stat for term in terms_in_play(rules) if isinstance(term, Read)}
    for stat in rules.stats:
        is_bare = stat.holder == "piece" and stat.type == NUMBER and not stat.start
        if is_bare and stat in read and not stat.printed:
            letters = iter(stat.name.lower())
            is_short_for_it = all(letter in letters for letter in column.lower())
            if is_short_for_it or not _may_rise(rules, stat):
                message = (
                    f"No rule reads the column `{at.header}`, and no card prints `{stat.name}`, "
                    "which starts at 0 on them all."
                )
                report.warning(
                    at, "misspelt-field", message, "If they are one, give them one name."
                )
                return


def _may_rise(rules: Rules, stat: Stat) -> bool:
    for action in rules.actions():
        if isinstance(action, actions.Change) and action.stat is stat:
            if action.way not in ("-=", "at most"):
                return True
        elif isinstance(action, actions.Make) and stat in dict(action.stats):
            return True
    return False


def _warn_of_no_owner(rules: Rules, report: Report) -> None:
    """A piece that is made in a player's zone is not theirs, though its rules speak of `owner`."""
    for action in rules.actions():
        match action:
            case actions.Make(kind=Value(value=int(kind)), owner=Value(value=0), where=where):
                zone = zone_named(rules, where)
                if zone and zone.each_player and _needs_owner(rules, kind):
                    name = rules.entries[kind - 1].name
                    message = f"This `{name}` has no owner, though its own rules ask for one."
                    fix = f"Say whose it is, as in `new {name} owned by me`."
                    report.warning(action.place, "no-owner", message, fix)


def _needs_owner(rules: Rules, kind: int) -> bool:
    bodies = [one.body for one in rules.standings if kind in one.ability.entries]
    bodies += [one.routine.body for one in rules.triggers if kind in one.ability.entries]
    return any(
        isinstance(part, Op) and part.op == "owner" and getattr(part.args[0], "name", "") == "this"
        for body in bodies
        for action in actions.actions_in(body)
        for term in terms_of(action)
        for part in walk(term)
    )
