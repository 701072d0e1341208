"""Lowers the words for space that make lists: walks, and the placements and matches of shapes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from rulekit.check.shapes import Cells
from rulekit.check.terms import Op, Table, Value
from rulekit.check.types import SPACE, Constant, list_of
from rulekit.core.build import call, cond, expr, load, op
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.sets.matching import may_match

_ALL_LINKS = -1  # as in `runtime/walks.py`
_WALKS = {"group": 5, "way": 5, "groups": 2, "around": 2}  # how many values each function takes
WORDS = (*_WALKS, "placements", "matches")


def space_list(code: Code, term: Op) -> Expr:
    """The address of the list that one of WORDS gives."""
    code.effort += 1
    if term.op in _WALKS:
        ways = code.unit.once("ways", lambda: code.unit.constants.word(code.rules.board.ways))
        values = [expr(ways), *map(code.held, term.args[1:]), expr(_ALL_LINKS)]
        return call(f"find_{term.op}", *values[: _WALKS[term.op]], code.site(term.place))
    shape = code.held(term.args[0])
    through = [code.held(place) for place in term.args[1:]]
    if term.op == "placements":
        return _laid(code, term, shape, through, lambda ways: ways[0])
    wants = tuple(tuple(spot.wants for spot in one.spots) for one in code.rules.shapes)
    wanted = load(code.unit.constants.word(((), *wants)) + 1, shape)
    layings = _laid(code, term, shape, through, tuple)
    found = call("find_matches", layings, wanted, code.past, code.site(term.place))
    if term.type.item == list_of(SPACE):
        return found
    return cond(may_match(code, term.args[0], shape, *through), found, 0)


def _laid(
    code: Code, term: Op, shape: Expr, through: list[Expr], keep: Callable[[list[Cells]], Constant]
) -> Expr:
    """What `keep` makes of each of a shape's layings: of those through a place, if one is given."""
    rules, board = code.rules, code.rules.board
    on_track = term.type.item == list_of(SPACE)
    parts = [board.track] if on_track and board.track else board.parts
    places = (rules.last_place if on_track else board.size) + 1 if through else 1
    only = term.args[0].value if isinstance(term.args[0], Value) else None

    @cache
    def by_place(number: int) -> list[list[Constant]]:
        found: list[list[Constant]] = [[] for _ in range(places)]
        is_used = number and only in (None, number)
        for ways in rules.shapes[number - 1].layings(parts) if is_used else ():
            for place in ways[0] if through else (0,):
                found[place].append(keep(ways))
        return found

    table = code.unit.once(
        (term.op, on_track, places, only),
        lambda: Table(
            term.type, (len(rules.shapes) + 1, places), lambda n, at: tuple(by_place(n)[at])
        ),
    )
    place = through[0] if through else 0
    return load(code.unit.table(table), op("add", op("mul", shape, places), place))
