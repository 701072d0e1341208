"""Lowers the strategies' preferences, as one function that says how well an option meets one."""

from __future__ import annotations

from rulekit.check.model import Preference
from rulekit.core import nodes as core
from rulekit.core.build import ZERO, expr, load, op
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.expressions.values import apply
from rulekit.source import limits

UNWANTED = limits.MIN_NUMBER - 2  # less than any liking


def lower_preferences(code: Code, index: Expr, option: Expr) -> Expr:
    """How well an option meets a preference. They are numbered through all the strategies."""
    cases = []
    for strategy in code.rules.strategies:
        for by_form in strategy.preferences:
            with code.capture() as case:
                for preference in by_form:
                    _return_if_met(code, preference, option)
            cases.append(tuple(case))
    code.emit(core.Switch(index, tuple(cases)))
    return expr(UNWANTED)


def _return_if_met(code: Code, preference: Preference, option: Expr) -> None:
    fits: Expr = ZERO
    for number, choice in enumerate(code.unit.choices):
        form = tuple(zip(choice.names, choice.types, strict=True))
        if (choice.verb, form) == (preference.verb, preference.form):
            fits = op("or", fits, op("eq", load(option), number))
    values = [
        code.unit.register("decider"),
        *(load(option, n + 1) for n in range(len(preference.form))),
    ]
    with code.when(fits), code.when(apply(code, preference.test, values)):
        code.emit(
            core.Return(apply(code, preference.highest, values) if preference.highest else ZERO)
        )
