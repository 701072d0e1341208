"""Seats decks for an experiment, so that a card is judged in the games in which a side has it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from rulekit.bots.memory import MOST_STAND_INS
from rulekit.check.model import Entry, Rules
from rulekit.lab.measuring.sides import Sides

Lineups = tuple[tuple[int, ...], ...]
Team = tuple[int, ...]


def lineups_with(rules: Rules, card: int) -> Lineups:
    """One for each deck that has the card. None are needed if all do, or if none does."""
    holding = rules.decks.holding(card)
    return tuple((deck,) for deck in holding) if holding != rules.decks.in_play else ()


def seatings(
    rules: Rules, sides: Sides, lineups: Lineups
) -> Iterator[tuple[Team, tuple[int, ...]]]:
    """Each side with each lineup that it can have, and the deck that this gives each seat."""
    stat, teams, seats = rules.decks.stat, sides.teams, range(len(rules.players))
    fixed = [stat.start_of(seat + 1) if stat else 0 for seat in seats]
    for team, next_team in zip(teams, (*teams[1:], teams[0]), strict=True):
        yield from [] if lineups else [(team, ())]
        for own, *rival in lineups:
            holders = (seat for seat in team if fixed[seat] == (own if own in fixed else 0))
            if (holder := next(holders, None)) is not None:
                given = dict(zip((holder, next_team[0]), (own, *rival), strict=False))
                yield team, tuple(given.get(seat, 0) for seat in seats)


def fellows_in(rules: Rules, decks: Sequence[int], card: Entry) -> Counter[int]:
    """The other cards of its catalog in these decks, with their counts."""
    found = sum((Counter(rules.decks.cards[deck]) for deck in decks), Counter[int]())
    del found[card.id]
    return Counter(
        {one: n for one, n in found.items() if rules.entries[one - 1].catalog == card.catalog}
    )


def stand_ins_among(counts: Mapping[int, int]) -> tuple[int, ...]:
    """A row of entries, in which each comes about as often as its count says."""
    if not counts:
        return ()
    ends = np.cumsum([*counts.values()]) / sum(counts.values())
    picks = np.searchsorted(ends, (np.arange(MOST_STAND_INS) + 0.5) / MOST_STAND_INS)
    return tuple(np.array([*counts])[picks].tolist())


def sits_out(rules: Rules, entry: Entry) -> bool:
    """Whether it is a deck that no seat has in these games, or a card that only such decks hold."""
    decks = rules.decks
    homes = [deck for deck, cards in decks.cards.items() if entry.id in (deck, *cards)]
    return bool(homes) and all(one in decks.seated and one not in decks.in_play for one in homes)


def is_token(rules: Rules, entry: Entry) -> bool:
    """Whether it is in no deck, though seats' decks are made from its catalog."""
    decks = rules.decks
    dealt = {rules.entries[card - 1].catalog for one in decks.seated for card in decks.cards[one]}
    return entry.catalog in dealt and not any(entry.id in one for one in decks.cards.values())
