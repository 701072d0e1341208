"""How each zone lies on the table, and who sees into it."""

from __future__ import annotations

from rulekit.check.analysis.possible import Possible
from rulekit.check.analysis.viewers import viewers
from rulekit.check.model import Rules, Zone
from rulekit.game.words import Json

FANNED, STACKED, IN_A_ROW, BEFORE_PLAYERS = "fanned", "stacked", "in a row", "before players"
IN_A_COLUMN = "in a column"
_MOST_CARDS, _MOST_STONES = 6, 12  # different ones in a row


def describe_zone(rules: Rules, zone: Zone) -> Json:
    return {
        "text": zone.text,
        "ordered": zone.ordered,
        "drawn": bool(zone.picture),
        "is_open": zone.seen_by is None,
        "lies": zone.lies or _usual_way(rules, zone),
    }


def way_now(rules: Rules, zone: Json, pieces: list[Json]) -> str:
    """A zone with no way of its own is a row until that would be too long, and then a stack."""
    if zone["lies"]:
        return str(zone["lies"])
    if zone["ordered"]:
        return IN_A_ROW if len(pieces) <= max(len(rules.players), _MOST_CARDS) else STACKED
    most = _MOST_STONES if rules.board.size or rules.spaces else _MOST_CARDS
    return IN_A_ROW if len({one.get("label") for one in pieces}) <= most else STACKED


def card_zones(rules: Rules) -> list[str]:
    """Those whose pieces never stand on the board or the track, and so can be drawn as cards."""
    if not (rules.zones and (rules.board.size or rules.spaces)):
        return list(rules.zones)
    kinds_at = Possible(rules).kinds_at
    placed = set(kinds_at([*rules.board.places, *rules.spaces])) - {0}
    return [name for name, zone in rules.zones.items() if placed.isdisjoint(kinds_at(zone.places))]


def zone_backs(rules: Rules) -> dict[str, str]:
    """The picture for each zone's hidden cards, if all that can lie there have the same back.

    A back that went by the card itself would tell its catalog.
    """
    backs = {name: face.back for name, face in rules.card_faces.items() if face.back}
    if not backs:
        return {}
    kinds_at = Possible(rules).kinds_at
    found = {
        name: {backs.get(rules.entries[kind - 1].catalog, "") for kind in kinds_at(zone.places)}
        for name, zone in rules.zones.items()
    }
    return {name: keys.pop() for name, keys in found.items() if len(keys) == 1 and all(keys)}


def seen_by(rules: Rules, zone: Zone) -> str:
    """In words, such as `Seen by its owner only`."""
    sure, varies = _viewers(rules, zone)
    if len(sure) == len(rules.seats):
        return "Face up"
    if not sure:
        return "Hidden, unless the rules show it" if varies else "Face down"
    names = ", ".join(rules.players[one - 1].name for one in sorted(sure))
    if zone.each_player:
        names = "its owner" if sure == {1} else "some players"
    return f"Seen by {names}" + (", at times by others" if varies else " only")


def _viewers(rules: Rules, zone: Zone) -> tuple[set[int], bool]:
    return viewers(zone, int(zone.each_player), rules.seats)


def _usual_way(rules: Rules, zone: Zone) -> str:
    """The first zone that a player holds in private is their hand."""

    def is_held(one: Zone) -> bool:
        is_private = one.each_player and one.seen_by and _viewers(rules, one)[0] == {1}
        return bool(is_private and one.shown and not one.ordered)

    if zone is next(filter(is_held, rules.zones.values()), None):
        return FANNED
    if zone.number and zone.ordered and zone.seen_by is None:
        return IN_A_COLUMN
    is_pile = zone.ordered and (zone.each_player or zone.seen_by)
    return STACKED if is_pile or not _viewers(rules, zone)[0] else ""
