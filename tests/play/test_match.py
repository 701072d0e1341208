"""The one match under every front end: phases in any order, undo, pauses and long games."""

import json
import random

import pytest

import rulekit
from rulekit.game import IllegalMove, log, parse_save
from rulekit.play.frames import last_lines
from rulekit.play.match import Match

PEOPLE = ["human"] * 3


def reloaded(match):
    return Match.resume(parse_save(match.saved().text().encode(), "save"), match.game)


def seen(match, seat):
    frames = match.frames(seat, ahead=True)
    return len(frames), frames[-1].digest, frames[-1].moment.state.view(seat)["players"]


@pytest.mark.parametrize("seed", range(8))
def test_seats_choose_in_any_order_with_the_same_result(sealed, seed):
    dice = random.Random(seed)
    bids = [[f"bid {dice.randint(1, 3)}" for _ in range(4)] for _ in PEOPLE]
    in_order = sealed.new_state(seed)
    for move in (own[n] for first in (0, 2) for own in bids for n in (first, first + 1)):
        in_order.apply(move)
    match, shown = Match(sealed, seed, PEOPLE), []
    while not match.is_over:
        seat = dice.choice([seat for seat in range(3) if match.choice_of(seat)])
        shown.append((seat, match.choice_of(seat).log(seat)))
        match.play(bids[seat].pop(0), seat)
        match = reloaded(match) if dice.random() < 0.3 else match
    assert (match.state.history, match.state.words) == (in_order.history, in_order.words)
    assert all(in_order.log(seat)[: len(told)] == told for seat, told in shown)


def test_an_early_choice_changes_nothing_that_others_see_and_can_be_taken_back(sealed):
    match = Match(sealed, 1, PEOPLE)
    before = [seen(match, seat) for seat in range(3)]
    match.play("BID 2", 2)
    assert [seen(match, seat) for seat in (0, 1)] == before[:2]
    assert seen(match, 2)[2][2]["stats"]["offer"] == 2
    assert match.undo([2]) == "bid 2"
    assert seen(match, 2) == before[2] and not match.notices


def test_an_early_roll_is_shown_only_once_the_dice_have_come_round(sealed):
    match = Match(sealed, 1, PEOPLE)
    match.play("bid 3", 1)
    assert match.waits_for_dice(1) and seen(match, 1)[2][1]["stats"]["luck"] == 0
    with pytest.raises(IllegalMove, match="not your move"):
        match.play("bid 1", 1)
    match.play("bid 3")
    match.play("bid 1")
    assert match.decider == 1 and seen(match, 1)[2][1]["stats"]["luck"] > 0


def test_undo_within_a_phase_keeps_what_the_others_chose(sealed):
    match = Match(sealed, 1, PEOPLE)
    for move, seat in [("bid 1", 0), ("bid 2", 2), ("bid 1", 0), ("bid 2", 1)]:
        match.play(move, seat)
    before = [seen(match, seat) for seat in (1, 2)]
    assert match.undo_erases([0]) == []
    match.undo([0])
    assert [seen(match, seat) for seat in (1, 2)] == before and not match.notices
    match.play("bid 2")
    assert match.state.history == ("bid 1", "bid 2", "bid 2")


def test_undo_out_of_a_phase_tells_those_who_lose_a_choice(sealed):
    match = Match(sealed, 1, PEOPLE)
    for _ in range(7):
        match.play("bid 1")
    assert match.undo_erases([2]) == [0, 1]
    match.undo([2])
    assert match.notices == {
        0: "Cy took back a move, and your later choices went with it.",
        1: "Cy took back a move.",
    }


def test_a_save_after_an_undo_is_of_the_position_on_the_table():
    match, dice = Match(rulekit.load("runebags"), 1, PEOPLE[:2]), random.Random(1)
    while not match.now.is_pause:
        match.play(dice.choice(match.state.legal_moves()))
    assert reloaded(match).now.is_pause
    match.go_on(None)
    match.play(match.state.legal_moves()[0])
    match.undo([0])
    assert reloaded(match).frames(0)[-1].scene() == match.frames(0)[-1].scene()


def test_frames_tell_what_the_log_tells(sealed):
    match = Match(sealed, 1, PEOPLE)
    while not match.is_over:
        match.play("bid 3")
    for seat in (None, 0, 2):
        frames = match.frames(seat)
        assert [event for frame in frames for event in frame.news] == match.state.log(seat)
        whole = last_lines(frames, len(frames) - 1, None)[1]
        assert last_lines(frames, len(frames) - 1, 5) == (len(whole) - 5, whole[-5:])


def test_a_late_move_goes_through_no_more_of_the_game_than_an_early_one(monkeypatch):
    match, told, counts = Match(rulekit.load("pig"), 1, PEOPLE[:2]), log._told, []
    monkeypatch.setattr(log, "_told", lambda *given: counts.append(1) or told(*given))

    def work_of_a_move():
        counts.clear()
        match.play("stop")
        frames = match.frames(0)
        size = len(json.dumps([frames[-1].scene(), last_lines(frames, len(frames) - 1, 10)[1]]))
        return len(counts), size

    works = [work_of_a_move() for _ in range(400)]
    assert works[-1] == works[21]
