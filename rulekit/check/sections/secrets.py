"""Checks who sees each zone, board and stat, and the pools that the hidden places form."""

from __future__ import annotations

from rulekit.check import model
from rulekit.check.code.convert import fixed_text, need_players
from rulekit.check.scope import Checker, Scope
from rulekit.check.terms import Formula, Var
from rulekit.check.types import PLAYER
from rulekit.syntax import tree


def check_secrets(checker: Checker) -> None:
    _check_zones(checker)
    _check_boards(checker)
    _check_stats(checker)
    _check_pools(checker)


def _viewers(checker: Checker, name: str, seen_by: tree.Expr | None, share: str) -> Formula | None:
    """Who sees something, given its owner; None for everyone. `share` is the fix if it has none."""
    owner = Var(PLAYER, "owner")
    scope = Scope(checker, "in `seen by`", {} if share else {"owner": owner})
    match seen_by:
        case None | tree.Name(name="everyone"):
            return None
        case tree.Name(name="owner") if share:
            scope.fail(
                seen_by.place, "unknown-name", f"`{name}` is shared, so it has no owner.", share
            )
            return None
    viewers = need_players(scope, scope.term(seen_by), seen_by.place)
    return Formula(f"who sees {name}", seen_by.place, (owner,), viewers)


def _check_zones(checker: Checker) -> None:
    for declared in checker.file.zones:
        name = declared.name.name
        text = fixed_text(Scope(checker, "in a zone's text"), declared.text)
        share = "" if declared.each_player else "Add `each player: true`."
        seen_by = _viewers(checker, name, declared.seen_by, share)
        for zone in checker.rules.zones_called(name):
            zone.text, zone.seen_by = text, seen_by


def _check_boards(checker: Checker) -> None:
    rules = checker.rules
    for declared in checker.file.all_boards:
        name = declared.name.name if declared.name else ""
        parts = [part for part in rules.board.parts if part.name == name]
        for found, seen_by in (
            (rules.screens, declared.seen_by),
            (rules.backs, declared.faces_seen_by),
        ):
            if viewers := _viewers(checker, name or "board", seen_by, ""):
                found |= dict.fromkeys(parts, viewers)


def _check_stats(checker: Checker) -> None:
    stats = {(stat.holder, stat.name): stat for stat in checker.rules.stats}
    for declared in checker.file.stats:
        name, seen_by = declared.name.name, declared.seen_by
        stat = stats.get((declared.holder, name))
        if seen_by and declared.holder not in ("game", "player"):
            message = "Only a stat of the game or of a player can have `seen by`."
            fix = "Keep the value on a piece in a hidden zone, where its stats are hidden too."
            checker.report.error(seen_by.place, "not-allowed-here", message, fix)
        elif stat:
            share = "Move it under `player`." * (declared.holder == "game")
            if viewers := _viewers(checker, name, seen_by, share):
                checker.rules.secret_stats[stat] = viewers


def _check_pools(checker: Checker) -> None:
    rules = checker.rules
    left = {name: zone for name, zone in rules.zones.items() if zone.seen_by}
    for pool in checker.file.pools:
        zones = []
        for name in pool.zones:
            named = rules.zones_called(name.name)
            if named and named[0].name in left and (named[0].each_player or not pool.each_player):
                zones += [left.pop(zone.name) for zone in named]
            elif named:
                message = (
                    "A pool lists hidden zones that are in no other pool, "
                    "and one for `each player` only zones that each player has."
                )
                checker.report.error(
                    name.place, "not-allowed-here", message, f"Leave `{name.name}` out."
                )
            else:
                checker.no_such("zone", name, [one.declared_name for one in rules.zones.values()])
        for seat in rules.seats if pool.each_player else [0]:
            places = [
                place
                for zone in zones
                for place in (zone.places[seat - 1 : seat] if seat else zone.places)
            ]
            rules.pools.append(model.Pool(pool.name.name, seat, tuple(places)))
    cells = [place for part in rules.hidden_boards for place in rules.board.places_of(part)]
    if loose := (*(place for zone in left.values() for place in zone.places), *cells):
        rules.pools.append(model.Pool("", 0, loose))
