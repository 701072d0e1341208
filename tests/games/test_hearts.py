"""Hearts: what each seat may know, and what a hand is worth."""

import json
import random
import re
from itertools import cycle

from tests.games.shipped import shipped

SEATS = range(4)
CARD = re.compile(r"\w+ of (?:clubs|diamonds|hearts|spades)")


def cards_in(data):
    return set(CARD.findall(json.dumps(data).lower()))


def hand(state, seat):
    zones = state.view(seat)["zones"]
    return cards_in([zone for zone in zones if (zone["name"], zone["owner"]) == ("hand", seat)])


def scores(state):
    return [player["stats"]["score"] for player in state.view(None)["players"]]


def make_move(state, picker):
    """Makes a random move, and gives its seat and its card."""
    seat, move = state.current_player, picker.choice(state.legal_moves())
    state.apply(move)
    return seat, CARD.search(str(move)).group()


def test_a_seat_learns_only_its_own_cards_and_those_played():
    state, picker = shipped("hearts").new_state(0), random.Random(0)
    read = dict.fromkeys([*SEATS, None], 0)

    def check(known):
        for seat, start in read.items():
            log = state.log(seat)
            assert cards_in([state.view(seat), log[start:]]) <= known[seat]
            read[seat] = len(log)

    for shift in (1, 3, 2, 0):
        known = {seat: hand(state, seat) for seat in SEATS} | {None: set()}
        if shift:
            passed = []
            for laid in range(12):
                if laid % 3 == 2:
                    check(known)
                passed.append(make_move(state, picker))
            for seat, card in passed:
                assert card in hand(state, (seat + shift) % 4)
                known[(seat + shift) % 4].add(card)
        for played in range(52):
            if played % 10 == 0:
                check(known)
            _, card = make_move(state, picker)
            for cards in known.values():
                cards.add(card)
        # The last card of a hand also deals the next: only the new hand may be named in that.
        for seat, start in read.items():
            log = state.log(seat)
            deal = [
                event
                for event in log[start:]
                if event["kind"] == "put" and event["to"]["zone"] == "hand"
            ]
            assert len(deal) == 52
            assert cards_in(deal) == (set() if seat is None else hand(state, seat))
            read[seat] = len(log)


def test_a_hand_is_worth_26_points_or_78_for_the_moon():
    picker, met = random.Random(0), set()
    for seed in range(12):
        state = shipped("hearts").new_state(seed)
        for decisions in cycle([64, 64, 64, 52]):
            before = scores(state)
            assert max(before) < 100
            for _ in range(decisions):
                make_move(state, picker)
            after = scores(state)
            gains = sorted(new - old for new, old in zip(after, before, strict=True))
            assert gains == [0, 26, 26, 26] or sum(gains) == 26 > gains[-1]
            met.add(sum(gains))
            if state.is_over:
                break
        assert max(after) >= 100
        assert state.winners == tuple(seat for seat in SEATS if after[seat] == min(after))
    assert met == {26, 78}
