"""Checks how a piece in a zone is written."""

from __future__ import annotations

from rulekit.check.code.fields import field_names
from rulekit.check.scope import Checker
from rulekit.check.terms import Stat
from rulekit.check.types import ENTRY
from rulekit.syntax import tree


def check_label(checker: Checker) -> None:
    stats = {
        stat.name: stat
        for stat in checker.rules.stats
        if stat.holder == "piece" and stat.type.item is None and not stat.type.has_pieces
    }
    entries = ["kind", *(name for name, stat in stats.items() if stat.type == ENTRY)]
    parts: list[str | Stat | None] = []
    if checker.file.label is None:
        parts.append(None)
        for stat in stats.values():
            is_printed = stat.name in field_names(checker)  # the kind says it already
            parts += [" ", stat] if stat.shown and not is_printed else []
    for part in checker.file.label.parts if checker.file.label else ():
        if isinstance(part, str):
            parts.append(part)
        elif isinstance(part, tree.Name) and part.name in ("kind", *stats):
            parts.append(stats.get(part.name))
        elif (
            isinstance(part, tree.Field)
            and part.name in ("name", "glyph")
            and isinstance(part.subject, tree.Name)
            and part.subject.name in entries
        ):
            parts.append(stats.get(part.subject.name))
            checker.rules.label_forms[stats.get(part.subject.name)] = part.name
        elif (
            not isinstance(part, tree.Broken)
            and getattr(part, "name", "") not in checker.file.broken_names
        ):
            fix = (
                f"Use one of: {', '.join(['kind', *stats])}; an entry may add `.name` or `.glyph`."
            )
            checker.report.error(
                part.place, "unknown-name", "A label names the kind and piece stats.", fix
            )
    checker.rules.label = tuple(parts)
