"""The table of built-ins: a row for each function and operator, which every later stage reads."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Literal

from attrs import frozen

from rulekit.check import walks
from rulekit.check.board import Board
from rulekit.check.types import (
    CELL,
    DIRECTION,
    ENTRY,
    FLAG,
    NUMBER,
    PIECE,
    PLACE,
    PLAYER,
    SHAPE,
    TARGET,
    UNKNOWN,
    Constant,
    Type,
    list_of,
)  # fmt: skip
from rulekit.source import limits


@frozen
class Core:
    """Lowers to one operator of the core."""

    operator: str
    overflows: bool = False  # the result must be tested against the range of numbers


@frozen
class Library:
    """Lowers to a call of a function in `lower/runtime`, with its values and then the extras."""

    function: str
    extras: tuple[Literal["site", "past", "seats out"], ...] = ()


@frozen
class Geometry:
    """Lowers to a look-up in a table, which a method of the board fills."""

    method: Callable[..., Constant]


@frozen
class BuiltIn:
    gives: Type | Callable[..., Type] = UNKNOWN  # or what works it out from its values' types
    # A word names code in `lower/expressions`. With none, the checker rewrites it as other rows.
    lowers: Core | Library | Geometry | Literal["total", "pick", "list", "own", ""] = ""
    written: str = ""  # the names of its values, if a rule file calls it as a function
    takes: tuple[Type, ...] = ()  # their types
    optional: int = 0  # how many of the last values may be left out
    needs_board: bool = False
    reads: Literal["", "pieces", "seats", "anything", "chance", "past"] = ""
    # When it is a rule error. Sums overflow too, but so seldom that they count as safe.
    fails: Literal["", "at times", "if empty", "if large"] = ""
    lies: Literal["", "constants", "world", "stack", "as found"] = ""  # if its list is in memory
    fold: Callable[..., Any] | None = None  # its value from constants, before the game starts
    # Its result holds all its values' items, or one, or lies between the results for their ends.
    bounds: Literal["", "all", "one", "ends"] = ""
    is_quick: bool = False  # a few instructions, with no branch


def _item(items: Type, *_: Type) -> Type:
    return items.item or UNKNOWN


def _same(first: Type, *_: Type) -> Type:
    return first


def _count_up(low: int, high: int) -> Constant:
    if high - low >= limits.MAX_FIXED_LIST:
        raise ValueError
    return tuple(range(low, high + 1))


def _without(items: tuple[Constant, ...], unwanted: tuple[Constant, ...]) -> Constant:
    left = list(items)
    for item in unwanted:
        if item in left:
            left.remove(item)
    return tuple(left)


def _item_at(items: tuple[Constant, ...], number: int) -> Constant:
    if number < 1:
        raise IndexError
    return items[number - 1]


# In `takes`: any value, any list, and a query that is looked into and so not worked out first.
ANY, LIST, QUERY = UNKNOWN, list_of(UNKNOWN), Type("query")
_NUMBERS, _CELLS, _PIECES = list_of(NUMBER), list_of(CELL), list_of(PIECE)
LINES = list_of(_CELLS)

# fmt: off
BUILT_INS: dict[str, BuiltIn] = {
    # Numbers and flags
    "+": BuiltIn(NUMBER, Core("add", overflows=True), fold=operator.add, bounds="ends"),
    "-": BuiltIn(NUMBER, Core("sub", overflows=True), fold=operator.sub, bounds="ends"),
    "*": BuiltIn(NUMBER, Core("mul", overflows=True), fold=operator.mul, bounds="ends",
        fails="if large"),
    "/": BuiltIn(NUMBER, Core("div", overflows=True), fold=operator.floordiv, fails="at times"),
    "%": BuiltIn(NUMBER, Core("rem"), fold=operator.mod, fails="at times"),
    "min": BuiltIn(NUMBER, Core("min"), "a, b", (NUMBER, NUMBER), fold=min, bounds="ends"),
    "max": BuiltIn(NUMBER, Core("max"), "a, b", (NUMBER, NUMBER), fold=max, bounds="ends"),
    "abs": BuiltIn(NUMBER, "own", "number", (NUMBER,), fold=abs),
    "==": BuiltIn(FLAG, Core("eq"), fold=operator.eq, is_quick=True),
    "<": BuiltIn(FLAG, Core("lt"), fold=operator.lt, is_quick=True),
    "<=": BuiltIn(FLAG, Core("le"), fold=operator.le, is_quick=True),
    "not": BuiltIn(FLAG, "own", fold=operator.not_, is_quick=True),
    "and": BuiltIn(FLAG, "own"),
    "or": BuiltIn(FLAG, "own"),
    "if": BuiltIn(lambda test, then, otherwise: then, "own"),
    "or else": BuiltIn(_same, "own", lies="as found", bounds="all"),
    "within": BuiltIn(_same, "own", bounds="one",
        fold=lambda value, low, high: value if low <= value <= high else 0),

    # Making lists
    "list": BuiltIn(lambda item, *_: list_of(item), "list", fold=lambda *items: items,
        bounds="all"),
    "range": BuiltIn(_NUMBERS, "list", fold=_count_up),
    "join": BuiltIn(_same, "list", fold=operator.add, bounds="all"),
    "without": BuiltIn(_same, Library("without", ("site",)), lies="stack", fold=_without),
    "reversed": BuiltIn(_same, "list", "list", (LIST,), fold=lambda row: row[::-1], bounds="all"),
    "distinct": BuiltIn(_same, "list", "list", (LIST,), lies="stack", bounds="all",
        fold=lambda items: tuple(dict.fromkeys(items))),
    "subsets": BuiltIn(list_of, "list", "list", (LIST,), fails="at times", bounds="all"),

    # Reading lists
    "count": BuiltIn(NUMBER, "total", "list", (LIST,), fold=len),
    "sum": BuiltIn(NUMBER, "total", "numbers", (_NUMBERS,), fold=sum),
    "exists": BuiltIn(FLAG, "total", fold=bool),
    "contains": BuiltIn(FLAG, "total", fold=operator.contains),
    "same list": BuiltIn(FLAG, "total", fold=operator.eq),
    "highest": BuiltIn(NUMBER, "pick", "numbers", (_NUMBERS,), fails="if empty", fold=max,
        bounds="one"),
    "lowest": BuiltIn(NUMBER, "pick", "numbers", (_NUMBERS,), fails="if empty", fold=min,
        bounds="one"),
    "first": BuiltIn(_item, "pick", "list", (LIST,), fails="if empty", lies="as found",
        fold=operator.itemgetter(0), bounds="one"),
    "last": BuiltIn(_item, "pick", "list", (LIST,), fails="if empty", lies="as found",
        fold=operator.itemgetter(-1), bounds="one"),
    "item": BuiltIn(_item, "pick", fails="if empty", lies="as found", fold=_item_at, bounds="one"),
    "top": BuiltIn(written="zone", takes=(LIST,)),
    "with_highest": BuiltIn(written="numbers", takes=(QUERY,)),
    "with_lowest": BuiltIn(written="numbers", takes=(QUERY,)),

    # Whether a selection can be finished. `check/statements/selections.py` has its values.
    "completes": BuiltIn(FLAG, "own", fails="at times"),

    # Pieces
    "piece at": BuiltIn(PIECE, "own", reads="pieces", is_quick=True),
    "is empty": BuiltIn(FLAG, "own", reads="pieces", is_quick=True),
    "kind": BuiltIn(ENTRY, "own", reads="pieces", is_quick=True),
    "owner": BuiltIn(PLAYER, "own", reads="pieces", is_quick=True),
    "level": BuiltIn(NUMBER, "own", reads="pieces"),
    "place": BuiltIn(PLACE, "own", reads="pieces"),
    "contents": BuiltIn(_PIECES, "list", reads="pieces", lies="world"),
    "stack": BuiltIn(_PIECES, Library("pieces_on", ("past", "site")), reads="pieces", lies="stack"),
    "footprint": BuiltIn(_CELLS, Library("cells_under", ("past", "site")), reads="pieces",
        lies="stack"),
    "pieces": BuiltIn(_PIECES, "list", reads="pieces"),
    "alike": BuiltIn(FLAG, "own", "piece, piece", (PIECE, PIECE), reads="pieces"),
    "printed": BuiltIn(written="piece.stat", takes=(ANY,)),

    # Players
    "deck_of": BuiltIn(written="player", takes=(PLAYER,)),
    "is out": BuiltIn(FLAG, "own", reads="seats"),
    "next": BuiltIn(PLAYER, Library("next_player", ("seats out",)), reads="seats"),
    "has move": BuiltIn(FLAG, "own", reads="anything"),
    "players_from": BuiltIn(written="player", takes=(PLAYER,)),

    # A piece or a player. Each of the last two gives nothing for the other sort.
    "as target": BuiltIn(TARGET, "own", is_quick=True),
    "is player": BuiltIn(FLAG, "own", is_quick=True),
    "its piece": BuiltIn(PIECE, "own", is_quick=True),
    "its player": BuiltIn(PLAYER, "own", is_quick=True),

    # The board and the track
    "neighbours": BuiltIn(written="cell", takes=(ANY,)),
    "ray": BuiltIn(_CELLS, Geometry(Board.ray), "cell, direction", (CELL, DIRECTION),
        needs_board=True),
    "step": BuiltIn(CELL, Geometry(Board.step), "cell, direction, steps", (CELL, DIRECTION, NUMBER),
        optional=1, needs_board=True),
    "turned": BuiltIn(written="direction, steps", takes=(DIRECTION, NUMBER), needs_board=True),
    "above": BuiltIn(written="cell", takes=(CELL,), needs_board=True),
    "below": BuiltIn(written="cell", takes=(CELL,), needs_board=True),
    "between": BuiltIn(written="cell, cell", takes=(CELL, CELL), needs_board=True),
    "rows": BuiltIn(written="numbers", takes=(_NUMBERS,), needs_board=True),
    "distance": BuiltIn(written="a, b, places, links", takes=(ANY, ANY, ANY, ANY), optional=2),
    "lines": BuiltIn(LINES, "list", "length, cell", (NUMBER, CELL), optional=1, needs_board=True,
        lies="constants"),
    "runs": BuiltIn(LINES, "list", "entries, cell", (list_of(ENTRY), CELL), optional=1,
        needs_board=True, reads="pieces", lies="stack"),
    "ahead": BuiltIn(written="space, steps", takes=(ANY, NUMBER)),
    "middle": BuiltIn(written="cells", takes=(_CELLS,), needs_board=True),
    "link": BuiltIn(written="a, b", takes=(CELL, CELL), needs_board=True),

    # Walks. As terms their first value is the board's `ways`, and `check/walks.py` has the rest.
    "group": BuiltIn(lambda _, start, *__: list_of(start), "list", "cell, places, links, steps",
        (ANY, ANY, ANY, ANY), optional=3, lies="stack", fold=walks.group),
    "groups": BuiltIn(lambda _, places: list_of(places), "list", "places", (LIST,), lies="stack",
        fold=walks.groups),
    "around": BuiltIn(lambda _, places: places, "list", lies="stack", fold=walks.around),
    "way": BuiltIn(lambda _, start, *__: list_of(start), "list", lies="stack", fold=walks.way),
    "reaches": BuiltIn(written="a, b, places, links", takes=(ANY, ANY, ANY, ANY), optional=2),
    "route": BuiltIn(written="a, b, places, links", takes=(ANY, ANY, ANY, ANY), optional=2),
    "steps": BuiltIn(NUMBER, "pick", fails="if empty", fold=operator.itemgetter(0), bounds="one"),

    # Shapes. On the track they give lists of spaces.
    "placements": BuiltIn(LINES, "list", "shape, cell", (SHAPE, ANY), optional=1, lies="constants"),
    "matches": BuiltIn(LINES, "list", "shape, cell", (SHAPE, ANY), optional=1, reads="pieces",
        lies="stack"),

    # Chance and the past
    "roll": BuiltIn(NUMBER, Library("roll_die", ("site",)), "sides", (NUMBER,), reads="chance",
        fails="at times"),
    "random": BuiltIn(_item, "pick", "list", (LIST,), reads="chance", fails="if empty",
        lies="as found", bounds="one"),
    "previous": BuiltIn(_same, "own", "value", (ANY,), reads="past", bounds="one"),

    # What is to come, and what has been before. `check/code/previews.py` adds to its values.
    "afterwards": BuiltIn(_same, "own", "value", (ANY,), reads="anything", fails="at times",
        lies="stack"),
    "repeats": BuiltIn(NUMBER, "own", reads="anything"),
}
# fmt: on
FUNCTIONS = {name: row for name, row in BUILT_INS.items() if row.written}
