"""Settles which pieces have each stat, and where it starts for those whose entries print it."""

from __future__ import annotations

from rulekit.check.code.convert import fixed, need
from rulekit.check.code.fields import field_at, field_names, fields_at
from rulekit.check.scope import Scope
from rulekit.check.terms import Stat
from rulekit.check.types import NUMBER
from rulekit.syntax import declarations as written


def give_printed_starts(scope: Scope) -> None:
    checker = scope.checker
    for declared in checker.file.stats:
        stat = checker.stats.get(("piece", declared.name.name))
        if stat and declared.holder == "piece" and not stat.type.is_unknown:
            _give_to_catalogs(scope, declared, stat)
            if stat.name in field_names(checker):
                _print(scope, stat)


def _give_to_catalogs(scope: Scope, declared: written.Stat, stat: Stat) -> None:
    """The pieces of other catalogs start with nothing."""
    rules, wanted = scope.rules, {name.name for name in declared.of}
    for name in declared.of:
        catalogs = [catalog.name.name for catalog in scope.checker.file.catalogs]
        scope.checker.no_such("catalog", name, catalogs)
    for entry in rules.entries if wanted else ():
        if entry.catalog in wanted:
            stat.kinds.add(entry.id)
        elif stat.type.item is None and stat.start != _within(stat, 0):
            levels = range(1, rules.top_level + 1)
            stat.printed.update({(entry.id, level): _within(stat, 0) for level in levels})


def _print(scope: Scope, stat: Stat) -> None:
    """A stat with no start but the printed ones belongs to the entries that print it."""
    checker, printing = scope.checker, set()
    for entry in scope.rules.entries:
        for level in range(1, scope.rules.top_level + 1):
            if field := fields_at(checker, entry.id, level).get(stat.name):
                printing.add(entry.id)
                stat.printed[entry.id, level] = _printed(scope, stat, field, entry.id, level)
    if stat.kinds or stat.start == _within(stat, 0):
        stat.kinds.update(printing)


def _printed(scope: Scope, stat: Stat, field: written.Definition, entry: int, level: int) -> int:
    name, at = stat.name, field.value.place
    term = field_at(scope.checker, name, entry, level)
    if term is None or stat.type.item is not None:
        what = "takes values" if term is None else "is a list"
        message = f"Every piece has a stat `{name}`, and it cannot start from a field that {what}."
        scope.fail(field.name.place, "duplicate-name", message, "Rename one of them.")
        return 0
    value = fixed(scope, need(scope, term, stat.type, at), at, f"The printed `{name}`")
    if not isinstance(value, int):
        return 0
    if stat.type == NUMBER and value != _within(stat, value):
        span = "..".join("" if end is None else str(end) for end in (stat.low, stat.high))
        message = f"`{name}` starts at {value} here, outside its range of `{span}`."
        scope.fail(at, "out-of-range", message, "Change this, or widen the range.")
    return value


def _within(stat: Stat, value: int) -> int:
    value = value if stat.high is None else min(value, stat.high)
    return value if stat.low is None else max(value, stat.low)
