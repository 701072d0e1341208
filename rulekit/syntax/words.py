"""The words that the language keeps for itself."""

from __future__ import annotations

from rulekit.source.diagnostics import Report
from rulekit.source.nodes import Place

# These hold a line together. They are never read as a name, except straight after a `.`.
JOINING_WORDS = frozenset(
    {"and", "do", "else", "for", "has", "if", "in", "is", "not", "or", "then", "where", "while"}
)
# Nothing that is read as a value can have one of these names.
VALUE_WORDS = JOINING_WORDS | {"asking", "every", "let", "new", "no", "some"}
# Nor can a variable, stat, definition or procedure have one of these: they begin a statement.
RESERVED_WORDS = VALUE_WORDS | {
    "announce",
    "cancel",
    "eliminate",
    "leave",
    "put",
    "remove",
    "repeat",
    "say",
    "show",
    "shuffle",
    "stop",
    "together",
    "until",
    "wait",
}
# These begin a statement only on a line that makes no sense with them as names.
YIELDING_WORDS = frozenset({"deal", "hide", "reset", "swap"})


def report_reserved(report: Report, place: Place, word: str) -> None:
    report.error(
        place,
        "reserved-word",
        f"`{word}` is a word of the rule language, so it cannot be a name here.",
        f"Choose another, such as `my_{word}`.",
    )
