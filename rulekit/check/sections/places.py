"""Checks what a file says of places once they are numbered: regions, and each one's stats."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy

from attrs import evolve

from rulekit.check import model
from rulekit.check.board import Board, Part
from rulekit.check.code.convert import fixed, need, unify
from rulekit.check.memo import Memo
from rulekit.check.scope import Scope, operate
from rulekit.check.sections.naming import claim_member, declare
from rulekit.check.terms import MISTAKE, Holder, Stat, Table, Term, Value
from rulekit.check.types import CELL, NOTHING, Constant, Type, list_of
from rulekit.source.diagnostics import suggest
from rulekit.source.nodes import Place
from rulekit.syntax import declarations as written
from rulekit.syntax import tree


def on_board(scope: Scope, board: Board) -> Scope:
    """A scope in which `board` and the bare names of cells speak of another board."""
    rules = copy(scope.rules)
    rules.board = board
    return evolve(scope, checker=evolve(scope.checker, rules=rules, once=Memo()))


def fixed_cells(scope: Scope, expression: tree.Expr, what: str) -> tuple[int, ...]:
    term, at = scope.term(expression), expression.place
    term = term if term.type == CELL else need(scope, term, list_of(CELL), at)
    value = fixed(scope, term, at, what)
    found = value if isinstance(value, tuple) else (value,)
    return tuple(cell for cell in dict.fromkeys(found) if isinstance(cell, int) and cell)


def _parts_of(scope: Scope, declared: written.Board) -> list[Part]:
    name = declared.name.name if declared.name else ""
    return [part for part in scope.rules.board.parts if part.name == name]


def declare_regions(scope: Scope) -> None:
    board = scope.rules.board
    for declared in scope.checker.file.all_boards:
        scopes = {
            part.owner: scope if part is board.main else on_board(scope, Board(board.parts, part))
            for part in _parts_of(scope, declared)
        }
        for region in declared.regions:
            if scopes:
                _declare_region(scope, region, scopes)
            else:  # the board itself is the mistake
                broken = scope.checker.file.broken_names | {region.name.name}
                scope.checker.file = evolve(scope.checker.file, broken_names=broken)


def _declare_region(scope: Scope, region: written.Region, scopes: dict[int, Scope]) -> None:
    """`scopes` has that of each player's board, or under 0 that of a shared one."""
    checker, rules, name = scope.checker, scope.rules, region.name.name

    def cells_of(owner: int, expression: tree.Expr) -> tuple[int, ...]:
        cells = fixed_cells(scopes.get(owner) or scopes[0], expression, "A region")
        rules.regions.append(model.Region(name, owner, cells))
        return cells

    owned: list[tuple[int, ...]] = [()] * (len(rules.players) + 1)
    names = [player.name.name for player in checker.file.players]
    if not isinstance(region.cells, tree.Expr):
        for player, expression in region.cells:
            if player.name not in names:
                message = f"There is no player `{player.name}`."
                scope.fail(player.place, "unknown-name", message, suggest(player.name, names))
            elif (seat := names.index(player.name) + 1) < len(owned):
                owned[seat] = cells_of(seat, expression)
    elif 0 in scopes:
        declare(checker, region.name, Value(list_of(CELL), cells_of(0, region.cells)))
        return
    else:
        owned[1:] = [cells_of(seat, region.cells) for seat in rules.seats]
    if claim_member(checker, "player", region.name):
        checker.player_regions[name] = Table(list_of(CELL), (len(owned),), owned.__getitem__)


def _detailed(scope: Scope) -> Iterator[tuple[Holder, int, written.Details]]:
    """Each place, link and space that the file lists."""
    board, file = scope.rules.board, scope.checker.file
    links = {(link.start, link.end): number for number, link in board.links.items()}
    for declared in file.all_boards:
        for part in _parts_of(scope, declared):
            for name, details in declared.places or ():
                yield "cell", part.named[name.name], details
            for link in declared.links if isinstance(declared.links, tuple) else ():
                ends = part.named.get(link.start.name, 0), part.named.get(link.end.name, 0)
                yield "link", links.get(ends, 0), link.details
    if file.track and isinstance(file.track.spaces, tuple):
        for space, (_, details) in zip(scope.rules.spaces, file.track.spaces, strict=False):
            yield "space", space, details


def give_starts(scope: Scope) -> None:
    """A key on a place is where its stat starts. One that `stats` lacks is declared here."""
    given: dict[tuple[Holder, str], list[tuple[int, tree.Name, tree.Expr]]] = {}
    for holder, place, details in _detailed(scope):
        for name, value in details.starts:
            given.setdefault((holder, name.name), []).append((place, name, value))
    checker, stats = scope.checker, scope.rules.stats
    for key, rows in given.items():
        old = checker.stats.get(key)
        if stat := old or _implied(scope, key[0], rows[0][1], [value for *_, value in rows]):
            starts = {place: _start(scope, stat, value) for place, _, value in rows}
            checker.stats[key] = new = evolve(stat, by_place=starts)
            stats[:] = [new if one is old else one for one in stats] if old else [*stats, new]


def _implied(scope: Scope, holder: Holder, name: tree.Name, values: list[tree.Expr]) -> Stat | None:
    terms = [(scope.term(value), value.place) for value in values]
    if lists := [term.type for term, _ in terms if term.type.item]:
        terms = [(_as_held(term, lists[0], at), at) for term, at in terms]
    kind, _ = unify(scope, terms, f"Every `{name.name}`")
    if NOTHING in (kind, kind.item) or (kind.item and kind.item.item):
        message = f"It is not clear what `{name.name}` holds."
        fix = f"Declare it under `stats`, among those of each {holder}, with `holds`."
        kind = scope.fail(name.place, "wrong-type", message, fix).type
    if not claim_member(scope.checker, holder, name):
        return None
    return Stat(name.name, name.place, holder, kind, kind.blank, shown=True)


def _as_held(term: Term, kind: Type, at: Place) -> Term:
    """Where a stat holds a list, one item may stand without brackets."""
    return operate("list", at, term) if kind.item and not term.type.item else term


def _start(scope: Scope, stat: Stat, expression: tree.Expr) -> Constant:
    at = expression.place
    term = MISTAKE if stat.type.is_unknown else _as_held(scope.term(expression), stat.type, at)
    term = need(scope, term, stat.type, at)
    value = fixed(scope, term, at, "A stat's start")
    if isinstance(value, int):
        is_low = stat.low is not None and value < stat.low
        if is_low or (stat.high is not None and value > stat.high):
            message = f"`{stat.name}` starts at {value} here, outside its range."
            scope.fail(at, "out-of-range", message, "Change the start, or widen the range.")
    return value or stat.type.blank
