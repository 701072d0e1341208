"""How the lab writes its figures."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulekit.game.words import Json

if TYPE_CHECKING:
    from rulekit.lab.measuring.estimates import Estimate


def percent(value: float) -> str:
    return f"{100 * value:.2g}%" if 0 < value < 0.001 else f"{100 * value:.1f}%".replace(".0%", "%")


def points(value: float) -> str:
    return str(round(100 * value))


def number(value: float | None, is_share: bool = False) -> str:
    if value is None:
        return "-"
    if is_share:
        return percent(value)
    size = abs(value)
    return f"{value:,.{0 if size >= 1000 or not size else 1 if size >= 10 else 2}f}"


def change(value: float, is_share: bool) -> str:
    """With its sign. A change in a share is in points, so that nobody reads it as a ratio."""
    return f"{100 * value:+.1f}" if is_share else "+" * (value >= 0) + number(value)


def interval(found: Json) -> str:
    return " to ".join(number(found[end], found["is_share"]) for end in ("low", "high"))


def figure(found: Json) -> str:
    return f"{number(found['value'], found['is_share'])} ({interval(found)})"


def wanted(target: Json) -> str:
    low, high = (
        None if end is None else f"{100 * end:g}%" if target["is_share"] else f"{end:g}"
        for end in target["wanted"]
    )
    return f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(words: Sequence[str], most: int = 6) -> str:
    """`a, b and c`, or `a, b and 5 more`."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def with_interval(found: Json, name: str = "value") -> str:
    """In points: `49 (47 to 51)`."""
    return f"{points(found[name])} ({points(found['low'])} to {points(found['high'])})"


def worth_text(found: Estimate) -> str:
    size = count_of(round(100 * found.value), "point")
    return f"{size} ({points(found.low)} to {points(found.high)})"


def doing(verb: str, title: str) -> str:
    """`buying Ace`. A verb that is not plain English is quoted as it is typed."""
    if not re.fullmatch("[a-z]+", verb):
        return f"`{verb}` with {title}"
    if re.fullmatch("([^aeiou]*|e?qu)[aeiou][^aeiouwxy]", verb):
        verb += verb[-1]
    stem = re.sub("(?<=[^eoy])e$", "", re.sub("ie$", "y", verb)) if len(verb) > 2 else verb
    return f"{stem}ing {title}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def settling(games: int | None) -> str:
    if games is None:
        return "More games are unlikely to settle it: it is near the edge, or the learners differ."
    return f"About `--games {games}` would settle it."


def spelt(value: object) -> str:
    """A parameter's value, as a rule file writes it."""
    return str(value).lower()
