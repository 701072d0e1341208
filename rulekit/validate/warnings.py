"""Warns of what is legal but probably wrong."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from rulekit.check import check_rules
from rulekit.check.model import Rules
from rulekit.check.types import ENTRY, Constant, list_of
from rulekit.source import Place, Report, Source
from rulekit.source.overrides import FILE as COMMAND_LINE
from rulekit.syntax import RuleFile
from rulekit.syntax.declarations import Parameter
from rulekit.validate.branches import warn_of_dead_branches
from rulekit.validate.slips import warn_of_slips
from rulekit.validate.ties import warn_of_unfair_ties
from rulekit.validate.unused import warn_of_unused

# Each trial checks the whole file, so with more ends than this some share one.
_TRIALS = 16


def warn(source: Source, file: RuleFile, rules: Rules, report: Report) -> None:
    """The rules must have no errors: a misspelt name would leave the right one unused."""
    own = {source.file, COMMAND_LINE, *(sheet.file for sheet in source.own_sheets)}
    dealt = (rules.entries[one - 1].name for deck in rules.decks.cards.values() for one in deck)
    warn_of_unused(file, dealt, own, report)
    warn_of_slips(file, rules, report)
    warn_of_dead_branches(file, rules, report)
    warn_of_unfair_ties(rules, report)
    _warn_of_patterns(file, rules, own, report)
    lows = [(one, one.low) for one in file.parameters if one.low not in (None, one.value)]
    highs = [(one, one.high) for one in file.parameters if one.high not in (None, one.value)]
    trials = _TRIALS if len(lows) + len(highs) <= 2 * _TRIALS else _TRIALS // 2
    for ends in (lows, highs):
        for first in range(min(len(ends), trials)):
            _try_ends(evolve(file, tests=()), ends[first::trials], report)


def _warn_of_patterns(file: RuleFile, rules: Rules, own: set[str], report: Report) -> None:
    """A pattern is a field that lists entries."""
    entries = [entry for catalog in file.catalogs for entry in catalog.entries]
    seen: dict[tuple[str, str, Constant], tuple[str, Place]] = {}
    for declared, entry in zip(entries, rules.entries, strict=True):
        for field in declared.fields:
            name, place = field.name.name, field.name.place
            kind, items = entry.faces[0].fields.get(name, (None, 0))
            if kind != list_of(ENTRY) or not isinstance(items, tuple) or len(items) < 2:
                continue
            keys = [(entry.catalog, name, way) for way in (items, items[::-1])]
            if key := next((key for key in keys if key in seen), None):
                other, other_place = seen[key]
                way = "" if key == keys[0] else ", read backwards"
                is_changed_there = other_place.file in own and place.file != other_place.file
                report.warning(
                    other_place if is_changed_there and place.file != COMMAND_LINE else place,
                    "same-pattern",
                    f"`{other}` and `{entry.name}` have the same `{name}`{way}.",
                    "Whatever makes one makes the other too, so change one of them.",
                )
            else:
                seen[keys[0]] = entry.name, place


def _try_ends(file: RuleFile, ends: Sequence[tuple[Parameter, int | None]], report: Report) -> None:
    values, trial = {one.name.name: end for one, end in ends if end is not None}, Report()
    changed = (evolve(one, value=values.get(one.name.name, one.value)) for one in file.parameters)
    check_rules(evolve(file, parameters=tuple(changed)), trial)
    error = next((one for one in trial.diagnostics if one.severity == "error"), None)
    if error and len(ends) > 1:
        _try_ends(file, ends[::2], report)
        _try_ends(file, ends[1::2], report)
    elif error:
        (parameter, end), at = ends[0], error.place
        where = f"line {at.line}" + f" of {at.file}" * (at.file != parameter.name.place.file)
        report.warning(
            parameter.name.place,
            "bad-range-end",
            f"The range of `{parameter.name.name}` reaches {end}, and with that value {where} "
            f"has an error: {error.message}",
            "Narrow the range, or make the rules allow for that value.",
        )
