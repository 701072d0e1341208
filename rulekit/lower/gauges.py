"""The numbers by which the rules themselves say how a seat is doing."""

from __future__ import annotations

from rulekit.check.model import Rules
from rulekit.check.terms import Formula, Value, is_op, walk

_MOST_GAUGES = 3


def gauges(rules: Rules) -> list[Formula]:
    """`standing`, and those scores and stakes of the endings that can be asked at any time."""
    scores = (one for ending in rules.endings for one in (*ending.highest[:1], ending.stakes))
    found = [one for one in scores if one and not isinstance(one.body, Value) and _never_fails(one)]
    return [*filter(None, [rules.standing]), *found][:_MOST_GAUGES]


def _never_fails(formula: Formula) -> bool:
    """Before the end, a list that it picks from may be empty, or a divisor 0."""
    return not any(
        is_op(part, "/", "%", "item", "highest", "lowest", "subsets")
        or (is_op(part, "first", "last") and not part.type.may_be_nothing)
        for part in walk(formula.body, into_formulas=True)
    )
