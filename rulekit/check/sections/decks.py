"""Checks `decks`: the cards of each, which seat has which, and what a seat starts with."""

from __future__ import annotations

from collections import Counter

from attrs import evolve

from rulekit.check import actions
from rulekit.check.actions import Actions
from rulekit.check.code.convert import fixed, need, number
from rulekit.check.code.decks import DECKS, copies_of, count_from, count_in
from rulekit.check.code.fields import field_at, field_names, fields_at
from rulekit.check.model import Entry
from rulekit.check.scope import Checker, Scope, operate
from rulekit.check.statements.blocks import statements_in
from rulekit.check.statements.starts import restart
from rulekit.check.terms import Binder, Read, Stat, Value, Var, query
from rulekit.check.types import ENTRY, NUMBER, PLAYER, list_of
from rulekit.source import limits
from rulekit.source.diagnostics import refuse_option, suggest
from rulekit.source.overrides import FILE as COMMAND_LINE
from rulekit.syntax import declarations as written
from rulekit.syntax import tree

_ANY = ("any", "random")  # in place of a seat's deck, for one that is drawn


def _entries(checker: Checker, *, are_decks: bool) -> dict[str, Entry]:
    """Under their names, and those in lower case."""
    has_decks = bool(checker.file.decks)
    found = [
        one for one in checker.rules.entries if (has_decks and one.catalog == DECKS) == are_decks
    ]
    return {one.name.lower(): one for one in found} | {one.name: one for one in found}


def declare_seat_decks(scope: Scope) -> None:
    """Settles which decks seats may have, and declares the stat that says which each has."""
    checker, rules = scope.checker, scope.rules
    deals = statements_in(evolve(checker.file, tests=()))
    by_name = {
        one.what.name
        for one in deals
        if isinstance(one, tree.Deal) and isinstance(one.what, tree.Name)
    }
    shared = {one.name.name: one.shared for one in checker.file.decks if one.shared is not None}
    rules.decks.seated = tuple(
        entry.id
        for entry in dict.fromkeys(_entries(checker, are_decks=True).values())
        if not shared.get(entry.name, shared.get("defaults", entry.name in by_name))
    )
    given = [_seated(scope, name) for name in checker.file.seat_decks]
    if len(given) > (most := rules.seat_counts[-1]):
        message = f"{len(given)} decks are named, for {most} seat{'s' * (most > 1)}."
        _refuse(scope, checker.file.seat_decks[most], "wrong-form", message, "Name one a seat.")
    if rules.decks.seated:
        seats = len(rules.players)
        starts = tuple(given * seats if len(given) == 1 else [*given, *[0] * seats])[:seats]
        name = "own_deck" if ("player", "deck") in checker.stats else "deck"
        rules.decks.stat = Stat(
            name, checker.file.catalogs[-1].name.place, "player", ENTRY, starts[0], shown=True,
            text="" if all(starts) else "Drawn at random before setup.",
            by_seat=starts if len(set(starts)) > 1 else (),
        )  # fmt: skip
        rules.stats.append(rules.decks.stat)


def _seated(scope: Scope, name: tree.Name) -> int:
    rules, decks = scope.rules, _entries(scope.checker, are_decks=True)
    deck = decks.get(name.name) or decks.get(name.name.lower())
    if deck and deck.id in rules.decks.seated:
        return deck.id
    names = [rules.entries[one - 1].name for one in rules.decks.seated]
    if deck:
        message = f"No seat can have `{deck.name}`: it is `shared`, or is dealt by its name."
        fix = "Deal `deck_of(p)` in `setup`, or give the deck `shared: false`."
        _refuse(scope, name, "not-allowed-here", message, fix)
    elif name.name in scope.checker.file.broken_names:
        pass
    elif not decks:
        fix = "Add them, as in `decks: {embers: {imp: 3}}`."
        _refuse(scope, name, "unknown-name", f"{rules.name} has no `decks`.", fix)
    elif name.name.lower() not in _ANY:
        message = f"There is no deck `{name.name}`."
        _refuse(scope, name, "unknown-name", message, suggest(name.name, names))
    return 0


def _refuse(scope: Scope, name: tree.Name, code: str, message: str, fix: str) -> None:
    if name.place.file == COMMAND_LINE and not scope.checker.report.has_errors:
        refuse_option("--decks", message, fix)
    scope.fail(name.place, code, message, fix)


def fill_decks(scope: Scope) -> None:
    """Counts each deck's cards, and notes where it has a seat's stats start."""
    checker, rules = scope.checker, scope.rules
    declared, decks = checker.file.decks, _entries(checker, are_decks=True)
    every = [_cards(scope, one) for one in declared if one.name.name == "defaults"]
    for one in (one for one in declared if one.name.name != "defaults"):
        deck, cards = decks[one.name.name], (every[0] if every else {}) | _cards(scope, one)
        if (size := sum(cards.values())) > limits.MAX_PIECES:
            message = f"This deck has {size:,} cards, and a game may have {limits.MAX_PIECES:,}."
            scope.fail(one.name.place, "limit", message)
            cards = {}
        rules.decks.cards[deck.id] = {card: count for card, count in cards.items() if count}
        for name, field in fields_at(checker, deck.id, 1).items():
            if stat := checker.stats.get(("player", name)):
                _note_start(scope, stat, deck, field)
            elif name in checker.parameters:
                message = f"`{name}` is a parameter, which a deck cannot change."
                fix = (
                    "Give this a name of its own, and read it as `me.NAME`. "
                    "Under `defaults` it can hold the parameter, for the other decks."
                )
                checker.refuse_name(field.name, message, fix)


def _cards(scope: Scope, deck: written.Deck) -> dict[int, int]:
    """A deck that names no cards has those that a field with its own name counts."""
    checker, known = scope.checker, _entries(scope.checker, are_decks=False)
    source = deck.cards or (None if deck.counts else deck.name)
    cards = dict[int, int]()
    if isinstance(source, tree.Name) and source.name in field_names(checker):
        ids = sorted({entry.id for entry in known.values()})
        cards = {one: count_from(scope, one, source.name) or 0 for one in ids}
    elif deck.cards:
        cards = _listed(scope, deck.cards)
    counted = Counter[int]()
    for name, count in deck.counts:
        if card := known.get(name.name) or known.get(name.name.lower()):
            counted[card.id] += count_in(scope, scope.term(count), count.place)
        else:
            checker.no_such("card", name, {one.name: one for one in known.values()})
    return cards | counted


def _listed(scope: Scope, source: tree.Expr) -> dict[int, int]:
    """The cards of a list of entries, each with its own count."""
    term, at = scope.term(source), source.place
    term = operate("list", at, term) if term.type == ENTRY else term
    found = fixed(scope, need(scope, term, list_of(ENTRY), at), at, "A deck's cards")
    cards = Counter[int]()
    for entry in found if isinstance(found, tuple) else ():
        if isinstance(entry, int) and entry:
            if scope.rules.entries[entry - 1].catalog == DECKS:
                message = f"No card has a field `{scope.rules.describe(ENTRY, entry)}`."
                fix = "Name the field or the column that holds this deck's counts, or list them."
                scope.fail(at, "unknown-name", message, fix)
            cards[entry] += copies_of(scope, entry)
    return cards


def _note_start(scope: Scope, stat: Stat, deck: Entry, field: written.Definition) -> None:
    at, term = field.value.place, field_at(scope.checker, stat.name, deck.id, 1)
    if term is None or stat not in scope.rules.stats:
        scope.checker.refuse_name(field.name, f"Every player already has a `{stat.name}`.")
        return
    value = fixed(scope, need(scope, term, stat.type, at), at, f"A deck's `{stat.name}`")
    if value is None:
        return
    if isinstance(value, int) and stat.type == NUMBER:
        low, high = (value if end is None else end for end in (stat.low, stat.high))
        if not low <= value <= high:
            span = "..".join("" if end is None else str(end) for end in (stat.low, stat.high))
            message = f"`{stat.name}` starts at {value} here, outside its range of `{span}`."
            scope.fail(at, "out-of-range", message, "Change this, or widen the range.")
    scope.checker.used.add(stat.name)
    scope.rules.decks.starts.setdefault(stat, {})[deck.id] = value


def before_setup(scope: Scope) -> Actions:
    """Draws a deck for each seat that has none, and starts the stats that decks give."""
    decks, stat = scope.rules.decks, scope.rules.decks.stat
    if stat is None:
        return ()
    at, seats = stat.place, scope.rules.seats
    everyone, done = Value(list_of(PLAYER), seats), list[actions.Action]()
    if not all(map(stat.start_of, seats)):
        seat, other, deck = Var(PLAYER, "seat"), Var(PLAYER, "other"), Var(ENTRY, "deck")
        has_it = operate("==", at, Read(ENTRY, stat, other), deck)
        holders = operate("count", at, query(other, Binder(other, everyone, (has_it,))))
        # No two seats have the same deck, unless there are too few.
        is_free = operate("<", at, holders, number(-(-len(seats) // len(decks.seated))))
        free = query(deck, Binder(deck, Value(list_of(ENTRY), decks.seated), (is_free,)))
        decks.draw = operate("random", at, free)
        lacks = operate("==", at, Read(ENTRY, stat, seat), Value(ENTRY, 0))
        draw = actions.If(at, lacks, (actions.Change(at, stat, seat, "=", decks.draw),))
        done.append(actions.For(at, (Binder(seat, everyone),), (draw,)))
    seat = Var(PLAYER, "seat")
    if starts := tuple(restart(scope, one, seat, at) for one in decks.starts):
        done.append(actions.For(at, (Binder(seat, everyone),), starts))
    return tuple(done)


def check_deck_keys(checker: Checker) -> None:
    """A misspelt card would pass for a value of the deck's own, which no rule reads."""
    cards = [*dict.fromkeys(one.name for one in _entries(checker, are_decks=False).values())]
    bare = {one.name.name for one in checker.file.decks if one.has_bare_counts}
    catalog = checker.file.catalogs[-1] if checker.file.decks else None
    for deck in filter(None, (catalog.defaults, *catalog.entries) if catalog else ()):
        for field in deck.fields:
            name = field.name.name
            if name in checker.used or name in checker.file.broken_names:
                continue
            near = suggest(name, cards)
            message = f"`{name}` is not a card, and no rule reads it."
            if near.startswith("Did you"):
                checker.report.error(field.name.place, "unknown-name", message, near)
            elif deck.name.name in bare and isinstance(field.value, tree.Number):
                fix = "Check its spelling. A note for people goes under `text`."
                checker.report.error(field.name.place, "unknown-name", message, fix)
            else:
                fix = f"Read it as `me.{name}`, or delete it."
                checker.report.warning(field.name.place, "unused", message, fix)
