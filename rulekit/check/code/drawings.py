"""Checks a shape that is drawn as rows of text."""

from __future__ import annotations

from collections.abc import Sequence

from rulekit.check.code.convert import fixed, need
from rulekit.check.code.fields import field_names, read_field
from rulekit.check.scope import Scope
from rulekit.check.shapes import ANY_PIECE, NO_PIECE, Shape, Spot
from rulekit.check.terms import MISTAKE, Term, Value
from rulekit.check.types import FLAG
from rulekit.source import limits
from rulekit.source.diagnostics import suggest
from rulekit.syntax import tree
from rulekit.syntax.code.tokens import plain_name

_GAP = None
_MARKS = {"x": ANY_PIECE, "X": ANY_PIECE, "#": ANY_PIECE, "_": NO_PIECE, ".": _GAP}
_KEY = "Write `x` for a cell, `.` for a gap, `_` for an empty cell, or an entry's name."


def check_drawing(scope: Scope, node: tree.Drawing) -> Term:
    marks: dict[str, int | None] = {one.glyph: one.id for one in scope.rules.entries if one.glyph}
    marks |= _MARKS | {entry.name: entry.id for entry in scope.rules.entries}
    rows = [plain_name(row.text).split() for row in node.rows]
    if all(len(row) == 1 for row in rows) and not all(row[0] in marks for row in rows):
        is_packed = all(set(row[0]) <= marks.keys() for row in rows)  # as `xx.` is
        rows = [list(row[0]) for row in rows] if is_packed else rows
    for written, row in zip(node.rows, rows, strict=True):
        if unknown := next((word for word in row if word not in marks), None):
            if unknown in scope.checker.file.broken_names:
                return MISTAKE
            message = f"`{unknown}` has no meaning in a shape."
            return scope.fail(
                written.place, "unknown-name", message, suggest(unknown, marks) or _KEY
            )
    if not _is_even(scope, node.rows, rows):
        return MISTAKE
    spots = tuple(
        Spot(column, number, wants)
        for number, row in enumerate(rows)
        for column, word in enumerate(row)
        if (wants := marks[word]) is not _GAP
    )
    if not 1 <= len(spots) <= limits.MAX_SHAPE_CELLS:
        message = f"A shape has 1 to {limits.MAX_SHAPE_CELLS} cells, not {len(spots):,}."
        return scope.fail(node.rows[0].place, "limit", message, "" if spots else _KEY)
    scope.checker.used.update(word for row in rows for word in row)
    indented = tuple(number for number, row in enumerate(node.rows) if row.is_indented)
    turned, mirrored = (_flag(scope, node, name) for name in ("turned", "mirrored"))
    shape = Shape(node.name or _entry_name(scope), spots, indented, turned, mirrored)
    return scope.rules.shape_value(shape) if _suits(scope, node, shape) else MISTAKE


def _is_even(scope: Scope, written: Sequence[tree.Row], rows: Sequence[Sequence[str]]) -> bool:
    """Whether the rows line up, or else are staggered as hexes are; reports it if not."""
    hexes = [part.kind == "hexes" for part in scope.rules.board.parts]
    is_staggered = any(hexes) and (all(hexes) or any(row.is_indented for row in written))
    for before, row, words in zip(written, written[1:], rows[1:], strict=False):
        if is_staggered and row.is_indented == before.is_indented:
            message = "On hexes, each row of a shape lies half a cell to one side of the last."
            fix = "Under a `|`, indent the second row by one space, and every other row after it."
        elif not is_staggered and (row.is_indented or len(words) != len(rows[0])):
            message = "This shape is ragged: its rows do not line up."
            fix = "Give every row as many marks as the longest, with `.` for each gap."
        else:
            continue
        scope.fail(row.place, "wrong-form", message, fix)
        return False
    return True


def _suits(scope: Scope, node: tree.Drawing, shape: Shape) -> bool:
    board = scope.rules.board
    parts = [*board.parts, *filter(None, [board.track])]
    if parts and not any(map(shape.suits, parts)):
        message = "This shape cannot lie on a map or a track."
        fix = "There its cells must touch, and on a track they make one row."
        scope.fail(node.rows[0].place, "wrong-form", message, fix)
        return False
    return True


def _entry_name(scope: Scope) -> str:
    entry = scope.subject and scope.subject.entry
    return scope.rules.describe(entry.type, entry.value) if isinstance(entry, Value) else "shape"


def _flag(scope: Scope, node: tree.Drawing, name: str) -> bool:
    given, subject, at = getattr(node, name), scope.subject, node.place
    if given is not None or not subject or name not in field_names(scope.checker, subject.catalog):
        return bool(given)
    term = need(scope, read_field(scope, subject, name, (), at), FLAG, at)
    return bool(fixed(scope, term, at, f"A shape's `{name}`"))
