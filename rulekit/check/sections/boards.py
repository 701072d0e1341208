"""Checks the boards and the track, and numbers their places."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from attrs import evolve

from rulekit.check import parts
from rulekit.check.board import Board, Cell, Link, Part
from rulekit.check.code.convert import fixed_number, fixed_text
from rulekit.check.scope import Scope
from rulekit.check.sections.naming import claim_member, declare
from rulekit.check.sections.places import fixed_cells, on_board
from rulekit.check.terms import MISTAKE, Table, Value
from rulekit.check.types import CELL, SPACE, list_of
from rulekit.source import limits
from rulekit.syntax import declarations as written
from rulekit.syntax import tree

_GROWING_SIDE = 25


def declare_boards(scope: Scope) -> None:
    rules, file = scope.rules, scope.checker.file
    made: dict[int, list[Part]] = {}
    free = 1
    for index, declared in enumerate(file.all_boards):
        for owner in rules.seats if declared.each_player else (0,):
            if not (part := None if declared.is_broken else _part(scope, declared, free, owner)):
                break
            made.setdefault(index, []).append(part)
            free = max(part.cells) + 1
        so_far = Board(tuple(part for found in made.values() for part in found))
        if so_far.size > limits.MAX_CELLS:
            message = (
                f"The boards have room for {limits.MAX_CELLS:,} cells and links in all, "
                f"and this one brings them to {so_far.size:,}."
            )
            scope.fail(declared.place, "limit", message, "Make them smaller.")
            del made[index]
            break
    if len(made) == len(file.all_boards) > 0:
        rules.board = Board(so_far.parts, so_far.parts[0] if file.board else None)
    for index, declared in enumerate(file.all_boards):
        _declare_names(scope, declared, made[index] if rules.board.parts else [])


def _declare_names(scope: Scope, declared: written.Board, made: list[Part]) -> None:
    checker, name = scope.checker, declared.name
    if name and declared.each_player and made:
        declare(checker, name, declared)
        if claim_member(checker, "player", name):
            owned = [(), *(tuple(part.cells) for part in made)]
            checker.player_regions[name.name] = Table(
                list_of(CELL), (len(owned),), owned.__getitem__
            )
    elif name and made:
        declare(checker, name, Value(list_of(CELL), tuple(made[0].cells)))
    elif name:
        checker.file = evolve(checker.file, broken_names=checker.file.broken_names | {name.name})
    for place, _ in declared.places or ():
        if not parts.coordinates(place.name) and not declared.each_player:
            declare(checker, place, Value(CELL, made[0].named[place.name]) if made else MISTAKE)


def _part(scope: Scope, declared: written.Board, first: int, owner: int) -> Part | None:
    is_map = declared.places is not None
    part = (_map if is_map else _grid)(scope, declared, first)
    if part is None:
        return None
    name = declared.name.name if declared.name else ""
    whose = f"{scope.rules.players[owner - 1].name}'s " * bool(owner)
    is_clear = is_map and not owner and not any(map(parts.coordinates, part.named))
    prefix = f"{whose}{name} " if name and not is_clear else ""
    text = fixed_text(scope, declared.text)
    return evolve(part, name=name, owner=owner, prefix=prefix, text=text, stacks=declared.stacks)


def _grid(scope: Scope, declared: written.Board, first: int) -> Part | None:
    most = limits.MAX_GROWING_SIDE if declared.grows else limits.MAX_BOARD_SIDE

    def size(given: tree.Expr | None, what: str, most: int, usual: int) -> int | None:
        return fixed_number(scope, given, what, range(1, most + 1)) if given else usual

    if declared.hexes == "hexagon":
        side = size(declared.side, "A hexagon's side", (most + 1) // 2, (_GROWING_SIDE + 1) // 2)
        columns = rows = side and 2 * side - 1
    else:
        columns = size(declared.columns, "The number of columns", most, _GROWING_SIDE)
        rows = size(declared.rows, "The number of rows", most, _GROWING_SIDE)
    if not columns or not rows:
        return None
    is_hex = bool(declared.hexes)
    cells = parts.hexes(declared.hexes, columns, rows) if is_hex else parts.squares(columns, rows)

    def without(holes: Collection[int]) -> Part:
        return parts.grid(cells, first, declared.adjacent, holes, is_hex=is_hex)

    part = without(())
    if declared.holes:
        inner = on_board(scope, Board((part,), part))
        part = without(set(fixed_cells(inner, declared.holes, "The holes")))
        if not part.cells:
            scope.fail(declared.holes.place, "out-of-range", "The holes leave no cell.")
            return None
    holds, has_walls = bool(declared.links), declared.links == "walls"
    return evolve(part, holds_on_links=holds, has_walls=has_walls, grows=declared.grows)


def _map(scope: Scope, declared: written.Board, first: int) -> Part | None:
    places = declared.places or ()
    if not 1 <= len(places) <= limits.MAX_MAP_PLACES:
        message = f"A map has 1 to {limits.MAX_MAP_PLACES} places, not {len(places):,}."
        scope.fail(declared.place, "limit", message)
        return None
    if not all([scope.checker.claim(f"map {first}", name) for name, _ in places]):  # noqa: C419
        return None
    is_grid = all(parts.coordinates(name.name) for name, _ in places)
    cells, taken = {}, dict[tuple[float, float], str]()
    for number, (name, details) in enumerate(places, first):
        column, row = (is_grid and parts.coordinates(name.name)) or (0, 0)
        at = details.at or ((column - 1.0, row - 1.0) if is_grid else None)
        if at and taken.setdefault(at, name.name) != name.name:
            message = f"`{name.name}` would be drawn on top of `{taken[at]}`."
            scope.fail(name.place, "out-of-range", message, "Change its `at`.")
        text = fixed_text(scope, details.text)
        cells[number] = Cell(name.name, column, row, at, None, text, details.color, details.title)
    return parts.named_map(cells, _links(scope, declared, cells))


def _links(scope: Scope, declared: written.Board, cells: dict[int, Cell]) -> list[Link]:
    numbers = {cell.name: number for number, cell in cells.items()}
    links, joined = [], set[tuple[int, int]]()
    for link in declared.links if isinstance(declared.links, tuple) else ():
        for name in (link.start, link.end):
            scope.checker.no_such("place", name, numbers, "Add it under `places`.")
        start, end = numbers.get(link.start.name), numbers.get(link.end.name)
        if not start or not end:
            continue
        ways = {(start, end)} if link.is_one_way else {(start, end), (end, start)}
        if start == end:
            scope.fail(link.end.place, "wrong-form", "A link joins two different places.")
        elif ways & joined:
            message = f"`{link.start.name}` and `{link.end.name}` are linked already."
            fix = "Keep one link, and list its kinds in a stat, as in `by: [bus, rail]`."
            scope.fail(link.start.place, "duplicate-name", message, fix)
        else:
            joined |= ways
            text = fixed_text(scope, link.details.text)
            links.append(Link(start, end, link.is_one_way, text, link.details.color))
    return links


def declare_track(scope: Scope, first: int) -> None:
    rules, track = scope.rules, scope.checker.file.track
    rules.spaces = range(first, first)
    if track is None:
        return
    allowed = range(1, limits.MAX_TRACK_SPACES + 1)
    named = track.spaces if isinstance(track.spaces, tuple) else ()
    size = tree.Number(track.place, len(named)) if isinstance(track.spaces, tuple) else track.spaces
    count = fixed_number(scope, size, "The number of spaces", allowed)
    rules.spaces, rules.track_loops = range(first, first + (count or 0)), track.loops
    cells = {space: Cell(str(number)) for number, space in enumerate(rules.spaces, 1)}
    repeats = Counter(name.name for name, _ in named)
    spaces: dict[str, list[int]] = {}
    for space, (name, details) in zip(rules.spaces, named, strict=False):
        own = f"{name.name} {cells[space].name}" if repeats[name.name] > 1 else name.name
        text = fixed_text(scope, details.text)
        cells[space] = Cell(own, text=text, color=details.color, title=details.title)
        alike = spaces.setdefault(name.name, [])
        alike.append(space)
        if len(alike) == repeats[name.name]:
            value = Value(list_of(SPACE), tuple(alike)) if alike[1:] else Value(SPACE, space)
            declare(scope.checker, name, value)
    board = rules.board
    rules.board = Board(board.parts, board.main, parts.track(cells, loops=track.loops))
