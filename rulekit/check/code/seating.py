"""The players, in the order in which they sit."""

from __future__ import annotations

from rulekit.check.scope import Scope, negate, operate
from rulekit.check.terms import Binder, Op, Term, Value, Var, query
from rulekit.check.types import FLAG, NUMBER, PLAYER, list_of
from rulekit.source.nodes import Place


def players_in(scope: Scope, at: Place, first: Term | None = None) -> Term:
    """The players still in the game, from the first seat or from `first`."""
    seats, kind = scope.rules.seats, list_of(PLAYER)
    order: Term = Value(kind, seats)
    if first is not None:
        order = scope.lookup(
            "seats from",
            kind,
            lambda seat: (*seats[seat - 1 :], *seats[: seat - 1]) if seat else (),
            first,
        )
    if not scope.rules.has_dropouts or order.type.is_unknown:
        return order
    player = Var(PLAYER, "player")
    return query(player, Binder(player, order, (negate(Op(FLAG, "is out", (player,), at), at),)))


def player_ahead(scope: Scope, at: Place, player: Term, steps: Term) -> Term:
    """Counts only seats that are still in. `player` and `steps` are read more than once."""

    def number(op: str, *args: Term | int) -> Term:
        terms = (Value(NUMBER, arg) if isinstance(arg, int) else arg for arg in args)
        return operate(op, at, *terms)

    order = players_in(scope, at, player)
    # From a seat that is out, the order starts one step on already.
    forwards = operate("<", at, Value(NUMBER, 0), steps)
    skips = operate("and", at, operate("is out", at, player), forwards)
    along = number("%", number("-", steps, skips), number("max", number("count", order), 1))
    return operate("item", at, order, number("+", along, 1))
