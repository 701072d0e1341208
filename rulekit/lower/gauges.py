"""The numbers by which the rules themselves say how a seat is doing."""

from __future__ import annotations

from rulekit.check.model import Rules
from rulekit.check.terms import Formula, Value, may_fail

_MOST_GAUGES = 3


def gauges(rules: Rules) -> list[Formula]:
    """`standing`, and those scores and stakes of the endings that can be asked at any time."""
    scores = (one for ending in rules.endings for one in (*ending.highest[:1], ending.stakes))
    varying = (one for one in scores if one and not isinstance(one.body, Value))
    # Before the end, a list that it picks from may be empty, or a divisor 0.
    found = [one for one in varying if not may_fail(one.body)]
    return [*filter(None, [rules.standing]), *found][:_MOST_GAUGES]
