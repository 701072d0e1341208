"""Finds the cards that carry a deck, and those that it would be better without.

Each card in turn is swapped for others of its deck. Among many, some stand out by luck, so a claim
must hold at a risk that all the cards share, or hold again on fresh seeds.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from rulekit.check.model import Entry, Rules
from rulekit.lab.measuring.decks import fellows_in, stand_ins_among
from rulekit.lab.measuring.estimates import RISK, Estimate
from rulekit.lab.measuring.standouts import NOTABLE
from rulekit.lab.measuring.subjects import Subject
from rulekit.lab.measuring.worth import Scales, Trial

Verdict = Literal["carries", "drags"]
_RETEST = 1  # its stage
_RETESTS_EACH = 3  # for each deck
_RETEST_SEEDS = 2  # times those of the first look


@frozen(eq=False)
class Card:
    deck: int
    subject: Subject

    @property
    def entry(self) -> Entry:
        return self.subject.entry

    def trial(self, stage: int = 0) -> Trial:
        return Trial(self.subject.experiment, stage)


def cards_of(rules: Rules, decks: Sequence[int]) -> list[Card]:
    """Those that have another card of their catalog in their deck, to be swapped for."""
    return [
        Card(deck, Subject(entry, "deck", stand_ins=stand_ins, lineups=lineups))
        for deck in decks
        for lineups in [tuple((deck, rival) for rival in decks if rival != deck)]
        for entry in (rules.entries[card - 1] for card in rules.decks.cards[deck])
        if (stand_ins := stand_ins_among(fellows_in(rules, [deck], entry)))
    ]


def weighings(cards: Sequence[Card], decks: int) -> float:
    """How many times a card's own games are played in all, with baselines and retests."""
    retests = min(len(cards), _RETESTS_EACH * decks)
    return len(cards) + decks + _RETEST_SEEDS * (retests + decks) if cards else 0


def latest_trial(scales: Scales, card: Card) -> Trial:
    """A retest's figure is the fairer, as the first was picked for standing out."""
    return card.trial(_RETEST) if scales.sample(card.trial(_RETEST)) else card.trial()


def weigh_cards(scales: Scales, cards: Sequence[Card], games: int) -> dict[Card, Verdict]:
    """Plays about this many games for each. Their worths are then on the scales."""
    if not cards:
        return {}
    seeds = games // (len(scales.sides.teams) * len(cards[0].subject.lineups))
    scales.play("Weighing the cards", {one.trial(): seeds for one in cards})
    notable, found, hopes = NOTABLE * scales.sides.scale, dict[Card, Verdict](), []
    for card in cards:
        if verdict := _verdict(scales.estimate(card.trial(), RISK / 2 / len(cards)), notable):
            found[card] = verdict
        elif (worth := scales.estimate(card.trial())) and abs(worth.value) >= notable:
            hopes.append((abs(worth.value) / worth.margin, card, worth.value > 0))
    hopes.sort(key=lambda hope: -hope[0])
    hopes = hopes[: _RETESTS_EACH * len({one.deck for one in cards})]
    scales.play("Retesting", {card.trial(_RETEST): _RETEST_SEEDS * seeds for _, card, _ in hopes})
    for _, card, is_good in hopes:
        verdict = _verdict(scales.estimate(card.trial(_RETEST), RISK / 2 / len(hopes)), notable)
        if verdict and is_good == (verdict == "carries"):
            found[card] = verdict
    return found


def _verdict(worth: Estimate | None, notable: float) -> Verdict | None:
    if worth is None or abs(worth.value) < notable:
        return None
    if worth.is_above(notable / 3):
        return "carries"
    return "drags" if worth.is_below(-notable / 3) else None
