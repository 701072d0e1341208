"""The sections that lay out the table: the board or boards, and the track."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from attrs import evolve

from rulekit.source.nodes import Mapping, Node, Scalar, Sequence
from rulekit.source.sheets.vocabulary import as_name
from rulekit.syntax import declarations as d
from rulekit.syntax.sections import values as v
from rulekit.syntax.sections.shapes import (
    Key,
    KeyGroup,
    Reading,
    Shape,
    Unreadable,
    Values,
    each,
    fields,
    is_empty,
    names_in,
    one_of,
    record,
)
from rulekit.syntax.tree import Broken, Expr, Name
from rulekit.syntax.words import VALUE_WORDS

T = TypeVar("T")

_DECIMAL = r"[-+]?[0-9]{1,6}(\.[0-9]{1,9})?"
_JOINER = re.compile(r"\s*(->|--?|[\N{EN DASH}\N{EM DASH}\N{RIGHTWARDS ARROW}])\s*")
_WALLS = "walls"
_ARROWS = ("->", "\N{RIGHTWARDS ARROW}")

_CELLS_BY_PLAYER = each("Ann: rows(1..2)", v.NAME, v.EXPRESSION, lambda name, cells: (name, cells))
_REGION: Shape[Any] = Shape(
    lambda node, reading: (_CELLS_BY_PLAYER if isinstance(node, Mapping) else v.EXPRESSION).read(
        node, reading
    ),
    {"anyOf": [v.EXPRESSION.schema, _CELLS_BY_PLAYER.schema]},
)


def _position(node: Node, reading: Reading) -> tuple[float, float]:
    items = node.items if isinstance(node, Sequence) else ()
    texts = [item.text.strip() for item in items if isinstance(item, Scalar)]
    if len(items) != 2 or len(texts) != 2 or not all(re.fullmatch(_DECIMAL, one) for one in texts):
        reading.wrong_form(node, "two numbers", "Write how far right and how far up: `[2, 1.5]`.")
    return float(texts[0]), float(texts[1])


def _start(key: Scalar, node: Node, reading: Reading) -> tuple[Name, Expr]:
    return v.NEW_VARIABLE.read(key, reading), v.DATUM.read(node, reading)


_STARTS = KeyGroup("", _start, v.DATUM.schema, "A stat, with its start here.", "starts")
_AT = Key(
    "at",
    Shape(_position, {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}),
    "Where it is drawn: how far right, and how far up.",
    harmless=True,
)


def _listed(what: str, key: Shape[T], *keys: Key) -> Shape[tuple[tuple[T, d.Details], ...]]:
    """A list or a mapping of things, each of which may have details."""
    details = record(what, *keys, v.TEXT, v.COLOR, _STARTS)

    def pairs(node: Node, reading: Reading) -> Iterator[tuple[Node, Node]]:
        if isinstance(node, Scalar):
            reading.broken.update(re.findall(r"\w+", node.text))
            reading.wrong_form(node, "a list", "Put the items in brackets, or one a line.")
        for item in node.items if isinstance(node, Sequence) else (node,):
            yield from item.pairs if isinstance(item, Mapping) else [(item, Scalar("", item.place))]

    def read(node: Node, reading: Reading) -> tuple[tuple[T, d.Details], ...]:
        given, found = list(pairs(node, reading)), []
        for name, content in given:
            with contextlib.suppress(Unreadable):
                first = key.read(name, reading)
                found.append((first, d.Details(**fields(details.read(content, reading)))))
        if len(found) < len(given):
            reading.broken.update(names_in(node, 1))
            raise Unreadable
        return tuple(found)

    mapping = {"type": "object", "additionalProperties": details.schema}
    listing = {"type": "array", "items": {"anyOf": [key.schema, mapping]}}
    return Shape(read, {"anyOf": [mapping, listing]})


def _place_name(node: Scalar, start: int, end: int, reading: Reading) -> Name:
    """`King's Cross` is `Kings_Cross` in the rules."""
    text = node.text[start:end]
    if (name := as_name(text)).isidentifier() and "," not in text and name not in VALUE_WORDS:
        return Name(node.place_at(end - len(text.lstrip()), len(text.strip())), name)
    return v.NEW_NAME.read(Scalar(text, node.place_at(start, len(text) or 1)), reading)


def _titled(node: Node, reading: Reading) -> tuple[Name, str]:
    if not isinstance(node, Scalar) or is_empty(node):
        return v.NEW_NAME.read(node, reading), ""
    return _place_name(node, 0, len(node.text), reading), " ".join(node.text.split())


def _places(what: str, *keys: Key) -> Shape[tuple[tuple[Name, d.Details], ...]]:
    return _listed(what, Shape(_titled, v.STRING), *keys).into(
        lambda places: tuple((name, evolve(more, title=title)) for (name, title), more in places)
    )


def _chain(node: Node, reading: Reading) -> tuple[tuple[Name, Name, bool], ...]:
    """`a - b -> c`, as its links: two ends, and whether it is one way."""
    joiners = list(_JOINER.finditer(node.text)) if isinstance(node, Scalar) else []
    if not isinstance(node, Scalar) or not joiners:
        fix = "Write `Avon - Brill`, or `Avon -> Brill` for one way."
        reading.wrong_form(node, "places joined by `-`", fix)
    # Where some have spaces around them, a bare hyphen is part of a name.
    if any(one[0] != one[1] for one in joiners):
        joiners = [one for one in joiners if one[0] != "-"]
    starts = [0, *(one.end() for one in joiners)]
    ends = [*(one.start() for one in joiners), len(node.text)]
    names = [_place_name(node, *span, reading) for span in zip(starts, ends, strict=True)]
    return tuple((names[n], names[n + 1], one[1] in _ARROWS) for n, one in enumerate(joiners))


_PLACES = _places("a place", _AT)
_SPACES = _places("a space")
_CHAINS = _listed("a link", Shape(_chain, v.STRING)).into(
    lambda chains: tuple(d.Link(*link, details) for chain, details in chains for link in chain)
)


def _links(node: Node, reading: Reading) -> bool | str | tuple[d.Link, ...]:
    if not isinstance(node, Scalar):
        return _CHAINS.read(node, reading)
    if _JOINER.search(node.text):
        return _CHAINS.read(Sequence((node,), node.place), reading)
    if (word := node.text.strip().lower()) == _WALLS:
        return _WALLS
    if word not in map(str.lower, map(str, v.FLAG.schema["enum"])):
        fix = "Write `true` for pieces that join two cells, or `walls` for those that part them."
        reading.wrong_form(node, "`true`, `walls` or a list of links", fix)
    return v.FLAG.read(node, reading)


_BOARD_KEYS = (
    Key("columns", v.EXPRESSION, "How many cells wide it is, up to 26."),
    Key("rows", v.EXPRESSION, "How many cells high it is, up to 26."),
    Key(
        "adjacent",
        one_of("a way to be adjacent", {word: word for word in ("sides", "corners", "all")}),
        "Which squares are neighbours: those that share `sides` (the default), `corners` or `all`.",
    ),
    Key(
        "hexes",
        one_of("an outline", {word: word for word in ("hexagon", "rhombus", "rectangle")}),
        "Makes its cells hexes, in a `hexagon`, a `rhombus` or a `rectangle`.",
    ),
    Key("side", v.EXPRESSION, "How many hexes lie along each side of a hexagon."),
    Key("holes", v.EXPRESSION, "Cells that are left out."),
    Key("grows", v.FLAG, "Whether it is a table of tiles, shown only as far as they are laid."),
    Key("places", _PLACES, "Makes it a map, with these named places."),
    Key(
        "links",
        Shape(_links, {"anyOf": [*_CHAINS.schema["anyOf"], v.FLAG.schema, v.STRING]}),
        "A map's links, as in `Avon - Brill`. On a grid, `true` lets pieces lie along its links, "
        "and `walls` across them.",
    ),
    Key(
        "regions",
        each("centre: c3..f6", v.NEW_NAME, _REGION, d.Region),
        "Named lists of cells, the same for everyone or given for each player.",
    ),
    Key("stacks", v.FLAG, "Whether a cell holds a stack of pieces, and not only one."),
    Key("seen by", v.EXPRESSION, "Who sees where its pieces are: `everyone`, `owner` or `nobody`."),
    Key("faces seen by", v.EXPRESSION, "Who sees the faces of its pieces, as for `seen by`."),
    v.TEXT,
)
_SIZES = ("columns", "rows", "side")
# For each sort of board: the keys that it needs, and those that it has no use for.
_SORTS = {
    "a map": (("places",), (*_SIZES, "adjacent", "hexes", "holes", "grows")),
    "a hexagon": (("side",), ("columns", "rows", "adjacent")),
    "a board of hexes": (("columns", "rows"), ("side", "adjacent")),
    "the board": (("columns", "rows"), ("side",)),
}


def _board(*more: Key) -> Shape[d.Board]:
    shape, helps = record("the board", *_BOARD_KEYS, *more, partial=True), _BOARD_KEYS

    def read(node: Node, reading: Reading) -> d.Board:
        errors = len(reading.report.diagnostics)
        values = shape.read(node, reading)
        given = {key.text: key for key, _ in node.pairs} if isinstance(node, Mapping) else {}
        sort = _sort_of(values, set(given))
        needed, useless = _SORTS[sort]
        if values.get("grows") and sort != "a map":
            sort, needed, useless = "a table that grows", (), (*useless, "holes")
        for key in (given[name] for name in useless if name in given):
            message = f"`{key.text}` has no meaning on {sort.replace('the board', 'squares')}."
            reading.report.error(key.place, "unknown-key", message, "Take it away.")
        missing = [name for name in needed if name not in {*given, *values}]
        if missing:
            message = f"{' and '.join(f'`{name}`' for name in missing)} must be given for {sort}."
            fix = " ".join(
                f"Add `{key.name}`: {key.help[0].lower()}{key.help[1:]}"
                for key in helps
                if key.name in missing
            )
            reading.report.error(node.place, "missing-key", message, fix)
        if sort == "a map" and values.get("links") in (True, _WALLS):
            message, fix = "A map lists its links.", "Write `links: [Avon - Brill]`."
            reading.report.error(given["links"].place, "wrong-form", message, fix)
        elif values.get("links") == _WALLS and values.get("adjacent", "sides") != "sides":
            message = (
                "A wall needs a side to stand on, and squares that meet at a corner have none."
            )
            fix = "Take `adjacent` away. A piece can still go diagonally, by `step(cell, up_left)`."
            reading.report.error(given["links"].place, "wrong-form", message, fix)
        return d.Board(**values, is_broken=len(reading.report.diagnostics) > errors)

    return Shape(read, shape.schema)


def _sort_of(values: Values, given: set[str]) -> str:
    if "places" in given or isinstance(values.get("links"), tuple):
        return "a map"
    if values.get("hexes") == "hexagon" or ("hexes" in given - set(values) and "side" in given):
        return "a hexagon"
    return "a board of hexes" if "hexes" in given else "the board"


BOARD = _board()
BOARDS = each(
    "farm: {columns: 4, rows: 4}",
    v.NEW_NAME,
    _board(Key("each player", v.FLAG, "Whether each player has one, read as `me.farm`.")),
    lambda name, board: evolve(board, name=name),
)


def _spaces(node: Node, reading: Reading) -> Expr | tuple[tuple[Name, d.Details], ...]:
    return (v.EXPRESSION if isinstance(node, Scalar) else _SPACES).read(node, reading)


TRACK = record(
    "the track",
    Key(
        "spaces",
        Shape(_spaces, {"anyOf": [v.EXPRESSION.schema, *_SPACES.schema["anyOf"]]}),
        "How many spaces it has, or their names.",
        required=True,
    ),
    Key("loops", v.FLAG, "Whether the first space follows the last."),
    short="spaces",
    partial=True,
    # One whose size is missing still exists, for the code that uses it.
).into(lambda values: d.Track(**{"spaces": Broken(values["place"]), **values}))
