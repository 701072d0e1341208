"""A card's printed numbers stay with its kind, and only the cards that have a stat show it."""

import random
from pathlib import Path

import rulekit

TESTS = Path(__file__).parent.parent
ATTACK = {"imp": 1, "ogre": 4, "whale": 7}


def test_a_sample_keeps_printed_numbers_with_their_kind():
    game, seen = rulekit.load(TESTS / "game/secretive/menagerie.yaml", {"recalls": True}), set()
    for seed in range(8):
        state, rng = game.new_state(seed), random.Random(seed)
        while not state.is_over:
            zones = state.sample(0, rng.randrange(1000)).view(1)["zones"]
            for card in (card for zone in zones for card in zone["pieces"] if "kind" in card):
                assert card["stats"]["attack"] == ATTACK[card["kind"]] + 10 * (card["level"] - 1)
                seen.add((card["kind"], card["level"]))
            state.apply(rng.choice(state.legal_moves()))
    assert len(seen) == 6


def test_a_view_leaves_out_the_stats_of_other_cards():
    view = rulekit.load(TESTS / "language/printed.yaml").new_state(0).view(0)
    cards = {card["kind"]: card["stats"] for zone in view["zones"] for card in zone["pieces"]}
    assert cards == {
        "imp": {"attack": 2, "health": 1, "flying": True},
        "ogre": {"attack": 4, "health": 5},
        "bolt": {},
        "wand": {"charges": 2},
    }
