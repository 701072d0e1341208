"""Checks `deal`, and what asks for a seat's deck."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.actions import Actions
from rulekit.check.code.convert import fixed, need, number, typed
from rulekit.check.code.fields import field_at, field_names, fields_at
from rulekit.check.scope import Scope, operate
from rulekit.check.terms import Binder, Read, Term, Var
from rulekit.check.types import ENTRY, NUMBER, PIECE, PLAYER, ZONE, list_of
from rulekit.source import limits
from rulekit.source.nodes import Place
from rulekit.syntax import tree

DECKS = "decks"  # the name of their catalog
COUNT_FIELDS = ("copies", "count", "quantity", "qty")


def deck_of(scope: Scope, player: Term, at: Place) -> Term:
    if stat := scope.rules.decks.stat:
        return Read(ENTRY, stat, player)
    if scope.checker.file.decks:
        message = "No seat has a deck: each one is `shared`, or is dealt by its name."
        return scope.fail(at, "not-allowed-here", message, "Give a seat's deck `shared: false`.")
    fix = "Add them, as in `decks: {embers: {imp: 3}}`."
    return scope.fail(at, "unknown-name", "This game has no `decks`.", fix)


def is_deck_field(scope: Scope, name: str) -> bool:
    return bool(scope.rules.decks.stat) and name in field_names(scope.checker, DECKS)


def count_in(scope: Scope, term: Term, at: Place) -> int:
    """A count of cards; 0 if it is a mistake."""
    count = fixed(scope, need(scope, term, NUMBER, at), at, "A count of cards")
    if isinstance(count, int) and not 0 <= count <= limits.MAX_PIECES:
        message = f"A count of cards must be from 0 to {limits.MAX_PIECES:,}, not {count}."
        scope.fail(at, "out-of-range", message)
        return 0
    return count if isinstance(count, int) else 0


def count_from(scope: Scope, entry: int, field: str) -> int | None:
    """The count that an entry's field holds, if it has the field."""
    checker = scope.checker
    if (term := field_at(checker, field, entry, 1)) is None:
        return None
    checker.used.add(field)
    return count_in(scope, term, fields_at(checker, entry, 1)[field].value.place)


def copies_of(scope: Scope, entry: int) -> int:
    """An entry's own count."""
    counts = (count_from(scope, entry, field) for field in COUNT_FIELDS)
    return next((count for count in counts if count is not None), 1)


def _dealt(scope: Scope, entry: int) -> tuple[int, ...]:
    cards = scope.rules.decks.cards.get(entry)
    cards = {entry: copies_of(scope, entry)} if cards is None else cards
    return tuple(card for card, count in cards.items() for _ in range(count))


def deal(scope: Scope, node: tree.Deal) -> Actions:
    at, what, rules = node.place, scope.term(node.what), scope.rules
    zone = Var(ZONE, "zone")
    steps = [actions.Bind(at, zone, typed(scope, node.where, ZONE))]
    owner = scope.lookup("dealt to", PLAYER, lambda one: (rules.zone_at(one) or (0, 0))[1], zone)
    if node.owner:
        owner = Var(PLAYER, "owner")
        steps.append(actions.Bind(at, owner, typed(scope, node.owner, PLAYER)))
    if ENTRY not in (what.type, what.type.item):
        return _refuse(scope, what, node.what.place)
    rows = scope.checker.once(
        "dealt", lambda: [(), *(_dealt(scope, entry.id) for entry in rules.entries)]
    )
    entry, kind = Var(ENTRY, "entry"), Var(ENTRY, "kind")
    entries = what if what.type.item else operate("list", at, what)
    cards = scope.lookup("dealt", list_of(ENTRY), rows.__getitem__, entry)
    make = actions.Make(at, kind, owner, number(1), (), zone, False)
    # A list that is only known in play is taken to name no entry twice.
    sizes = [len(rows[deck]) for deck in rules.decks.cards]
    most = max(map(len, rows))
    most = max(sum(sizes), sum(map(len, rows)) - sum(sizes)) if what.type.item else most
    return *steps, actions.Deal(at, (Binder(entry, entries), Binder(kind, cards)), (make,), most)


def _refuse(scope: Scope, what: Term, at: Place) -> Actions:
    fix = "Name one, as in `deal cards into pile`."
    if what.type in (ZONE, PIECE) or what.type.item == PIECE:
        fix = "To move cards that exist, write `put top(pile) in me.hand`."
    if what.type in (ZONE, PLAYER) and scope.rules.decks.stat:
        fix = f"A seat's own deck is `deck_of(p)`. {fix * (what.type == ZONE)}".strip()
    if not what.type.is_unknown:
        message = f"`deal` makes the cards of a deck or a catalog, but this is {what.type}."
        scope.fail(at, "wrong-type", message, fix)
    return ()
