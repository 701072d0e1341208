"""Checks who sees each zone, and the pools that the hidden ones form."""

from __future__ import annotations

from rulekit.check import model
from rulekit.check.code.convert import fixed_text, need_players
from rulekit.check.scope import Checker, Scope
from rulekit.check.terms import Formula, Var
from rulekit.check.types import PLAYER
from rulekit.syntax import tree


def check_secrets(checker: Checker) -> None:
    _check_viewers(checker)
    _check_pools(checker)


def _check_viewers(checker: Checker) -> None:
    rules = checker.rules
    for declared in checker.file.zones:
        zone, owner = rules.zones[declared.name.name], Var(PLAYER, "owner")
        scope = Scope(checker, "in `seen by`", {"owner": owner} if zone.each_player else {})
        zone.text = fixed_text(scope, declared.text)
        match declared.seen_by:
            case None | tree.Name(name="everyone"):
                pass
            case tree.Name(name="owner") if not zone.each_player:
                message = f"`{zone.name}` is shared, so it has no owner."
                scope.fail(
                    declared.seen_by.place, "unknown-name", message, "Add `each player: true`."
                )
            case seen_by:
                viewers = need_players(scope, scope.term(seen_by), seen_by.place)
                zone.seen_by = Formula(f"who sees {zone.name}", seen_by.place, (owner,), viewers)


def _check_pools(checker: Checker) -> None:
    rules = checker.rules
    left = {name: zone for name, zone in rules.zones.items() if zone.seen_by}
    for pool in checker.file.pools:
        zones = []
        for name in pool.zones:
            if name.name in left and (left[name.name].each_player or not pool.each_player):
                zones.append(left.pop(name.name))
            elif name.name in rules.zones:
                message = (
                    "A pool lists hidden zones that are in no other pool, "
                    "and one for `each player` only zones that each player has."
                )
                checker.report.error(
                    name.place, "not-allowed-here", message, f"Leave `{name.name}` out."
                )
            else:
                checker.no_such("zone", name, rules.zones)
        for seat in rules.seats if pool.each_player else [0]:
            places = [
                place
                for zone in zones
                for place in (zone.places[seat - 1 : seat] if seat else zone.places)
            ]
            rules.pools.append(model.Pool(pool.name.name, seat, tuple(places)))
    if left:
        rules.pools.append(
            model.Pool("", 0, tuple(place for zone in left.values() for place in zone.places))
        )
