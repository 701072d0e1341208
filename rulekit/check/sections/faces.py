"""Checks what goes where on each catalog's cards."""

from __future__ import annotations

from rulekit.check import model
from rulekit.check.code.convert import fixed_number
from rulekit.check.code.fields import entry_scope, field_names
from rulekit.check.scope import Checker
from rulekit.source.diagnostics import suggest
from rulekit.source.faces.words import CORNERS
from rulekit.source.limits import MAX_PIECES
from rulekit.source.nodes import spaced
from rulekit.syntax.tree import Name

_OF_EVERY_ENTRY = ("name", "glyph", "keywords", "text")


def check_faces(checker: Checker) -> None:
    rules = checker.rules
    for face in checker.file.faces:
        catalog = face.catalog.name
        checker.no_such("catalog", face.catalog, [one.name.name for one in checker.file.catalogs])
        entries = [one for one in rules.entries if one.catalog == catalog]
        if not entries:
            continue
        parts = {part: _fields(checker, entries, part, names) for part, names in face.parts}
        counts = {
            one.id: fixed_number(
                entry_scope(checker, one.id, 1), face.count, "A count", range(MAX_PIECES + 1)
            )
            for one in entries
            if face.count
        }
        counted = {entry: count for entry, count in counts.items() if count}
        rules.card_faces[catalog] = model.CardFace(parts, face.back, face.size, counted)


def _fields(
    checker: Checker, entries: list[model.Entry], part: str, names: tuple[Name, ...]
) -> tuple[str, ...]:
    """The names that a part of the face lists. Each that it cannot show is reported."""
    catalog, faces = entries[0].catalog, [face for one in entries for face in one.faces]
    words = {name for face in faces for name in face.words}
    fixed = {name for face in faces for name in (*face.fields, *face.texts)}
    stats = {name for holder, name in checker.stats if holder == "piece"}
    stats -= checker.rules.statuses.keys()
    known = {*words, *fixed, *_OF_EVERY_ENTRY, *(stats if part in CORNERS else ())}
    known = words if part == "picture" else known
    for one in names:
        name = one.name
        if name in known or name == "nothing" or name in checker.file.broken_names:
            continue
        if part == "picture":
            message = f"No entry of `{catalog}` gives a picture's file under `{spaced(name)}`."
            fix = "Name the field or column that holds such names as `art/imp.png`."
        elif name in stats:
            message = f"`{name}` is a stat, which only a corner can show."
            fix = f"Write it as `bottom right: {name}`."
        elif name in field_names(checker, catalog):
            message = f"`{name}` is worked out during play, so it cannot be printed on a card."
            fix = "Name a field that is fixed, or a piece stat."
        else:
            message = f"The entries of `{catalog}` have no `{spaced(name)}`."
            fix = f"Use one of: {', '.join(sorted(known))}."
        near = suggest(name, known)
        checker.report.error(one.place, "unknown-name", message, near if "?" in near else fix)
    return tuple(one.name for one in names if one.name in known)
