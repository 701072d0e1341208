"""Checks `position`: what must be the same for `repeats` to count an earlier move."""

from __future__ import annotations

from rulekit.check.code.convert import fixed_number
from rulekit.check.scope import Checker, Scope
from rulekit.check.terms import Formula, Value
from rulekit.check.types import CELL, list_of
from rulekit.source import limits

_USUAL_LIMIT = 500


def check_position(checker: Checker) -> None:
    file, rules, scope = checker.file, checker.rules, Scope(checker, "in `position`")
    parts = [Formula("position", one.place, (), scope.term(one)) for one in file.position]
    if not (at := checker.repeats_at):
        return
    if not parts and not rules.board.size:
        fix = "List what counts at the top of the file, as in `position: [pile, score]`."
        scope.fail(at, "missing-key", "`repeats` needs to know what a position is.", fix)
    rules.position = parts or [
        Formula("position", at, (), Value(list_of(CELL), rules.board.places))
    ]
    given, allowed = file.position_limit, range(1, limits.MAX_POSITIONS + 1)
    rules.position_limit = (
        given and fixed_number(scope, given, "The position limit", allowed)
    ) or _USUAL_LIMIT
