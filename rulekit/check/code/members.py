"""What `thing.name` and `thing is name` mean."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from rulekit.check.analysis.constants import fold
from rulekit.check.code.convert import column_cells, converted, is_something, listed, need, unify
from rulekit.check.code.decks import deck_of, is_deck_field
from rulekit.check.code.fields import field_names, has_keyword, read_field, start_of, subject_of
from rulekit.check.scope import Scope, look_up, negate, operate
from rulekit.check.terms import (
    MISTAKE,
    Binder,
    Let,
    Lookup,
    Op,
    Read,
    Stat,
    Term,
    Value,
    Var,
    query,
)
from rulekit.check.types import (
    CELL,
    COLUMN,
    ENTRY,
    FLAG,
    LINK,
    NUMBER,
    PIECE,
    PLACE,
    PLAYER,
    SPACE,
    TARGET,
    ZONE,
    Type,
    list_of,
)
from rulekit.source.diagnostics import suggest
from rulekit.source.nodes import Place

Member: TypeAlias = Callable[[Term], Term]

# Whose members a value has: its own first, then those of what it stands for.
_STANDS_FOR = {
    CELL: (CELL, PIECE, LINK),
    LINK: (LINK, PIECE),
    PIECE: (PIECE, CELL, LINK),
    PLACE: (CELL, ZONE, LINK),
    TARGET: (PIECE, PLAYER, CELL, LINK),
}


def _built_in(scope: Scope, kind: Type, at: Place) -> dict[str, Member]:
    rules, board, table = scope.rules, scope.rules.board, scope.lookup

    def of_entry(name: str) -> Member:
        def get(entry: int) -> int:
            return entry and int(getattr(rules.entries[entry - 1], name))

        return lambda term: table(("entry", name), NUMBER, get, need(scope, term, ENTRY, at))

    def place_of(wanted: Type) -> Member:
        return lambda term: need(scope, term, wanted, at)

    def end_of_column(name: str, index: int) -> Member:
        def get(column: int) -> int:
            return (board.column_cells(column) or (0,))[index]

        def read(column: Term) -> Term:
            is_clear = not column_cells(scope, column, at).type.is_unknown
            return table(name, CELL, get, column) if is_clear else MISTAKE

        return read

    entry = {"number": of_entry("number"), "top_level": of_entry("top_level")}
    members: dict[Type, dict[str, Member]] = {
        PLAYER: {
            "number": partial(table, "seat number", NUMBER, int),
            "opponent": lambda term: opponent_of(scope, term, at),
            "next": lambda term: Op(PLAYER, "next", (term,), at),
        },
        ENTRY: entry,
        PIECE: {
            "kind": partial(operate, "kind", at),
            "owner": partial(operate, "owner", at),
            "level": partial(operate, "level", at),
            "cell": place_of(CELL),
            "space": place_of(SPACE),
            "zone": place_of(ZONE),
            **entry,
        },
        CELL: {
            "piece": partial(operate, "piece at", at),
            "column": partial(table, "column", COLUMN, board.column_of),
            "row": partial(table, "row", NUMBER, board.row_of),
        },
        COLUMN: {
            "number": partial(table, "column number", NUMBER, int),
            "top": end_of_column("top", -1),
            "bottom": end_of_column("bottom", 0),
        },
        SPACE: {
            "number": partial(
                table, "space number", NUMBER, lambda place: max(place - rules.spaces.start + 1, 0)
            )
        },
        ZONE: {
            "owner": partial(
                table, "zone owner", PLAYER, lambda place: (rules.zone_at(place) or (None, 0))[1]
            )
        },
    }
    if kind == ZONE and any(zone.number for zone in rules.zones.values()):
        numbers = {place: zone.number for zone in rules.zones.values() for place in zone.places}
        members[ZONE]["number"] = partial(
            table, "zone number", NUMBER, lambda at: numbers.get(at, 0)
        )
    if board.links:
        members[PIECE]["link"] = place_of(LINK)
        members[CELL]["links"] = partial(table, "links", list_of(LINK), board.links_at)
        members[LINK] = {
            "piece": partial(operate, "piece at", at),
            "ends": partial(table, "ends", list_of(CELL), board.ends),
        }
    if board.size and not board.most_columns:
        del members[CELL]["column"], members[CELL]["row"]
    return members.get(kind, {})


def built_in_members(scope: Scope, kind: Type) -> set[str]:
    return set(_built_in(scope, kind, scope.rules.place))


def opponent_of(scope: Scope, player: Term, at: Place) -> Term:
    if list(scope.rules.seat_counts) != [2]:
        fix = "Write `me.next`, or `p in players where p != me`."
        return scope.fail(at, "not-allowed-here", "Only a game for two has an `opponent`.", fix)
    return scope.lookup("opponent", PLAYER, lambda seat: seat and 3 - seat, player)


def _own(scope: Scope, kind: Type, name: str, at: Place) -> Member | None:
    checker = scope.checker
    if stat := checker.stats.get((kind.name, name)):
        status = scope.rules.statuses.get(name)
        held = status.value if status and status.on is stat and status.value else stat
        return partial(Read, held.type, held)
    if kind == PLAYER and (zone := scope.rules.zones.get(name)) and zone.each_player:
        places = (0, *zone.places)
        return partial(scope.lookup, ("zone", name), ZONE, places.__getitem__)
    if kind == PLAYER and (row := scope.rules.zones_called(name)) and row[0].each_player:
        rows = ((), *zip(*(one.places for one in row), strict=True))
        return partial(scope.lookup, ("zone", name), list_of(ZONE), rows.__getitem__)
    if kind == PLAYER and name in checker.player_regions:
        return partial(look_up, checker.player_regions[name])
    if kind == ENTRY and (printed := checker.stats.get(("piece", name))) and printed.printed:
        return lambda term: start_of(scope, printed, subject_of(term, at))
    if kind in (PIECE, ENTRY) and name in field_names(checker):
        return lambda term: _field(scope, term, name, (), at)
    built_in = _built_in(scope, kind, at).get(name)
    if not built_in and kind == PLAYER and name in checker.parameters:
        return partial(look_up, checker.parameters[name])
    if not built_in and kind == PLAYER and is_deck_field(scope, name):
        return lambda term: member(scope, deck_of(scope, term, at), name, at)
    return built_in


def _field(scope: Scope, term: Term, name: str, args: Sequence[Term], at: Place) -> Term:
    return held_once(term, lambda once: read_field(scope, subject_of(once, at), name, args, at))


def held_once(term: Term, use: Callable[[Term], Term]) -> Term:
    """Lets `use` mention the term twice, though it is worked out once."""
    cheap = isinstance(term, Op) and term.op == "piece at" and isinstance(term.args[0], Var)
    if cheap or isinstance(term, Var | Value):
        return use(term)
    var = Var(term.type, "it")
    body = use(var)
    return Let(body.type, var, term, body)


def member(scope: Scope, term: Term, name: str, at: Place) -> Term:
    scope.checker.used.add(name)
    if term.type.is_unknown:
        return MISTAKE
    if term.type == TARGET and (shared := _of_either(scope, term, name, at)):
        return shared
    kinds = _STANDS_FOR.get(term.type, (term.type,))
    for kind in kinds:
        if found := _own(scope, kind, name, at):
            return found(need(scope, term, kind, at))
    if term.type == list_of(CELL) and (cell := _cell_of(scope, term, name, at)):
        return cell
    # These come last, so that a stat or a field with the same name wins.
    if name == "pieces" and (CELL in kinds or LINK in kinds):
        return operate("stack", at, need(scope, term, CELL, at))
    if name == "repeats" and term.type == PLAYER:
        return scope.repeats(at, term)
    if name == "cells" and PIECE in kinds:
        return operate("footprint", at, need(scope, term, PIECE, at))
    if name in scope.checker.file.broken_names:
        return MISTAKE
    fix = suggest(name, sorted({known for kind in kinds for known in _member_names(scope, kind)}))
    if name in scope.checker.names:
        fix = f"`{name}` belongs to the whole game: write it on its own."
    elif term.type.item is not None or term.type == ZONE:
        fix = "Write `count(...)` to count a list, or `first(...)` for one of its items."
        if isinstance(term, Var):
            fix += f" To ask about each, write `every item in {term.name} has item.{name} ...`."
    elif holders := [holder for holder, stat in scope.checker.stats if stat == name]:
        fix = f"`{name}` belongs to a {holders[0]}."
    return scope.fail(at, "unknown-name", f"This is {term.type}, which has no `{name}`.", fix)


def _of_either(scope: Scope, target: Term, name: str, at: Place) -> Term | None:
    """What pieces and players both have. A player is their own `owner`."""
    of_piece = _own(scope, PIECE, name, at)
    of_player = (lambda player: player) if name == "owner" else _own(scope, PLAYER, name, at)
    if not (of_piece and of_player):
        return None

    def read(held: Term) -> Term:
        sides = [of_player(need(scope, held, PLAYER, at)), of_piece(need(scope, held, PIECE, at))]
        what = f"A player's `{name}` and a piece's"
        _, terms = unify(scope, [(side, at) for side in sides], what)
        return operate("if", at, operate("is player", at, held), *terms)

    return held_once(target, read)


def _cell_of(scope: Scope, cells: Term, name: str, at: Place) -> Term | None:
    """`market.a1`: the cell of a list that has this name on its own board."""
    named = tuple(part.named[name] for part in scope.rules.board.parts if name in part.named)
    return among(cells, Value(list_of(CELL), named), at) if named else None


def among(cells: Term, wanted: Term, at: Place) -> Term:
    """The first of the wanted cells that is in a list, or nothing."""
    cell = Var(CELL, "cell")

    def first(held: Term) -> Term:
        test = operate("contains", at, held, cell)
        return fold(operate("first", at, query(cell, Binder(cell, wanted, (test,)))))

    return first(cells) if isinstance(cells, Lookup) else held_once(cells, first)


def _member_names(scope: Scope, kind: Type) -> set[str]:
    names = built_in_members(scope, kind)
    names |= {name for holder, name in scope.checker.stats if holder == kind.name}
    if kind == PLAYER:
        names |= {zone.declared_name for zone in scope.rules.zones.values() if zone.each_player}
        names |= set(scope.checker.player_regions)
    return names | field_names(scope.checker) if kind in (PIECE, ENTRY) else names


def piece_or_entry(scope: Scope, term: Term, at: Place) -> Term:
    if term.type == PLAYER and scope.rules.decks.stat:
        return deck_of(scope, term, at)
    return term if term.type == ENTRY else need(scope, term, PIECE, at)


def call_member(scope: Scope, term: Term, name: str, args: Sequence[Term], at: Place) -> Term:
    if name in field_names(scope.checker):
        owner = piece_or_entry(scope, term, at)
        return MISTAKE if owner.type.is_unknown else _field(scope, owner, name, args, at)
    return refuse_brackets(scope, member(scope, term, name, at), name, at)


def refuse_brackets(scope: Scope, value: Term, name: str, at: Place) -> Term:
    """Reports a call of what is only a value, unless that is a mistake itself."""
    message, fix = f"`{name}` takes no values.", "Leave out the brackets."
    return MISTAKE if value.type.is_unknown else scope.fail(at, "wrong-arguments", message, fix)


def flag_of(scope: Scope, term: Term, name: str, at: Place) -> tuple[Stat, Term] | None:
    """The status or flag stat of this name, and its holder."""
    found = [
        stat for (holder, known), stat in scope.checker.stats.items()
        if known == name and stat.type == FLAG and holder != "game"
    ]  # fmt: skip
    if not found:
        return None
    scope.checker.used.add(name)
    kinds = [kind.name for kind in _STANDS_FOR.get(term.type, (term.type,))]
    stat = next((one for kind in kinds for one in found if one.holder == kind), found[0])
    return stat, need(scope, term, Type(stat.holder), at)


def is_of_both(scope: Scope, term: Term, name: str) -> bool:
    """Whether this is a piece or a player, and each of those has a flag of this name."""
    stats = (scope.checker.stats.get((holder, name)) for holder in ("piece", "player"))
    return term.type == TARGET and all(stat and stat.type == FLAG for stat in stats)


def quality(scope: Scope, term: Term, name: str, at: Place) -> Term | None:
    """`term is name`, where the name is a word that describes and not a value."""
    if name in ("a piece", "a player"):
        target = need(scope, term, TARGET, at)
        return is_something(need(scope, target, Type(name.removeprefix("a ")), at), at)
    if found := flag_of(scope, term, name, at):
        return (
            member(scope, term, name, at) if is_of_both(scope, term, name) else Read(FLAG, *found)
        )
    if name in scope.rules.keywords:
        scope.checker.used.add(name)
        owner = piece_or_entry(scope, term, at)
        return held_once(owner, lambda once: has_keyword(scope, subject_of(once, at), name))
    if name in scope.checker.names:
        return None
    if name == "empty":
        if items := listed(scope, term, at):
            if items.type.item == CELL and term.type == COLUMN:
                fix = "Write `every cell in ... has cell is empty`."
                return scope.fail(at, "wrong-type", "A column always has its cells.", fix)
            return negate(operate("exists", at, items), at)
        cell = None if term.type == PIECE else converted(scope, term, CELL, at)
        if cell is None:
            message = f"Only a cell, a zone or a list can be empty, and this is {term.type}."
            return scope.fail(at, "wrong-type", message, "Did you mean `is nothing`?")
        return operate("is empty", at, cell)
    if name in ("even", "odd"):
        rest = operate("%", at, need(scope, term, NUMBER, at), Value(NUMBER, 2))
        return operate("==", at, rest, Value(NUMBER, int(name == "odd")))
    if name == "out":
        return operate("is out", at, need(scope, term, PLAYER, at))
    return None
