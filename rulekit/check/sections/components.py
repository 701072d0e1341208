"""Checks what is on the table: players, parameters, the board, zones, entries and stats."""

from __future__ import annotations

from itertools import cycle

from attrs import evolve

from rulekit.check import model
from rulekit.check.actions import Status
from rulekit.check.code.convert import fixed, fixed_by_seat, fixed_number, fixed_text, need, unify
from rulekit.check.scope import Checker, Me, Scope
from rulekit.check.sections.boards import declare_boards, declare_track
from rulekit.check.sections.decks import declare_seat_decks, fill_decks
from rulekit.check.sections.naming import claim_member, declare
from rulekit.check.sections.places import declare_regions, give_starts
from rulekit.check.sections.printed import give_printed_starts
from rulekit.check.statements.blocks import statements_in
from rulekit.check.terms import MISTAKE, NO_VALUE, Holder, Read, Stat, Table, Value
from rulekit.check.types import (
    ANY_NUMBER,
    ENTRY,
    FLAG,
    NOTHING,
    NUMBER,
    PLAYER,
    UNKNOWN,
    ZONE,
    Constant,
    Type,
    list_of,
)
from rulekit.source import limits
from rulekit.syntax import declarations as written
from rulekit.syntax import tree

_SEAT_COLORS = (
    "#b5402f", "#2f62a8", "#d9a520", "#2f7d4f", "#7a4aa5", "#d9772b", "#2a9aa0", "#555b63",
)  # fmt: skip


def declare_components(checker: Checker, seats: int) -> None:
    """Declares all that is on the table, in the order in which things may use one another."""
    file, rules = checker.file, checker.rules
    scope = Scope(checker, "before the game starts")
    rules.seat_counts = range(file.fewest_players or len(file.players), len(file.players) + 1)
    rules.players = tuple(
        model.Player(one.name.name, one.color or usual, one.glyph)
        for one, usual in zip(file.players[:seats], cycle(_SEAT_COLORS))
    )
    for number, player in enumerate(file.players, 1):
        declare(checker, player.name, Value(PLAYER, number if number <= seats else 0))
    for one in file.parameters:
        _declare_parameter(checker, one)
    named: list[written.Definition | written.Procedure | written.Table]
    named = [*file.definitions, *file.procedures, *file.tables]
    for declared in named:
        declare(checker, declared.name, declared)
    _declare_entries(checker)
    _declare_places(scope)
    declare_regions(scope)
    for stat in file.stats:
        _declare_stat(scope, stat)
    give_starts(scope)
    declare_seat_decks(scope)
    for status in file.statuses:
        _declare_status(scope, status)
    for keyword in file.keywords:
        if checker.claim("quality", keyword.name):
            rules.keywords[keyword.name.name] = fixed_text(scope, keyword.text)
    give_printed_starts(scope)
    fill_decks(scope)
    for one in file.parameters:
        rules.parameters[one.name.name] = _parameter(scope, one)
    for verb in ("be moved", "be removed"):
        rules.prohibitions[verb] = Stat(verb, file.place, "piece", NUMBER, stored=False)
    for move in file.moves:
        verb = move.verb.name
        rules.prohibitions[verb] = Stat(verb, move.verb.place, "player", NUMBER, stored=False)


def _seat_values(checker: Checker, declared: written.Parameter) -> tuple[int | bool, ...]:
    own = dict(declared.seats)
    return tuple(own.get(seat, declared.value) for seat in checker.rules.seats)


def _declare_parameter(checker: Checker, declared: written.Parameter) -> None:
    """Declares a parameter: as a plain constant, if it is the same for all the seats taken."""
    kind = FLAG if isinstance(declared.value, bool) else NUMBER
    values = [*map(int, _seat_values(checker, declared))]
    is_alike = len(set(values)) == 1
    row = [values[0] if is_alike else int(declared.value), *values]  # nobody's comes first
    checker.parameters[declared.name.name] = Table(kind, (len(row),), row.__getitem__)
    declare(checker, declared.name, Value(kind, values[0]) if is_alike else declared)


def _parameter(scope: Scope, declared: written.Parameter) -> model.Parameter:
    values, players = _seat_values(scope.checker, declared), scope.rules.players
    own = tuple(players[seat - 1].name for seat, _ in declared.seats if seat <= len(players))
    return model.Parameter(
        declared.name.name,
        declared.value_place,
        declared.value if len(own) < len(players) else values[0],
        declared.low,
        declared.high,
        declared.step,
        fixed_text(scope, declared.text),
        values if len(set(values)) > 1 else (),
        own,
    )


def _with_defaults(entry: written.Entry, defaults: written.Entry | None) -> written.Entry:
    if defaults is None:
        return entry
    keys = {one.key for one in entry.triggers} | {one.key for one in entry.standing_effects}
    effects = {one.name.name for one in entry.effects}
    return evolve(
        entry,
        glyph=entry.glyph or defaults.glyph,
        color=entry.color or defaults.color,
        texts=(*defaults.texts, *entry.texts),
        keywords=defaults.keywords if entry.keywords is None else entry.keywords,
        fields=(*defaults.fields, *entry.fields),
        effects=(
            *(one for one in defaults.effects if one.name.name not in effects),
            *entry.effects,
        ),
        triggers=(*(one for one in defaults.triggers if one.key not in keys), *entry.triggers),
        standing_effects=(
            *(one for one in defaults.standing_effects if one.key not in keys),
            *entry.standing_effects,
        ),
        levels=(*defaults.levels, *entry.levels),
        acts_as=entry.acts_as or defaults.acts_as,
        copies=entry.copies or defaults.copies,
    )


def _declare_entries(checker: Checker) -> None:
    entries = checker.rules.entries
    for catalog in checker.file.catalogs:
        first = len(entries) + 1
        for number, given in enumerate(catalog.entries, 1):
            entry = checker.entries[len(entries) + 1] = _with_defaults(given, catalog.defaults)
            name = entry.name.name
            top = max((level.number for level in entry.levels), default=1)
            checker.rules.top_level = max(checker.rules.top_level, top)
            title = entry.title or name[0].upper() + name[1:].replace("_", " ")
            entries.append(
                model.Entry(
                    len(entries) + 1, number, name, title, catalog.name.name, entry.name.place,
                    entry.glyph, entry.color, top, bool(entry.title),
                )
            )  # fmt: skip
            declare(checker, entry.name, Value(ENTRY, len(entries)))
        declare(checker, catalog.name, Value(list_of(ENTRY), tuple(range(first, len(entries) + 1))))


def _declare_places(scope: Scope) -> None:
    rules, file = scope.rules, scope.checker.file
    declare_boards(scope)
    free = rules.board.size + 1
    for zone in file.zones:
        free = _declare_zone(scope, zone, free)
    declare_track(scope, free)


def _declare_zone(scope: Scope, zone: written.Zone, first: int) -> int:
    """Gives it place numbers from `first` on. Gives the next that is free."""
    checker, rules, free = scope.checker, scope.rules, first
    numbers = range(1)
    if zone.numbered:
        allowed = range(1, limits.MAX_NUMBERED_ZONES + 1)
        numbers = range(1, (fixed_number(scope, zone.numbered, "`numbered`", allowed) or 1) + 1)
    for number in numbers:
        places = range(free, free + (len(rules.players) if zone.each_player else 1))
        free, name = places.stop, zone.name.name + f" {number}" * bool(number)
        rules.zones[name] = model.Zone(
            name, zone.name.place, places, zone.each_player, zone.ordered, zone.shown, zone.lies,
            number=number,
        )  # fmt: skip
    shared = (
        Value(list_of(ZONE), tuple(range(first, free))) if zone.numbered else Value(ZONE, first)
    )
    declare(checker, zone.name, zone if zone.each_player else shared)
    if zone.each_player:
        claim_member(checker, "player", zone.name)
    return free


def held_type(holds: written.Holds) -> Type:
    return list_of(Type(holds.word)) if holds.is_list else Type(holds.word)


def _starts(scope: Scope, declared: written.Stat) -> tuple[Type, list[Constant | None]]:
    """A stat's type, and its start: for each seat, if it is a player's. None is a mistake."""
    at, what = declared.name.place, "A stat's start"
    me = Me() if declared.holder == "player" else None
    scope = evolve(scope, starting=declared.name.name) if declared.holder == "piece" else scope
    given = {seat: one for seat, one in [(0, declared.start), *declared.seats] if one}
    terms = [(evolve(scope, me=me).term(one), one.place) for one in given.values()]
    kind = held_type(declared.holds) if declared.holds else NUMBER
    if declared.holds:
        starts = [need(scope, term, kind, place) for term, place in terms]
        kind = UNKNOWN if any(term.type.is_unknown for term in starts) else kind
    elif terms:
        kind, starts = unify(scope, terms, "Every seat's start")
    else:
        starts = []
    if NOTHING in (kind, kind.item) or (kind.item and kind.item.item):
        message = f"It is not clear what `{declared.name.name}` holds."
        fix = "Add `holds`, as in `holds: cell` or `holds: list of cells`."
        kind = scope.fail(at, "wrong-type", message, fix).type
    if me is None:
        return kind, [fixed(scope, starts[0], terms[0][1], what) if starts else kind.blank]
    rows = {
        seat: fixed_by_seat(scope, term, me, given[seat].place, what)
        for seat, term in zip(given, starts, strict=True)
    }
    ordinary = rows.get(0, [kind.blank] * len(scope.rules.seats))
    chosen = (rows.get(seat, ordinary) for seat in scope.rules.seats)
    return kind, [row[index] if row else None for index, row in enumerate(chosen)]


def _held_within(
    scope: Scope, declared: written.Stat, seat: int, value: int, low: int | None, high: int | None
) -> int:
    """A start that is not given is brought into the range. One that is given must lie in it."""
    within = value if high is None else min(value, high)
    within = within if low is None else max(within, low)
    own = dict(declared.seats).get(seat)
    if (start := own or declared.start) and within != value:
        span = "..".join("" if end is None else str(end) for end in (low, high))
        message = f"`{declared.name.name}` starts at {value}, outside its range of `{span}`."
        ends = start, declared.low if value < within else declared.high
        first, end = (f" (`{one.name}`)" if isinstance(one, tree.Name) else "" for one in ends)
        fix = f"Change the start{first}, or widen the range{end}."
        scope.fail((own or declared.name).place, "out-of-range", message, fix)
    return within


def _declare_stat(scope: Scope, declared: written.Stat) -> None:
    checker, name, at = scope.checker, declared.name.name, declared.name.place
    kind, values = _starts(scope, declared)
    low, high = (
        fixed_number(evolve(scope, where="in a stat's range"), bound, "A stat's range", ANY_NUMBER)
        if bound
        else None
        for bound in (declared.low, declared.high)
    )
    if (declared.low or declared.high) and kind not in (NUMBER, UNKNOWN):
        scope.fail(at, "wrong-type", f"Only a number has a range, and `{name}` is {kind}.")
    else:
        values = [
            _held_within(scope, declared, seat, one, low, high) if isinstance(one, int) else one
            for seat, one in enumerate(values, 1)
        ]
    starts = tuple(value or kind.blank for value in values)
    stat = Stat(
        name, at, declared.holder, kind, starts[0], low, high, declared.shown,
        fixed_text(scope, declared.text), by_seat=starts if len(set(starts)) > 1 else (),
    )  # fmt: skip
    if declared.holder == "game":
        declare(checker, declared.name, MISTAKE if kind.is_unknown else Read(kind, stat, NO_VALUE))
    elif claim_member(checker, declared.holder, declared.name):
        checker.stats[declared.holder, name] = stat
    scope.rules.stats.append(stat)


def _awaiting(checker: Checker) -> set[str]:
    """The statuses that are ever given for the turn of a named player."""
    given = (one for one in statements_in(checker.file) if isinstance(one, tree.SetStatus))
    return {one.name.name for one in given if one.duration and one.duration.player}


def _declare_status(scope: Scope, declared: written.Status) -> None:
    name, checker = declared.name.name, scope.checker
    holder: Holder = declared.holder

    def part(kind: Type) -> Stat:
        return Stat(name, declared.name.place, holder, kind, kind.blank)

    values = [part(held_type(declared.holds)) if declared.holds else None for _ in range(2)]
    awaits = part(NUMBER) if name in checker.once("awaiting", lambda: _awaiting(checker)) else None
    status = Status(
        name, fixed_text(scope, declared.text), part(FLAG), part(NUMBER), part(NUMBER),
        values[0], values[1], awaits,
    )  # fmt: skip
    if checker.claim("quality", declared.name) and claim_member(checker, holder, declared.name):
        checker.stats[holder, name] = status.on
        scope.rules.statuses[name] = status
