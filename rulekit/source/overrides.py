"""Applies `--set NAME=VALUE`, as a variant of one line would."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulekit.source.diagnostics import InputError, Report, RuleError, suggest
from rulekit.source.nodes import Mapping, Node, Scalar, node_at, spaced
from rulekit.source.parsing.scalars import plain_scalar
from rulekit.source.parsing.text import Page, open_page, tidy
from rulekit.source.parsing.tree import parse
from rulekit.source.sheets.vocabulary import as_name
from rulekit.source.variants.merge import merge
from rulekit.source.variants.seats import is_seat_key, ordinary_key, seat_names

FILE = "--set"
SEAT_DECKS = "seat decks"
_STRUCTURED = re.compile(r"""[\["']|\{(?![^:{}]+\})""")
_CODE = "bad-override"
_LEVEL = re.compile(r"level[ _]*[0-9]+")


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


def seating(decks: Iterable[str]) -> str:
    """The override that gives each seat one of these decks."""
    return f"{SEAT_DECKS}=[{', '.join(as_name(deck) or 'nothing' for deck in decks)}]"


def is_seating(override: str) -> bool:
    return spaced(override.partition("=")[0].strip()) == SEAT_DECKS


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
    if not isinstance(change, Mapping):
        _refuse_if_unheeded(root, path, page.report)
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
    path = _section_of(root, steps, report)
    if path is None:
        return None
    if _texts(path) == ["stats", "player"] and len(steps) == 1:
        steps = [*steps, Scalar("start", steps[0].place)]
    for left, step in zip(reversed(range(len(steps))), steps, strict=True):
        keys = _texts(path)
        if left and step.text and step.text == ordinary_key(keys):
            continue  # `hp.start.South` is `hp.South`
        node = node_at(root, keys)
        if not (isinstance(node, Mapping) and node.pair(step.text)):
            known, takes_any = _keys_for(root, keys, is_last=not left)
            fix = suggest(step.text, known)
            # A new field that is nearly one the catalog has is a slip, and would change nothing.
            is_new = takes_any and not fix.startswith("Did you")
            if not (is_new or spaced(step.text) in map(spaced, known)):
                message = f"`{keys[-1]}` has no `{step.text}`."
                report.error(step.place, _CODE, message, fix or f"Set all of `{keys[-1]}`.")
                return None
        path = [*path, step]
    return path


def owner_of_value(keys: list[str]) -> list[str]:
    """The path of the parameter or player's stat whose ordinary value these keys set, if any."""
    if ordinary_key(keys) == "value":
        return keys
    return keys[:-1] if keys[-1] == ordinary_key(keys[:-1]) else []


def _texts(path: list[Scalar]) -> list[str]:
    return [step.text for step in path]


def _section_of(root: Mapping, steps: list[Scalar], report: Report) -> list[Scalar] | None:
    """The keys that a name leaves out at its start."""
    first = steps[0]
    if (first.text == "targets" and steps[1:]) or spaced(first.text) == SEAT_DECKS:
        return []
    sections = [["params"], [], ["catalogs"], ["stats", "player"]]
    tables = [(keys, one) for keys in sections if isinstance(one := node_at(root, keys), Mapping)]
    found = [(keys, table) for keys, table in tables if table.pair(first.text)]
    if not found:
        names = [name for _, table in tables for name in table.names()]
        fix = suggest(first.text, names) or suggest(first.text, tables[0][1].names())
        message = f"This game has no parameter or field `{first.text}`."
        report.error(first.place, _CODE, message, fix or "Use a name from the rule file.")
        return None
    reaching = (
        keys for keys, table in found if keys != sections[-1] and node_at(table, _texts(steps[:2]))
    )
    return [Scalar(key, first.place) for key in next(reaching, found[0][0])]


def _keys_for(root: Mapping, keys: list[str], *, is_last: bool) -> tuple[list[str], bool]:
    """The keys that can be set in what a path leads to, and whether new ones can be too."""
    node = node_at(root, keys)
    own = node.names() if isinstance(node, Mapping) else []
    if ordinary := ordinary_key(keys):
        return [*dict.fromkeys([*own, *[ordinary, *seat_names(root)] * is_last])], False
    if keys in ([], ["targets"]):  # the lab says if a new target means nothing
        return [], True
    catalog = node_at(root, keys[:2])
    is_open = node is None or isinstance(node, Mapping) or _is_empty(node)
    if keys[0] == "decks" and keys[1:] and is_open and is_last:  # the checker knows the cards
        return [], True
    if keys[0] != "catalogs" or not isinstance(catalog, Mapping) or not is_open:
        return own, False
    if len(keys) == 3 and not is_last:
        defaults = catalog.get("defaults")
        shared = defaults.names() if isinstance(defaults, Mapping) else []
        return [*own, *filter(_LEVEL.fullmatch, shared)], False
    if is_last and (len(keys) == 3 or (len(keys) == 4 and _LEVEL.fullmatch(keys[3]))):
        return _fields_of(catalog), True
    return own, False


def _is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text


def _fields_of(catalog: Mapping) -> list[str]:
    entries = [entry for _, entry in catalog.pairs if isinstance(entry, Mapping)]
    levels = [one for entry in entries for _, one in entry.pairs if isinstance(one, Mapping)]
    return [name for one in (*entries, *levels) for name in one.names()]


def _refuse_if_unheeded(root: Mapping, path: list[Scalar], report: Report) -> None:
    """An ordinary value changes nothing where every seat has its own."""
    keys, seats = owner_of_value(_texts(path)), seat_names(root)
    if not (keys and seats):
        return
    ordinary = ordinary_key(keys)
    if all(is_seat_key(seat, ordinary) and node_at(root, [*keys, seat]) for seat in seats):
        message = f"Every seat has a `{keys[-1]}` of its own, so this would change nothing."
        fix = f"Set it for a seat, as in `{keys[-1]}.{seats[0]}`."
        report.error(path[-1].place, _CODE, message, fix)
