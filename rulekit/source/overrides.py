"""Applies `--set NAME=VALUE`, as a variant of one line would."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulekit.source.diagnostics import InputError, Report, RuleError, suggest
from rulekit.source.merge import merge
from rulekit.source.nodes import Mapping, Node, Scalar, spaced
from rulekit.source.scalars import plain_scalar
from rulekit.source.text import Page, open_page, tidy
from rulekit.source.tree import parse

FILE = "--set"
_STRUCTURED = re.compile(r"""[\["']|\{(?![^:{}]+\})""")
_CODE = "bad-override"


def apply_overrides(root: Mapping, overrides: Iterable[str], report: Report) -> Mapping:
    texts = [tidy(override).rstrip() for override in overrides]
    if not texts:
        return root
    own = Report()  # these mistakes are the command's, not the file's
    try:
        page = open_page(FILE, "\n".join(texts), own)
        report.texts[FILE] = own.texts[FILE]
        row = 0
        for text in texts:
            last = row + text.count("\n")
            root = _apply(root, page, row, last)
            row = last + 1
        own.raise_errors()
    except RuleError as error:
        raise InputError(error.diagnostics) from None
    return root


def is_unusable(error: RuleError) -> bool:
    """Whether the command is at fault, and not the rules: a value of `--set` is checked late."""
    return isinstance(error, InputError) or any(
        one.place.file == FILE and one.severity == "error" for one in error.diagnostics
    )


def _apply(root: Mapping, page: Page, row: int, last: int) -> Mapping:
    line = page.lines[row]
    name, equals, value = line.partition("=")
    if not (name.strip() and equals and (value or last > row)):
        message = "`--set` needs a name, `=` and a value."
        fix = f"Write it as `--set {name.strip() or 'NAME'}=VALUE`."
        page.error(page.place(row, 0, len(line)), _CODE, message, fix)
        return root
    steps = [
        Scalar(step[0].strip(), page.place(row, step.start(), len(step[0])))
        for step in re.finditer(r"[^.]+|^", name)
    ]
    path = field_path(root, steps, page.report)
    if path is None:
        return root
    change = _value(page, row, len(line) - len(value.lstrip()), last)
    for step in reversed(path[1:]):
        change = Mapping(((step, change),), step.place)
    return merge(root, Mapping(((path[0], change),), path[0].place), page.report)


def _value(page: Page, row: int, column: int, last: int) -> Node:
    """Brackets and quotes are YAML. Anything else is text as typed, colons and all."""
    lines = [" " * column + page.lines[row][column:], *page.lines[row + 1 : last + 1]]
    if _STRUCTURED.match(lines[0], column):
        alone = Page(FILE, "\n" * row + "\n".join(lines), page.report)
        alone.typed = page.lines
        if node := parse(alone):
            return node
    if row == last:
        return plain_scalar(page, page.lines, (row, column), (row, len(lines[0])))
    lines[0] = lines[0][column:]
    anchors, offset = [], 0
    for number, line in enumerate(lines, row + 1):
        anchors.append((offset, number, 1 if offset else column + 1))
        offset += len(line) + 1
    return Scalar("\n".join(lines), page.place(row, column, len(lines[0])), tuple(anchors))


def field_path(root: Mapping, steps: list[Scalar], report: Report) -> list[Scalar] | None:
    """The keys from the root to the field, or None if it was reported as unknown."""
    first = steps[0]
    starts: list[tuple[list[Scalar], Node | None]] = [
        ([Scalar("params", first.place)], root.get("params")),
        ([], root),
        ([Scalar("catalogs", first.place)], root.get("catalogs")),
    ]
    tables = [(path, table) for path, table in starts if isinstance(table, Mapping)]
    found = [(path, table) for path, table in tables if table.pair(first.text)]
    if not found:
        names = [name for _, table in tables for name in table.names()]
        fix = suggest(first.text, names) or suggest(first.text, tables[0][1].names())
        message = f"This game has no parameter or field `{first.text}`."
        report.error(first.place, _CODE, message, fix or "Use a name from the rule file.")
        return None
    path, table = next((start for start in found if _reaches(start[1], steps)), found[0])
    node: Node | None = table
    above = table
    for step in steps:
        if isinstance(node, Mapping) and node.pair(step.text):
            above, node = node, node.get(step.text)
        else:
            known = node.names() if isinstance(node, Mapping) else []
            in_entry = step is steps[-1] and len(path) == 3 and path[0].text == "catalogs"
            if in_entry:
                known = _fields_of(above)
            fix = suggest(step.text, known)
            # A new field that is nearly one the catalog has is a slip, and would change nothing.
            is_new = spaced(step.text) in map(spaced, known) or not fix.startswith("Did you")
            is_entry = isinstance(node, Mapping) or (isinstance(node, Scalar) and not node.text)
            if not (in_entry and is_entry and is_new):
                message = f"`{path[-1].text}` has no `{step.text}`."
                report.error(step.place, _CODE, message, fix or f"Set all of `{path[-1].text}`.")
                return None
        path = [*path, step]
    return path


def _reaches(node: Node | None, steps: list[Scalar]) -> bool:
    for step in steps[:2]:
        node = node.get(step.text) if isinstance(node, Mapping) else None
    return node is not None


def _fields_of(catalog: Mapping) -> list[str]:
    entries = (entry for _, entry in catalog.pairs if isinstance(entry, Mapping))
    return [name for entry in entries for name in entry.names()]
