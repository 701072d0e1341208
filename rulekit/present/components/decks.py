"""The seats' decks, as pieces to print: each whole, so that any of them can meet."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import evolve

from rulekit.check.code.decks import DECKS
from rulekit.check.model import Rules
from rulekit.check.terms import Stat
from rulekit.game import Game, State
from rulekit.present.components.looks import Look, open_table
from rulekit.source.overrides import is_seating


def decks_to_print(game: Game) -> Counter[int]:
    """One of each, and more where seats must have the same. With `--decks`, those that it seats."""
    decks, seats = game.rules.decks, game.rules.seats
    if decks.stat is None:
        return Counter()
    given = Counter(one for one in map(decks.stat.start_of, seats) if isinstance(one, int) and one)
    if given.total() == len(seats) and any(map(is_seating, game.source.overrides)):
        return given
    return given | Counter(dict.fromkeys(decks.seated, math.ceil(len(seats) / len(decks.seated))))


def deck_cards(game: Game) -> Counter[int]:
    """The decks that are printed as cards themselves: those with no cards, or all with a face.

    One whose face gives a `count` is in the supply already.
    """
    rules, face = game.rules, game.rules.card_faces.get(DECKS)
    return Counter(
        {
            deck: count
            for deck, count in decks_to_print(game).items()
            if (deck not in face.counts if face else not rules.decks.cards[deck])
        }
    )


def cards_of(rules: Rules, deck: int, printed: Sequence[Stat]) -> Counter[Look]:
    """With the deck's name on them, and no owner's."""
    cards = Counter[Look]()
    for kind, count in rules.decks.cards[deck].items():
        starts = (stat.start_for(kind, 1) for stat in printed)
        stats = tuple((one,) if isinstance(one, int) else () for one in starts)
        cards[Look(0, kind, 1, stats, deck)] = count
    return cards


def seated_decks(state: State) -> list[int]:
    """Each seat's, where the game has any."""
    rules = state.game.rules
    if (stat := rules.decks.stat) is None:
        return []
    ids = {rules.entries[deck - 1].name: deck for deck in rules.decks.seated}
    return [ids[player["stats"][stat.name]] for player in open_table(state)["players"]]


def without_decks(
    rules: Rules, made: Counter[Look], seated: Iterable[int], printed: Sequence[Stat]
) -> Counter[Look]:
    """What a setup makes besides the seats' decks."""
    rest = made.copy()
    for seat, deck in enumerate(seated, 1):
        for card, count in cards_of(rules, deck, printed).items():
            for owner in (seat, 0):  # decks may be shuffled together, as nobody's
                look = evolve(card, owner=owner, deck=0)
                taken = min(count, rest[look])
                rest[look] -= taken
                count -= taken
    return +rest
