"""Lowers the strategies' preferences, as one function that says how well an option meets one."""

from __future__ import annotations

from rulekit.check.model import Wish
from rulekit.core import nodes as core
from rulekit.core.build import ZERO, expr, load, op
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.expressions.values import apply
from rulekit.source import limits

UNWANTED = limits.MIN_NUMBER - 2  # less than any liking


def lower_preferences(code: Code, index: Expr, option: Expr) -> Expr:
    """Preferences are numbered through all the strategies."""
    cases = []
    for strategy in code.rules.strategies:
        for wishes in strategy.preferences:
            with code.capture() as case:
                for wish in wishes:
                    _return_if_met(code, wish, option)
            cases.append(tuple(case))
    code.emit(core.Switch(index, tuple(cases)))
    return expr(UNWANTED)


def _return_if_met(code: Code, wish: Wish, option: Expr) -> None:
    fits: Expr = ZERO
    for number, choice in enumerate(code.unit.choices):
        form = tuple(zip(choice.names, choice.types, strict=True))
        if (choice.verb, form) == (wish.verb, wish.form):
            fits = op("or", fits, op("eq", load(option), number))
    values = [code.unit.register("decider"), *(load(option, n + 1) for n in range(len(wish.form)))]
    with code.when(fits), code.when(apply(code, wish.test, values)):
        code.emit(core.Return(apply(code, wish.highest, values) if wish.highest else ZERO))
