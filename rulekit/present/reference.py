"""The rules in words, with the names, glyphs and colours that go with them.

The terminal's `rules`, the Rules tab and the rulebook all show this, each in its own way.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from rulekit.check.code.decks import DECKS
from rulekit.check.model import Move, Parameter, Rules
from rulekit.check.terms import Stat
from rulekit.check.types import FLAG, NUMBER
from rulekit.game import Game
from rulekit.game.verdict import foregone_verdict
from rulekit.game.words import Json, seat_of
from rulekit.present.boards.shapes import drawing
from rulekit.present.boards.words import fixed_stats
from rulekit.present.choices import chosen_in
from rulekit.present.colors import REGION_COLORS
from rulekit.present.entries import describe_entries
from rulekit.present.geometry import boards, edge_regions, places_of, plain_grid, track
from rulekit.present.names import constant_text, heading, owned, stat_name
from rulekit.present.zones import describe_zone, seen_by
from rulekit.source.nodes import Mapping, spaced

_HOLDERS = ("game", "player", "piece", "cell", "link", "space")
_SIGNS = tuple(zip("✕◆▼★◗✚", "x&v$@!", strict=True))
_TITLES = {
    "rules": "Rules of play",
    "places": "Boards and places",
    "shapes": "Shapes",
    "moves": "Moves",
    "statuses": "Statuses",
    "keywords": "Keywords",
    "endings": "How the game ends",
    "zones": "On the table",
    "stats": "Keep track of",
}


@lru_cache(maxsize=4)
def reference(game: Game) -> Json:
    """JSON data that is shared, and so must not be changed."""
    rules, topics = game.rules, _topics(game)
    catalogs: dict[str, list[str]] = {}
    for entry in rules.entries:
        catalogs.setdefault(entry.catalog, []).append(entry.name)
    return {
        "name": rules.name,
        "text": rules.text,
        "strategies": [strategy.name for strategy in rules.strategies],
        "seat_counts": list(rules.seat_counts),
        "players": [
            {"name": one.name, "color": one.color, "glyph": one.glyph} for one in rules.players
        ],
        "entries": describe_entries(game),
        "catalogs": [
            {"name": name, "title": _catalog_title(rules, name), "entries": names}
            for name, names in catalogs.items()
        ],
        "board": plain_grid(rules),
        "track": track(rules),
        "signs": _signs(rules),
        "regions": list(_regions(rules)),
        "track_loops": rules.track_loops,
        "zones": {
            name: describe_zone(rules, one) for name, one in rules.zones.items() if one.shown
        },
        "stats": {
            holder: {
                one.name: {"text": one.text, "start": one.start, "high": one.high}
                for one in shown(rules, holder)
            }
            for holder in _HOLDERS
        },
        "statuses": {name: status.text for name, status in rules.statuses.items()},
        "keywords": rules.keywords,
        **{name: topics[name] for name in ("moves", "rules", "endings")},
        "sections": [
            {"name": name, "title": title, "topics": topics[name]}
            for name, title in _TITLES.items()
            if topics[name]
        ],
        "numbers": [
            _topic(one.name, one.text, _setting(rules, one)) for one in rules.parameters.values()
        ],
    }


def _catalog_title(rules: Rules, name: str) -> str:
    return "Characters" if name == DECKS and rules.decks.are_characters else heading(name)


def shown(rules: Rules, holder: str) -> list[Stat]:
    """The stats of the game, a player, a piece, a cell or a space that people are shown."""
    return [
        one for one in rules.stats if one.holder == holder and (one.shown or one in rules.label)
    ]


def _signs(rules: Rules) -> dict[str, tuple[str, str]]:
    """What marks a cell or a link that has a flag or a status on: a symbol, and one in ASCII."""
    flags = [one for sort in ("cell", "link") for one in shown(rules, sort) if one.type == FLAG]
    names = [one.name for one in flags]
    names += (name for name, one in rules.statuses.items() if one.on.holder in ("cell", "link"))
    return dict(zip(dict.fromkeys(names), _SIGNS, strict=False))


def zone_topic(rules: Rules, name: str) -> Json:
    zone = rules.zones[name]
    whose = "One for each player" if zone.each_player else "Shared"
    note = f"{whose}{', kept in order' * zone.ordered}. {seen_by(rules, zone)}."
    return _topic(name, zone.text, note)


def _zone_topics(rules: Rules) -> Iterator[Json]:
    """A numbered row of zones is one topic."""
    for name, zone in rules.zones.items():
        if zone.shown and zone.number <= 1:
            last = rules.zones_called(zone.declared_name)[-1].number
            title = heading(name) + f" to {last}" * (last > 1)
            yield zone_topic(rules, name) | {"name": zone.declared_name, "title": title}


def _topic(name: str, text: str, note: str = "") -> Json:
    """`text` is the designer's own, and `note` is worked out from the rules."""
    words = {"name": name, "title": heading(name), "text": text.strip(), "note": note}
    return words | {"chooses": [], "refusals": []}


def _topics(game: Game) -> dict[str, list[Json]]:
    rules, fixed = game.rules, fixed_stats(game.rules)
    verdicts = ((one, foregone_verdict(rules, one)) for one in rules.endings)
    return {
        "rules": [_topic(title, text) for title, text in rules.house_rules.items() if text],
        "places": _places(rules)
        + [_fixed_stat(rules, one) for one in fixed if one.text or one.start],
        "shapes": list(_shapes(game)),
        "moves": [_move(rules, move) for move in rules.moves],
        "statuses": [_topic(one.name, one.text) for one in rules.statuses.values()],
        "keywords": [_topic(*pair) for pair in rules.keywords.items()],
        "endings": [
            _topic(one.title, one.text or (f"{found.text}." if found else ""))
            for one, found in verdicts
        ],
        "zones": [*_zone_topics(rules)],
        "stats": [
            _topic(one.name, one.text, _stat_note(rules, one))
            | {"holder": one.holder, "title": heading(stat_name(rules, one))}
            for one in rules.stats
            if one.shown and one not in fixed
        ],
    }


def _places(rules: Rules) -> list[Json]:
    """The boards, places, links and spaces of which there is something to say.

    Each player's board comes once.
    """
    drawn = [board for board in boards(rules) if not board["owner"]]
    wholes = [
        _topic(one["name"] or "the_board", one["text"], one["note"]) | {"is_board": True}
        for one in drawn
        if one["text"] or one["note"]
    ]
    texts = {place["own_name"]: place["text"] for place in places_of(drawn).values()}
    texts |= {space["name"]: space["text"] for space in track(rules)}
    return wholes + [_topic(name, text) for name, text in texts.items() if text]


def _fixed_stat(rules: Rules, stat: Stat) -> Json:
    holder = "place" if stat.holder == "cell" else stat.holder
    start = "on" if stat.type == FLAG else constant_text(rules, stat.type, stat.start)
    usual = f" It is {start} where none is written." * bool(stat.start)
    return _topic(stat.name, stat.text, f"Fixed for each {holder}.{usual}")


def _shapes(game: Game) -> Iterator[Json]:
    """Those under `shapes`, each with its `drawing`. An entry's own are drawn with the entry."""
    written = game.source.root.get("shapes")
    names = [spaced(key.text) for key, _ in written.pairs] if isinstance(written, Mapping) else []
    for shape in game.rules.shapes:
        if spaced(shape.name) in names:
            yield _topic(shape.name, "") | {"drawing": drawing(game.rules, shape, shape.name)}


def _move(rules: Rules, move: Move) -> Json:
    is_bare = not (move.text or move.binders or move.routine.body)
    return _topic(move.title, move.text, "Choose this to do nothing more." * is_bare) | {
        "name": move.verb,
        "chooses": chosen_in(rules, move),
        "refusals": rules.reasons_against(move),
    }


def _stat_note(rules: Rules, stat: Stat) -> str:
    """Such as `For each player; starts at 10; never below 0.`"""
    start = rules.describe_by_seat(
        ("on" if one else "off") if stat.type == FLAG else constant_text(rules, stat.type, one)
        for one in map(stat.start_of, rules.seats)
    )
    parts = ["Shared" if stat.holder == "game" else f"For each {stat.holder}"]
    if stat.printed:
        parts.append("starts as printed")
    elif stat.type == FLAG:
        parts.append(f"starts {start}")
    elif stat.holder != "piece" and (stat.start or stat.by_seat or stat.type == NUMBER):
        parts.append(f"starts at {start}")
    if stat.low is not None and stat.high is not None:
        parts.append(f"stays from {stat.low} to {stat.high}")
    elif stat.low is not None or stat.high is not None:
        parts.append(f"never above {stat.high}" if stat.low is None else f"never below {stat.low}")
    if stat in rules.secret_stats:
        parts.append("kept secret")
    return f"{'; '.join(parts)}."


def _setting(rules: Rules, parameter: Parameter) -> str:
    kind = FLAG if isinstance(parameter.value, bool) else NUMBER
    values = parameter.by_seat or [parameter.value] * len(rules.players)
    return rules.describe_by_seat(constant_text(rules, kind, value) for value in values)


def _regions(rules: Rules) -> Iterator[Json]:
    """A player's first region has their colour, as their edges of the board do."""
    for index, region in enumerate(rules.regions):
        seat = seat_of(region.owner)
        is_first = all(one.owner != region.owner for one in rules.regions[:index])
        is_theirs = is_first or index in edge_regions(rules)
        spare = REGION_COLORS[index % len(REGION_COLORS)]
        yield {
            "name": region.name,
            "title": owned(rules, seat, spaced(region.name)),
            "owner": seat,
            "color": rules.players[seat].color if seat is not None and is_theirs else spare,
            "cells": [rules.board.cell_name(cell) for cell in region.cells],
        }
