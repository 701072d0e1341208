"""Plays a sample on from where the tree ends, and scores the result for every seat."""

from rulekit.bots.runtime.links import FORK, HAS_STANDING, REWARDS, search
from rulekit.bots.runtime.picks import (
    is_banned,
    is_restricted,
    list_permitted,
    next_bits,
    pick_permitted,
)
from rulekit.core.prelude import Ints, copy
from rulekit.lower.runtime.links import (
    HAS_MASKS,
    HAS_PHASES,
    PLAYERS,
    RETURNS,
    STATE,
    UNFINISHED,
    WORLD_SIZE,
    game,
    work,
)
from rulekit.lower.runtime.loop import choose, list_options, standing_of
from rulekit.lower.runtime.selections import is_part_way

LONGEST_PLAYOUT = 400  # decisions
LONGEST_WAIT = 12  # decisions past the horizon, for the searching seat's turn to come round
LONGEST_CHAIN = 4  # of its own decisions that the greedy bot follows
HASTE = 0.002  # what each decision takes off a result, so that a win is not put off for ever
RIVALRY = 0.875  # under 1, so that seats whose standings move together still want them high
OPTION_EFFORT = 3 if HAS_MASKS else 10
PHASE_EFFORT = 3 * WORLD_SIZE  # of a simultaneous phase's copies of the world, and their merge
DECISIVE = 1e15  # more than any lead


def save_state(spare: Ints) -> None:
    spare[0] = game.top - STATE
    copy(spare + 1, STATE, spare[0])


def copy_state(spare: Ints) -> None:
    """Makes a saved state the live one, without listing its options."""
    copy(STATE, spare + 1, spare[0])
    search.effort += spare[0] >> 2


def load_state(spare: Ints) -> int:
    """Gives the number of options."""
    copy_state(spare)
    return list_options()


def in_phase() -> bool:
    return HAS_PHASES and game.phase != 0


def is_between_phases() -> bool:
    """Outside any simultaneous phase, or in one where nobody has chosen yet."""
    return not in_phase() or game.decisions == game.phase_decisions


def draw_bits() -> int:
    search.stream = next_bits(search.stream)
    return search.stream


def try_option(index: int) -> int:
    """The weights of the effort are fitted to native times, over the shipped games."""
    search.mover = game.decider
    phase = game.phase
    count = choose(index)
    search.depth += 1
    search.effort += 20 + OPTION_EFFORT * count + 5 * work.steps + (WORLD_SIZE >> 3)
    if HAS_PHASES and game.phase != phase:
        search.effort += WORLD_SIZE
    if HAS_PHASES and phase != 0 and is_between_phases():
        search.effort += PHASE_EFFORT
    return count


def try_any(count: int) -> int:
    return try_option(pick_permitted(draw_bits(), count))


def play_out(count: int, horizon: int) -> None:
    """With a standing, stops as the searching seat's turn comes round, to compare like with like.

    Nothing can be scored inside a simultaneous phase, so its decisions do not count.
    """
    work.is_hurried = True
    for _ in range(LONGEST_PLAYOUT):
        if count == 0:
            break
        if HAS_STANDING and not in_phase():
            comes_round = game.decider == search.seat and search.mover != search.seat
            if horizon <= (0 if comes_round else -LONGEST_WAIT):
                break
            horizon -= 1
        count = try_any(count)
    work.is_hurried = False


def score_seats() -> None:
    """A game stopped by the decision limit is a loss for all, so that nobody plays for it."""
    search.ended = game.outcome != 0
    if search.ended:
        weight = 1 / (1 + HASTE * search.depth)
        for player in range(1, PLAYERS + 1):
            REWARDS[player] = weight * (-1 if game.outcome == UNFINISHED else RETURNS[player])
        return
    total = 0.0
    for player in range(1, PLAYERS + 1):
        REWARDS[player] = standing_of(player) if HAS_STANDING else 0
        total += REWARDS[player]
    for player in range(1, PLAYERS + 1):
        REWARDS[player] -= RIVALRY * (total - REWARDS[player]) / max(PLAYERS - 1, 1)


def settle(count: int) -> int:
    """Goes past the searching seat's forced moves, and the other seats' parts of a phase.

    A selection is finished as soon as it can be, since `done` is listed last.
    """
    while count and is_part_way() and game.decider == search.seat:
        count = try_option(count - 1)
    for _ in range(LONGEST_PLAYOUT):
        if count == 0 or not (count == 1 if game.decider == search.seat else in_phase()):
            break
        count = try_any(count)
    return count


def best_next(count: int) -> int:
    """The option that leaves the searching seat best placed. The state stays as it was."""
    save_state(FORK)
    depth = search.depth
    skips_banned = is_restricted() and list_permitted(count) < count
    best = -1
    most = 0.0
    for index in range(count):
        if not (skips_banned and is_banned(index)):
            settle(try_option(index))
            score_seats()
            value = REWARDS[search.seat] * (DECISIVE if search.ended else 1.0)
            if best < 0 or value > most:
                best = index
                most = value
            search.depth = depth
            load_state(FORK)
    return best


def follow_through(count: int) -> None:
    """A move may pay only through the decisions that it brings, so the greedy bot makes those."""
    count = settle(count)
    for _ in range(LONGEST_CHAIN):
        if count == 0 or game.decider != search.seat:
            return
        count = settle(try_option(best_next(count)))
