"""What goes in the game's box, as plain data: the pieces, where they start, and the tables."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator
from functools import cache

from rulekit.check.analysis.possible import Possible, Values
from rulekit.check.model import Rules, WrittenTable
from rulekit.game import Game, State
from rulekit.game.view import Survey
from rulekit.game.words import Json
from rulekit.present.components.decks import deck_cards
from rulekit.present.components.looks import Look
from rulekit.present.components.printing import Printer
from rulekit.present.components.sticks import sticks
from rulekit.present.components.supply import (
    DEALS,
    GROWING_ROOM,
    Supply,
    count_supply,
    dice_of,
    token_kinds,
)
from rulekit.present.contents import boards_now, described_places
from rulekit.present.facts import Describer
from rulekit.present.names import constant_text
from rulekit.present.reference import reference, zone_topic
from rulekit.source.nodes import spaced

_WIDEST_TABLE = 8  # columns
_MOST_CUT_OUTS = 2_000


def box(game: Game) -> Json:
    """A piece that must fit the board or the track is a token, and any other a card.

    A token whose catalog has a face is printed as a card too.

    Raises RuleError if the game's setup does.
    """
    rules, possible = game.rules, Possible(game.rules)
    supply = count_supply(game, possible)
    printer = Printer(game, possible, supply)
    placed = token_kinds(possible)
    made = possible.kinds_at(range(rules.last_place + 1))
    faced = {entry.id for entry in rules.entries if entry.catalog in rules.card_faces}
    total = supply.total
    face = cache(printer.face)
    in_order = sorted(total, key=lambda look: (not look.deck, look.deck, look))
    cut = Counter({look: total[look] for look in in_order}).elements()
    looks = list(itertools.islice(cut, _MOST_CUT_OUTS))

    def start(place: int, owner: int = 0) -> Json:
        """`faces` is None where the deal decides."""
        (fewest, most), pieces = supply.sizes[place], supply.start[place]
        dealt = f"{most if fewest == most else f'about {fewest} to {most}'} dealt at random"
        return {
            "count": most,
            "faces": None if pieces is None else [face(look) for look in pieces],
            "words": dealt if pieces is None else printer.contents(pieces, owner),
        }

    long = sticks(possible)
    tokens = [
        face(look) | {"shape": long[look.kind]}
        if look.kind in long
        else _with_shape(game, face(look))
        for look in looks
        if look.kind in placed
    ]
    starts = {rules.board.cell_name(place): start(place) for place in rules.board.places}
    return {
        "groups": list(_groups(printer, placed)),
        "notes": list(_notes(rules, supply)),
        "is_cut_short": total.total() > len(looks),
        "dice": dice_of(rules),
        "tokens": [one for one in tokens if "shape" not in one],
        "shaped": [one for one in tokens if "shape" in one],
        "cards": [face(look) for look in looks if look.kind not in placed or look.kind in faced]
        + [*map(printer.deck_face, deck_cards(game).elements())],
        "kinds": {entry.name for entry in rules.entries if entry.id in made},
        **_set_up(game, supply.dealt, starts),
        "spaces": [*map(start, rules.spaces)],
        "zones": [
            zone_topic(rules, name)
            | {
                "starts": [
                    start(at, n * zone.each_player)["words"] for n, at in enumerate(zone.places, 1)
                ]
            }
            for name, zone in rules.zones.items()
            if zone.shown or supply.sizes[zone.places[0]][1]
        ],
        "printed_stats": {stat.name for stat in supply.stats if stat not in supply.changing},
        "tables": [
            {"title": spaced(name), **_table(rules, one)} for name, one in rules.tables.items()
        ],
    }


def _with_shape(game: Game, face: Json) -> Json:
    """With the `shape` that it covers, where pieces cover several cells and its entry has one."""
    drawings = reference(game)["entries"][face["kind"]]["faces"][face["level"] - 1]["drawings"]
    covers = (one for one in drawings if game.rules.has_footprints and one["spots"][1:])
    return next((face | {"shape": one} for one in covers if one["name"] == "shape"), face)


def _set_up(game: Game, dealt: State, starts: dict[str, Json]) -> Json:
    """The `boards`, and their `cells` and links, each with what is `held` there in one deal."""
    survey = Survey(dealt.game.wording, dealt.survey(None, is_open=True), dealt.viewer(None), True)
    table = dealt.view_through(survey)["board"]
    drawn = boards_now(game.rules, table, list)
    described = described_places(Describer(game), table, drawn) if table else {}
    held = {name: one for places in described.values() for name, one in places.items()}
    return {"boards": drawn, "cells": {name: starts[name] | {"held": held[name]} for name in held}}


def _groups(printer: Printer, placed: Values) -> Iterator[Json]:
    """Each deck, each owner's tokens, their cards, and the cards that stand for decks."""
    rules, supply = printer.game.rules, printer.supply
    uses = {
        "to set up": supply.at_setup,
        "for play": supply.made_in_play,
        "to swap in": supply.swaps,
    }
    for deck in rules.decks.seated:
        if cards := Counter({look: n for look, n in supply.at_setup.items() if look.deck == deck}):
            name = "pieces" if any(look.kind in placed for look in cards) else "cards"
            copies = cards.total() // sum(rules.decks.cards[deck].values())
            yield {
                "count": cards.total(),
                "title": f"{name} for {rules.entries[deck - 1].title}",
                "parts": [(f"{copies} decks" if copies > 1 else "deck", printer.contents(cards))],
            }
    for is_token, owner in itertools.product((True, False), (*rules.seats, 0)):
        parts: dict[str, Counter[Look]] = {}
        for use, counts in uses.items():
            for look, count in counts.items():
                is_dealt = look.deck and counts is supply.at_setup
                if (look.kind in placed, look.owner) == (is_token, owner) and not is_dealt:
                    parts.setdefault(use, Counter())[look] = count
        if count := sum(map(Counter.total, parts.values())):
            name = ("token" if is_token else "card") + "s" * (count > 1)
            yield {
                "count": count,
                "title": f"{name} for {rules.players[owner - 1].name}" if owner else name,
                "parts": [(use, printer.contents(part, owner)) for use, part in parts.items()],
            }
    if decks := deck_cards(printer.game):
        name = "character" if rules.decks.are_characters else "deck"
        listed = ", ".join(
            f"{count}\N{MULTIPLICATION SIGN}\N{NO-BREAK SPACE}{rules.entries[deck - 1].title}"
            for deck, count in decks.items()
        )
        yield {
            "count": decks.total(),
            "title": f"{name} card{'s' * (decks.total() > 1)}",
            "parts": [("one to a player", listed)],
        }


def _notes(rules: Rules, supply: Supply) -> Iterator[str]:
    if supply.setup_varies:
        yield f"What setup makes is left to chance: these are the most of each in {DEALS} deals."
    if supply.fills_board:
        room = f"{GROWING_ROOM} cells" if rules.board.rim else "it"
        yield (
            f"Pieces that play puts on the board are enough to fill {room}, with half as many "
            "again where there is a choice of kinds."
        )
    if supply.estimated:
        yield "Where the rules name no stock of a piece, there are as many as trial games needed."
    if supply.fills_board or supply.estimated:
        yield "That is a supply, not a limit: if it runs out, use a stand-in."
    if supply.swaps:
        yield "When a piece changes, swap it for its new form: there are as many as can be needed."
    if supply.total.total() > _MOST_CUT_OUTS:
        yield f"The sheets hold only the first {_MOST_CUT_OUTS:,} pieces."


def _table(rules: Rules, chart: WrittenTable) -> Json:
    """It has `heads` only if it is a grid of two keys."""
    *keys, result = chart.types
    across = sorted({row[-1] for row in chart.rows})
    if len(keys) != 2 or len(across) > _WIDEST_TABLE:
        rows = (zip(chart.types, (*row, value), strict=True) for row, value in chart.rows.items())
        return {"heads": [], "rows": [[constant_text(rules, *one) for one in row] for row in rows]}
    cells = {row: constant_text(rules, result, value) for row, value in chart.rows.items()}
    return {
        "heads": [constant_text(rules, keys[1], key) for key in across],
        "rows": [
            [constant_text(rules, keys[0], down), *(cells.get((down, key), "") for key in across)]
            for down in sorted({row[0] for row in chart.rows})
        ],
    }
