"""Plays game after game between bots, and counts what happens."""

from rulekit.bots.runtime.links import (
    APPLIED,
    BOT_KINDS,
    BOT_STRATEGIES,
    ENDINGS,
    ENTRY_SLOTS,
    FORK,
    GAINED,
    HAS_NO_DRAWS,
    HAS_STANDING,
    LAST_OFFERED,
    LAST_OPEN,
    LOG,
    LOG_ROOM,
    LONGEST_LOGGED,
    MEASURES,
    MOST_ROWS,
    MOVE_COUNTS,
    NAMES_ENTRIES,
    OFFERED,
    OPEN,
    PERMITTED,
    RANDOM,
    REAL,
    RETURN_SUMS,
    REWARDS,
    ROW_SIZE,
    ROWS,
    SEED_MASK,
    SEED_STEP,
    STREAMS,
    SUMS,
    TAKEN,
    WINS,
    Row,
    Sums,
    run,
    search,
    totals,
)
from rulekit.bots.runtime.picks import (
    list_permitted,
    move_kind,
    next_bits,
    pick_any,
    pick_permitted,
)
from rulekit.bots.runtime.playouts import in_phase, is_between_phases, load_state, save_state
from rulekit.bots.runtime.search import begin_search, candidate_option, search_on
from rulekit.core.prelude import Ints, ints, size_of
from rulekit.lower.runtime.dice import blend
from rulekit.lower.runtime.links import (
    CHOSEN,
    FIRED,
    HAS_TESTS,
    LEVEL_SLOTS,
    PLAYERS,
    RETURNS,
    UNFINISHED,
    experiment,
    game,
    work,
)
from rulekit.lower.runtime.loop import advance, choose, measure, new_game, standing_of, take_chosen
from rulekit.lower.runtime.options import ENTRY_LEVELS, option_at, option_entry, select_option
from rulekit.lower.runtime.phases import enter_view

DECISION_EFFORT = 200


def begin_game() -> int:
    """Everything random in a game, the bots' choices too, comes of its seed alone."""
    seed = run.seed = run.next_seed
    run.next_seed = (seed + SEED_STEP) & SEED_MASK
    for player in range(1, PLAYERS + 1):
        STREAMS[player] = blend(~seed, player)
    count = new_game(seed)
    return advance() if HAS_TESTS else count


def decider_bits() -> int:
    bits = next_bits(STREAMS[game.decider])
    STREAMS[game.decider] = bits
    return bits


def add_to_sums(index: int, value: int) -> None:
    sums = Sums(SUMS + index * size_of(Sums))
    sums.total += value
    sums.low += value * value & 0xFFFFFFFF
    sums.high += value * value >> 32


def count_result() -> None:
    if game.outcome == UNFINISHED:
        totals.unfinished += 1
    else:
        ENDINGS[game.ending] += 1
        best = RETURNS[1]
        for player in range(1, PLAYERS + 1):
            WINS[player] += game.winners >> player & 1
            RETURN_SUMS[player] += RETURNS[player]
            best = max(best, RETURNS[player])
        is_lost = best < 0 or (HAS_NO_DRAWS and best == 0)
        totals.losses += game.winners == 0 and is_lost
        totals.draws += game.winners == 0 and not is_lost
    add_to_sums(0, game.decisions)
    for index in range(MEASURES):
        add_to_sums(index + 1, measure(index))
    run.left -= 1


def play_randomly(effort: int) -> bool:
    """`play_games` for random bots, with no experiment or detail: the same games, sooner."""
    work.is_hurried = True
    while run.left and effort > 0:
        count = begin_game()
        while count:
            select_option(pick_any(decider_bits(), count))
            MOVE_COUNTS[move_kind(CHOSEN)] += 1
            count = take_chosen()
        count_result()
        effort -= DECISION_EFFORT * (game.decisions + 1)
    return run.left == 0


def this_row() -> Row:
    return Row(ROWS + run.rows * ROW_SIZE)


def row_tail() -> Ints:
    return ints(int(this_row()) + size_of(Row))


def watch_lead() -> None:
    if not HAS_STANDING or game.outcome or not is_between_phases():
        return
    if in_phase():  # as the phase began, since one seat may have done some of its part already
        save_state(FORK)
        enter_view(0)
        read_lead()
        load_state(FORK)
    else:
        read_lead()


def read_lead() -> None:
    best = 1
    for player in range(1, PLAYERS + 1):
        REWARDS[player] = standing_of(player)
        if REWARDS[player] > REWARDS[best]:
            best = player
    level = 0
    for player in range(1, PLAYERS + 1):
        if REWARDS[player] < REWARDS[best]:
            run.behind |= 1 << player
        else:
            level += 1
    if level == 1:
        this_row().lead_changes += run.leader != 0 and run.leader != best
        run.leader = best


def entry_slot(named: int) -> int:
    return named // ENTRY_LEVELS * LEVEL_SLOTS + min(named % ENTRY_LEVELS, LEVEL_SLOTS - 1)


def count_offer(slot: int) -> None:
    OFFERED[slot] += LAST_OFFERED[slot] != run.listings
    LAST_OFFERED[slot] = run.listings


def count_offers(permitted: int) -> None:
    first = move_kind(option_at(PERMITTED[0]))
    differ = False
    for place in range(permitted):
        option = option_at(PERMITTED[place])
        named = option_entry(option)
        count_offer(entry_slot(named))
        count_offer(named // ENTRY_LEVELS * LEVEL_SLOTS)
        differ |= move_kind(option) != first
    for place in range(permitted if differ else 0):
        kind = move_kind(option_at(PERMITTED[place]))
        OPEN[kind] += LAST_OPEN[kind] != run.listings
        LAST_OPEN[kind] = run.listings


def count_decision(index: int, kind: int) -> None:
    permitted = list_permitted(work.options)
    row = this_row()
    row.choices += permitted > 1
    row.trace = blend(row.trace, index) >> 33
    row_tail()[PLAYERS + MEASURES + kind] += 1
    if run.logged and game.decisions < LONGEST_LOGGED:
        LOG[run.log_words] = 16 * kind + game.decider
        run.log_words += 1
    if NAMES_ENTRIES:
        count_offers(permitted)
        TAKEN[entry_slot(option_entry(option_at(index)))] += 1


def firings_of(entry: int) -> int:
    total = 0
    for level in range(LEVEL_SLOTS):
        total += FIRED[entry * LEVEL_SLOTS + level]
    return total


def make_counted_move(index: int, kind: int) -> None:
    run.listings += 1
    count_decision(index, kind)
    entry = experiment.named = kind % ENTRY_SLOTS
    experiment.mover = game.decider
    experiment.has_gained = False
    firings = firings_of(entry)
    work.tallying = run.listings
    choose(index)
    work.tallying = experiment.named = 0
    GAINED[kind] += experiment.has_gained
    APPLIED[kind] += firings_of(entry) > firings
    watch_lead()


def finish_row() -> None:
    row = this_row()
    row.winners = game.winners >> 1
    row.unfinished = game.outcome == UNFINISHED
    row.ending = -1 if row.unfinished else game.ending
    row.decisions = game.decisions
    row.comeback = game.winners & run.behind != 0
    for player in range(PLAYERS):
        row_tail()[player] = RETURNS[player + 1]
    for index in range(MEASURES):
        row_tail()[PLAYERS + index] = measure(index)
    run.rows += 1


def open_game() -> None:
    run.playing = True
    run.leader = run.behind = 0
    run.listings += 1
    experiment.salt = run.next_seed
    work.tallying = run.listings if run.detailed else 0
    begin_game()
    work.tallying = 0
    if run.detailed:
        for word in range(ROW_SIZE):
            ints(int(this_row()))[word] = 0
        watch_lead()


def make_move(index: int) -> None:
    kind = move_kind(option_at(index))
    MOVE_COUNTS[kind] += 1
    if run.detailed:
        make_counted_move(index, kind)
    else:
        choose(index)


def decide() -> None:
    """Moves at once, or starts a search."""
    bits = decider_bits()
    is_random = BOT_KINDS[game.decider] == RANDOM and not BOT_STRATEGIES[game.decider]
    if is_random or list_permitted(work.options) == 1:
        make_move(pick_permitted(bits, work.options))
    else:
        begin_search(bits)
        run.thinking = True


def play_games(effort: int) -> bool:
    """Works for about this long, and says if the batch is done or its rows or log are full.

    It may stop anywhere, even inside a search, and goes on from there when called again.
    """
    while run.left and run.rows < MOST_ROWS:
        if effort <= 0:
            return False
        effort -= DECISION_EFFORT
        if not run.playing:
            if run.log_words > LOG_ROOM:
                break
            open_game()
        elif run.thinking:
            spent = search.effort
            run.thinking = not search_on(effort + DECISION_EFFORT)
            effort -= search.effort - spent
            run.effort += 0 if run.thinking else search.effort
            if not run.thinking:
                load_state(REAL)
                make_move(candidate_option(0))
        elif game.decision:
            decide()
        else:
            count_result()
            if run.detailed:
                finish_row()
            run.playing = False
    return True
