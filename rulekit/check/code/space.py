"""Checks the words for space: neighbours, groups, routes, distances, lines and shapes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import evolve

from rulekit.check import walks
from rulekit.check.analysis.constants import fold
from rulekit.check.built_ins import LINES
from rulekit.check.code.calls import Call, has_part, of_both
from rulekit.check.code.convert import fixed, is_something, need, number
from rulekit.check.code.members import held_once, member
from rulekit.check.scope import negate
from rulekit.check.terms import (
    MISTAKE,
    Apply,
    Binder,
    Formula,
    Let,
    Lookup,
    Op,
    Query,
    Term,
    Value,
    Var,
    query,
)
from rulekit.check.types import (
    CELL,
    COLUMN,
    FLAG,
    LINK,
    NOTHING,
    NUMBER,
    SHAPE,
    SPACE,
    Type,
    list_of,
)

_TABLED_PLACES = 100  # the distances between so few are worked out before the game


def _sort(call: Call, kind: Type) -> Type | None:
    """The places that a word walks over, going by a value that it is given."""
    kind = kind.item or kind
    rules, given = call.scope.rules, [arg.type.item or arg.type for arg in call.args]
    is_on_track = (kind != CELL and SPACE in given) or (rules.spaces and not rules.board.size)
    sort = SPACE if is_on_track else LINK if kind == LINK else CELL
    has_them = has_part(call.scope, "track" if is_on_track else "board", call.name, call.at)
    return sort if has_them and not any(arg.type.is_unknown for arg in call.args) else None


def _all(call: Call, sort: Type) -> tuple[int, ...]:
    rules = call.scope.rules
    return tuple({SPACE: rules.spaces, LINK: rules.board.links, CELL: rules.board.cells}[sort])


def _walk(call: Call, name: str, *args: Term) -> Term:
    return call.make(name, Value(list_of(list_of(NUMBER)), call.scope.rules.board.ways), *args)


def _passing(call: Call, sort: Type, first: int) -> dict[Type, Term]:
    """What a walk may pass through, by type, from the values that follow its places."""
    found: dict[Type, Term] = {}
    for term, at in zip(call.args[first:], call.places[first:], strict=True):
        kind = list_of(LINK if term.type.item == LINK and sort == CELL else sort)
        kind = NUMBER if term.type == NUMBER and call.name == "group" else kind
        if kind in found:
            message = f"`{call.name}` is given {kind} twice."
            call.scope.fail(at, "wrong-arguments", message, "Give it one, with both tests.")
        found[kind] = need(call.scope, term, kind, at)
    return {list_of(sort): Value(list_of(sort), _all(call, sort))} | found


def _links(sort: Type, passing: dict[Type, Term]) -> list[Term]:
    return [passing[list_of(LINK)]] if sort == CELL and list_of(LINK) in passing else []


def _neighbours(call: Call) -> Term:
    if not (sort := _sort(call, call.args[0].type)):
        return MISTAKE
    if call.args[0].type.item or call.args[0].type == COLUMN:
        return _walk(call, "around", call.arg(0, list_of(sort)))
    get = call.scope.rules.board.neighbours
    return call.scope.lookup(("neighbours", sort), list_of(sort), get, call.arg(0, sort))


def _group(call: Call) -> Term:
    if not (sort := _sort(call, call.args[0].type)):
        return MISTAKE
    passing = _passing(call, sort, 1)
    most = passing.get(NUMBER, number(call.scope.rules.last_place))
    places = passing[list_of(sort)]
    return _walk(call, "group", call.arg(0, sort), places, most, *_links(sort, passing))


def _groups(call: Call) -> Term:
    sort = _sort(call, call.args[0].type)
    return _walk(call, "groups", call.arg(0, list_of(sort))) if sort else MISTAKE


def _way(call: Call) -> Term:
    """A shortest way, with both its ends."""
    if not (sort := _sort(call, call.args[0].type)):
        return MISTAKE
    passing = _passing(call, sort, 2)
    ends = call.arg(0, sort), call.arg(1, sort)
    return _walk(call, "way", *ends, passing[list_of(sort)], *_links(sort, passing))


def _route(call: Call) -> Term:
    def after_first(way: Term) -> Term:
        place = Var(way.type.item or way.type, "place")
        is_later = negate(call.make("==", place, call.make("first", way)), call.at)
        return fold(query(place, Binder(place, way, (is_later,))))

    way = _way(call)
    return MISTAKE if way.type.is_unknown else held_once(way, after_first)


def _distance(call: Call) -> Term:
    def along(name: str, a: Term, b: Term) -> Term:
        ends = [member(call.scope, end, name, call.at) for end in (a, b)]
        if name == "column":
            return along("number", *ends)
        return call.make("abs", call.make("-", *ends))

    board, is_free = call.scope.rules.board, len(call.args) == 2
    if is_free and call.args[0].type == COLUMN:
        return along("number", call.args[0], call.arg(1, COLUMN))
    if not (sort := _sort(call, call.args[0].type)):
        return MISTAKE
    a, b = call.arg(0, sort), call.arg(1, sort)
    if is_free and sort == CELL and board.is_plain:
        both = partial(call.make, "+" if board.parts[0].adjacent == "sides" else "max")
        return held_once(
            a, lambda x: held_once(b, lambda y: both(along("column", x, y), along("row", x, y)))
        )
    if is_free and call.scope.size_of(sort) <= _TABLED_PLACES:

        def steps(start: int, goal: int) -> tuple[int, ...]:
            is_known = max(start, goal) < len(board.ways)
            way = walks.way(board.ways, start, goal, _all(call, sort)) if is_known else ()
            return (len(way) - 1,) if way else ()

        return call.make("steps", call.scope.lookup(("steps", sort), list_of(NUMBER), steps, a, b))
    way = Var(list_of(sort), "way")
    found = Binder(way, call.make("list", _way(call)), (call.make("exists", way),))
    lengths = query(call.make("-", call.make("count", way), number(1)), found)
    return MISTAKE if found.source.type.is_unknown else call.make("steps", fold(lengths))


def _middle(call: Call) -> Term:
    cells = call.arg(0)
    if isinstance(cells, Lookup):  # each player's board
        table = cells.table
        return call.scope.lookup(
            ("middle", table), CELL, lambda *keys: _centre(call, table.get(*keys)), *cells.keys
        )
    value = fixed(call.scope, cells, call.places[0], "The list that `middle` is given")
    if value and not _centre(call, value):
        message = "`middle` needs places with positions, and these have none."
        return call.scope.fail(call.at, "not-allowed-here", message, "Name the place.")
    return MISTAKE if value is None else Value(CELL, _centre(call, value))


def _centre(call: Call, cells: object) -> int:
    return call.scope.rules.board.middle(cells) if isinstance(cells, tuple) else 0


def _link(call: Call) -> Term:
    scope, board, link = call.scope, call.scope.rules.board, Var(LINK, "link")
    if not has_part(scope, "links", call.name, call.at):
        return MISTAKE

    def end(name: str, get: Callable[[int], int]) -> Term:
        return scope.lookup(name, CELL, lambda one: get(one) if one in board.links else 0, link)

    start = end("start", lambda one: board.links[one].start)
    forth = end("forth", lambda one: board.links[one].end)
    back = end("back", lambda one: 0 if board.links[one].is_one_way else board.links[one].start)

    def found(a: Term, b: Term) -> Term:
        reached = call.make("if", call.make("==", start, a), forth, back)
        tests = call.make("==", reached, b), is_something(b, call.at)
        links = member(scope, a, "links", call.at)
        return call.make("first", query(link, Binder(link, links, tests)))

    return MISTAKE if any(arg.type.is_unknown for arg in call.args) else fold(of_both(call, found))


def _laid(call: Call, name: str, what: Term) -> Term:
    """Lists of places: those through the second value if it is a place, or within it if a list."""
    board, given = call.scope.rules.board, call.args[1:]
    if what.type.is_unknown or not (sort := _sort(call, given[0].type if given else NOTHING)):
        return MISTAKE
    sort = SPACE if sort == SPACE and name in ("placements", "matches") else CELL
    kind = list_of(list_of(sort))
    if given and not given[0].type.item and given[0].type != COLUMN:
        place = call.arg(1, sort)
        return MISTAKE if place.type.is_unknown else Op(kind, name, (what, place), call.at)
    every: Term = Op(kind, name, (what,), call.at)
    usual = Value(list_of(sort), _all(call, sort) if sort == SPACE else board.main_cells)
    area = call.arg(1, list_of(sort)) if given else usual
    if area.type.is_unknown:
        return MISTAKE
    if isinstance(area, Value) and area.value == _all(call, sort):
        return every
    one, place = Var(list_of(sort), "placement"), Var(sort, "place")

    def within(held: Term) -> Term:
        outside = negate(call.make("contains", held, place), call.at)
        strays = call.make("exists", query(place, Binder(place, one, (outside,))))
        return query(one, Binder(one, every, (negate(strays, call.at),)))

    return within(area) if isinstance(area, Lookup) else held_once(area, within)


def _lines(call: Call) -> Term:
    length = fixed(call.scope, call.arg(0), call.places[0], "The length of a line")
    if not isinstance(length, int):
        return MISTAKE
    if length < 1:
        return call.scope.fail(call.places[0], "out-of-range", "A line has at least 1 cell.")
    return _laid(call, "lines", number(length)) if _has_directions(call) else MISTAKE


def _has_directions(call: Call) -> bool:
    board = call.scope.rules.board
    if board.size and not board.directions and not board.track:
        message = f"`{call.name}` needs links that run straight, and this map has none."
        call.scope.fail(
            call.at, "not-allowed-here", message, "Give its places positions, with `at`."
        )
        return False
    return True


def _shaped(call: Call) -> Term:
    return _laid(call, call.name, call.arg(0)) if _has_directions(call) else MISTAKE


def _runs(call: Call) -> Term:
    if not _has_directions(call):
        return MISTAKE
    if call.args[0].type == SHAPE:
        return _shaped(evolve(call, name="matches"))
    return _laid(call, "runs", call.arg(0))


def are_placements(term: Term) -> bool:
    """Whether each item is a list of cells that is laid down before the game, as a line is.

    A player can choose one of those, since it is known by where it lies in memory.
    """
    match term:
        case _ if term.type != LINES:
            return False
        case Value() | Lookup() | Op(op="lines" | "placements" | "matches"):
            return True
        case Op(op="join" | "reversed" | "if", args=args):
            return all(are_placements(arg) for arg in args if arg.type != FLAG)
        case Query(item=item, binders=binders):
            return any(item is one.var and are_placements(one.source) for one in binders)
        case Let(body=body) | Apply(formula=Formula(body=body)):
            return are_placements(body)
    return False


SPACE_WORDS: dict[str, Callable[[Call], Term]] = {
    "neighbours": _neighbours,
    "group": _group,
    "groups": _groups,
    "reaches": lambda call: call.make("exists", _way(call)),
    "route": _route,
    "distance": _distance,
    "middle": _middle,
    "link": _link,
    "lines": _lines,
    "runs": _runs,
    "placements": _shaped,
    "matches": _shaped,
}
