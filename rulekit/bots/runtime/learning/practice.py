"""Plays the trained bot against itself, and writes down each position with what came of it."""

from rulekit.bots.runtime.batches import begin_game, decider_bits
from rulekit.bots.runtime.candidates import candidate
from rulekit.bots.runtime.learning.inputs import input_at, plays_next, read_gauge
from rulekit.bots.runtime.learning.links import (
    CODE_AT,
    FIXED_ONE,
    GAME_ROOM,
    GAUGE_INPUTS,
    GAUGES,
    INPUT_AMOUNTS,
    INPUT_ROWS,
    LESSON_ROOM,
    LESSON_STARTS,
    LESSONS,
    LONGEST_GAME,
    MODELS,
    PATTERN_COUNT,
    RETURNED,
    STEPS,
    Lesson,
    Step,
    mind,
    practice,
)
from rulekit.bots.runtime.learning.lookahead import STALLED, usual_length
from rulekit.bots.runtime.learning.values import final_value, whole_value
from rulekit.bots.runtime.links import REAL, run, search
from rulekit.bots.runtime.picks import index_from, next_bits
from rulekit.bots.runtime.playouts import in_phase, load_state, save_state
from rulekit.bots.runtime.search import begin_search, search_on
from rulekit.core.kernels import first_difference
from rulekit.core.prelude import Ints, copy, floats, ints, size_of
from rulekit.lower.runtime.dice import blend
from rulekit.lower.runtime.links import (
    CELLS,
    CHOSEN,
    ENDED,
    HAS_PHASES,
    HAS_SECRETS,
    OUT,
    PLAYERS,
    STATE,
    WORLD,
    WORLD_SIZE,
    game,
    work,
)
from rulekit.lower.runtime.loop import choose
from rulekit.lower.runtime.phases import enter_view

ROW_BITS = 28
IS_OPEN_DUEL = PLAYERS == 2 and not HAS_SECRETS and not HAS_PHASES
BOARD_WORDS = CELLS if PATTERN_COUNT else 0
EXPLORING = 0.01  # of the moves after the opening are made at random
WATCHING = 0.25  # of moves are noted from another seat's view too
LESSONS_KEPT = 600  # of a game, at most, if it is of the usual length
AUDITS = 0.04  # of decisions
NO_LIMIT = 1 << 62
MOVE_EFFORT = 200 + WORLD_SIZE


def draw_share() -> float:
    """From 0 to 1, off a stream that only practice draws on."""
    run.stream = next_bits(run.stream)
    return (run.stream >> 40) / (1 << 24)


def step_at(index: int) -> Step:
    return Step(STEPS + index * size_of(Step))


def write_lesson() -> int:
    """Of the position whose inputs are noted. Gives its offset, or -1 if there is no room."""
    offset = practice.words
    end = offset + size_of(Lesson) + mind.inputs + BOARD_WORDS
    if end > practice.game_words:
        return -1
    lesson = Lesson(int(LESSONS) + offset)
    lesson.seat = mind.seat
    lesson.decides = plays_next()
    lesson.inputs = mind.inputs
    words = LESSONS + (offset + size_of(Lesson))
    for index in range(mind.inputs):
        words[index] = int(INPUT_AMOUNTS[index] * FIXED_ONE) << ROW_BITS | INPUT_ROWS[index]
    copy(words + mind.inputs, CODE_AT + 1, BOARD_WORDS)
    practice.words = end
    return offset


def note_step(seat: int, option: Ints, is_explored: bool) -> None:
    step = step_at(practice.steps)
    practice.steps += 1
    step.seat = seat
    step.is_explored = is_explored
    step.value = whole_value(seat, option)
    step.lesson = write_lesson() if draw_share() * usual_length() < LESSONS_KEPT else -1


def note_own_step(seat: int, is_explored: bool) -> None:
    """After the seat's move, from the state in REAL."""
    before = REAL + (1 + int(WORLD) - STATE)
    mind.has_changed = first_difference(WORLD, before, 0, WORLD_SIZE) < WORLD_SIZE
    note_step(seat, CHOSEN, is_explored)


def make_and_note(index: int, is_explored: bool) -> None:
    """Notes the position that follows for the mover and, outside a phase, for one other seat."""
    seat = game.decider
    if in_phase():
        # As its trials saw it: before the others have chosen.
        game.phase_done = OUT[0]
        choose(index)
        if game.decision:
            enter_view(seat)
            note_own_step(seat, is_explored)
        load_state(REAL)
        choose(index)
    elif choose(index) and in_phase():
        save_state(REAL)
        enter_view(seat)
        mind.has_changed = True
        note_step(seat, CHOSEN, is_explored)
        load_state(REAL)
    elif game.decision:
        note_own_step(seat, is_explored)
        # In mid-turn, what lies on the table is good for the mover and bad for the others. Seen
        # from both sides, it would seem to count for nothing.
        if game.decider != seat and draw_share() < WATCHING:
            note_step((seat + int(draw_share() * (PLAYERS - 1))) % PLAYERS + 1, ints(0), False)
    elif is_explored:
        step = step_at(practice.steps)
        practice.steps += 1
        step.seat = seat
        step.is_explored = True
        step.value = final_value(seat)
        step.lesson = -1


def practise_move() -> None:
    bits = decider_bits()
    search.effort = 0
    if work.options == 1:
        choose(0)
    elif game.decisions < practice.opening or draw_share() < EXPLORING:
        save_state(REAL)
        make_and_note(index_from(bits, work.options), True)
    else:
        mind.is_audited = draw_share() < AUDITS
        begin_search(bits)
        search_on(NO_LIMIT)
        load_state(REAL)
        make_and_note(candidate(0).option, False)
    practice.effort += search.effort + MOVE_EFFORT


def result_for(seat: int) -> float:
    """Early on, a little of it is the lead at the end, which tells near misses from bad losses."""
    value = final_value(seat)
    if GAUGES[0] and practice.margin_share:
        mind.seat = seat
        source = input_at(GAUGE_INPUTS, 0)
        lead = (read_gauge(0) - source.centre) / source.scale
        value += practice.margin_share * (0.5 + 0.5 * lead / (2 + abs(lead)) - value)
    return value


def set_targets() -> None:
    """Works back from the end. What follows a seat's move at random says nothing of how well it
    stood before, so its last position before one teaches nothing."""
    for seat in range(1, PLAYERS + 1):
        RETURNED[seat] = result_for(seat)
    # A bot overrates the moves that it picks. Counted against its rival too, that cancels out;
    # else both seats may come to think that they are winning, and play on for ever.
    is_opposed = IS_OPEN_DUEL and final_value(1) + final_value(2) == 1.0
    cut = 0
    for index in range(practice.steps - 1, -1, -1):
        step = step_at(index)
        seat = step.seat
        if cut >> seat & 1:
            RETURNED[seat] = step.value
            cut ^= 1 << seat
        else:
            if step.lesson >= 0:
                Lesson(int(LESSONS) + step.lesson).target = int(RETURNED[seat] * FIXED_ONE)
                LESSON_STARTS[practice.lessons] = step.lesson
                practice.lessons += 1
            RETURNED[seat] = step.value + practice.lasting * (RETURNED[seat] - step.value)
            if is_opposed:
                RETURNED[3 - seat] = 1 - RETURNED[seat]
        if step.is_explored:
            cut |= 1 << seat


def begin_practice_game() -> None:
    run.playing = True
    begin_game()
    run.stream = blend(run.seed, PLAYERS + 1)
    practice.game_words = practice.words + GAME_ROOM
    practice.steps = practice.opening = 0
    practice.tastes = run.stream | 1
    if draw_share() < practice.opened:
        practice.opening = 1 + int(draw_share() * draw_share() * usual_length() / 4)


def practise(effort: int) -> bool:
    """Works for about this long, and says if the games are done or the lessons fill their room.

    A game that stalls is given up, as a loss for all.
    """
    limit = practice.effort + effort
    mind.weights = floats(MODELS[1])
    while run.left:
        if practice.effort >= limit:
            return False
        if not run.playing:
            if practice.words + GAME_ROOM > LESSON_ROOM:
                break
            begin_practice_game()
            practice.effort += MOVE_EFFORT
        elif game.decision and game.decisions < min(STALLED * usual_length(), LONGEST_GAME):
            practise_move()
        else:
            practice.ended += game.outcome == ENDED
            practice.decisions += game.decisions * (game.outcome == ENDED)
            set_targets()
            run.left -= 1
            run.playing = False
    return True
