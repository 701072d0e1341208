"""Checks `position`: what must be the same for `repeats` to count an earlier move."""

from __future__ import annotations

from rulekit.check.code.convert import fixed_number
from rulekit.check.scope import Checker, Scope
from rulekit.check.terms import Formula, Term, Value, is_op
from rulekit.check.types import CELL, PLACE, list_of
from rulekit.source import limits
from rulekit.syntax import tree

_USUAL_LIMIT = 500


def check_position(checker: Checker) -> None:
    file, rules, scope = checker.file, checker.rules, Scope(checker, "in `position`")
    parts = [Formula("position", one.place, (), _part(scope, one)) for one in file.position]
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


def _part(scope: Scope, part: tree.Expr) -> Term:
    """`pieces` lists those in a zone in some order, even where that makes no difference."""
    term = scope.term(part)
    return Value(list_of(PLACE), scope.rules.places) if is_op(term, "pieces") else term
