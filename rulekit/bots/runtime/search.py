"""Thinks about one decision, on samples of what its decider knows.

A search compares the options by sequential halving: each gets the same simulations, on the same
samples and dice, and then the worse half is dropped. That spends a small budget on many options
far better than confidence bounds, which steer only below the first move.
"""

from rulekit.bots.runtime.candidates import (
    begin_pass,
    candidate,
    deal_sample,
    even_dice,
    has_won,
    is_sure_win,
    list_candidates,
    sort_candidates,
)
from rulekit.bots.runtime.learning.guided import (
    as_reward,
    descend_guided,
    seed_candidates,
    value_seats,
)
from rulekit.bots.runtime.learning.links import HAS_LEARNER, MODELS, mind
from rulekit.bots.runtime.learning.lookahead import begin_weighing, is_weighed, pick_softly
from rulekit.bots.runtime.learning.values import whole_value
from rulekit.bots.runtime.links import (
    BOT_KINDS,
    BOT_SIMULATIONS,
    BOT_STRATEGIES,
    GREEDY,
    HAS_STANDING,
    HAS_STRATEGIES,
    MCTS,
    MOST_SLOTS,
    PATH,
    REAL,
    SAMPLE,
    TRAINED,
    WHOLE,
    Candidate,
    Node,
    search,
)
from rulekit.bots.runtime.playouts import (
    PHASE_EFFORT,
    draw_bits,
    follow_through,
    in_phase,
    load_state,
    play_out,
    save_state,
    score_seats,
    settle,
    try_any,
    try_option,
)
from rulekit.bots.runtime.strategies import follow_strategy
from rulekit.bots.runtime.tree import back_up, claim_node, descend, mean_reward
from rulekit.core.prelude import floats, ints
from rulekit.lower.runtime.dice import blend
from rulekit.lower.runtime.links import HAS_SECRETS, PIECE_LIMIT, game, work
from rulekit.lower.runtime.loop import list_options
from rulekit.lower.runtime.secrets.samples import forget, known_decisions

EFFORT = 1_000_000_000  # of a search that is given no number of simulations
TRIALS = 8  # simulations that gauge the effort of one
TREE_DEPTH = 3  # the usual decisions of a simulation that lie in the tree
TREE_EFFORT = 25  # of weighing one option there
FORGETTING_EFFORT = 50 * PIECE_LIMIT if HAS_SECRETS else 0
MOST_UNASKED = 400_000
SHORT_HORIZON = 2  # decisions past the tree
LONG_HORIZON = 8
FAR_HORIZON = 20
FEWEST_EACH = 4  # simulations for each candidate that a ranking keeps
TINY = 1e-9
SCORE_UNIT = 1_000_000

# Stages
WEIGHING = 0  # by learned values
RANKING = 1  # as the greedy bot does
HALVING = 2


def plan_passes() -> None:
    """Shares what is left evenly among the halvings to come."""
    halvings = 1
    while 1 << halvings < search.alive:
        halvings += 1
    search.passes = max(search.left // (halvings * search.alive), 1)


def rank_by_reward() -> None:
    for place in range(search.alive):
        node = candidate(place).node
        candidate(place).rank = mean_reward(node) if node.visits else -1e30
    sort_candidates()


def halve() -> None:
    rank_by_reward()
    search.alive = min((search.alive + 1) // 2, max(search.left // 3, 2))
    if search.left < search.alive:
        search.alive = 1
    plan_passes()


def playout_horizon() -> int:
    """Short playouts are the less noisy, and long ones see what pays late, so passes alternate.

    Choices made together mostly prepare for play, like a draft, and always need to look far.
    """
    if search.together:
        return FAR_HORIZON
    return LONG_HORIZON if search.passes_made & 1 else SHORT_HORIZON


def affordable_simulations() -> int:
    search.effort = 0
    for trial in range(TRIALS):
        search.passes_made = trial
        count = deal_sample(draw_bits())
        game.dice = draw_bits()
        search.effort += TREE_EFFORT * count
        for _ in range(TREE_DEPTH):
            count = try_any(count) if count else 0
        play_out(count, playout_horizon())
    search.passes_made = 0
    return min(EFFORT * TRIALS // search.effort, MOST_UNASKED)


def clear_rewards() -> None:
    search.top_return = search.top_lead = TINY
    search.return_squares = search.lead_squares = 0.0
    search.whole = Node(WHOLE)
    claim_node(search.whole, 0)
    search.whole.seat = search.seat


def begin_halving() -> None:
    search.stage = HALVING
    search.left = search.simulations
    search.cursor = search.passes_made = 0
    plan_passes()


def make_room(count: int) -> None:
    """Sizes and empties the table of nodes."""
    nodes = search.simulations * (count + 16 if search.kind == TRAINED else 1)
    if search.kind == MCTS and search.simulations == 0:
        nodes = MOST_SLOTS
    search.slots = 16
    while search.slots < min(2 * (nodes + count + 1), MOST_SLOTS):
        search.slots *= 2
    search.stamp += 1
    search.nodes = 0


def begin_search(seed: int) -> None:
    """Starts the decider's bot on the live state, which is kept in REAL. Its options are listed."""
    seat = search.seat = game.decider
    search.kind = BOT_KINDS[seat]
    search.simulations = BOT_SIMULATIONS[seat]
    search.decision = game.decision
    search.together = in_phase()
    search.decisions = known_decisions(seat)
    search.stream = search.luck = search.seed = blend(seed, search.decisions)
    search.cursor = search.passes_made = 0
    search.effort = FORGETTING_EFFORT
    make_room(work.options)
    list_candidates(work.options)
    clear_rewards()
    save_state(REAL)
    forget(seat)
    search.holds_sample = True
    if not HAS_SECRETS or search.kind != TRAINED:  # whose first pass keeps one at once
        save_state(SAMPLE)
    if HAS_STRATEGIES and BOT_STRATEGIES[seat]:
        follow_strategy(BOT_STRATEGIES[seat])
    if HAS_LEARNER and search.kind == TRAINED:
        search.stage = WEIGHING
        begin_weighing()
        return
    sort_candidates()
    search.stage = RANKING
    if search.kind == MCTS and search.alive > 1:
        if search.simulations == 0:
            search.simulations = max(affordable_simulations(), FEWEST_EACH * search.alive)
        is_telling = HAS_STANDING and not search.together
        if search.simulations >= search.alive * (2 if is_telling else 1):
            begin_halving()
    elif search.kind != GREEDY:
        search.alive = 1


def end_ranking() -> None:
    """Where a standing can tell options apart, few are kept, so that each is searched well."""
    rank_by_reward()
    if search.kind == GREEDY:
        search.alive = 1
        return
    each = FEWEST_EACH if HAS_STANDING and not search.together else 1
    kept = max(search.simulations // each, min(search.simulations, 2))
    search.alive = min(search.alive, kept)
    if search.alive > 1:
        for place in range(search.candidates):
            one = candidate(place)
            one.lot = search.candidates - place
            claim_node(one.node, one.node.key)
            one.node.seat = search.seat
        clear_rewards()
        begin_halving()


def shuffle_candidates() -> None:
    """The other seats share nodes among the candidates, and would fall into step with an order."""
    for place in range(search.alive):
        candidate(place).rank = blend(search.luck, place) >> 11
    sort_candidates()


def simulate_candidate(one: Candidate) -> None:
    load_state(SAMPLE)
    search.holds_sample = False
    game.dice = search.dice
    search.stream = search.luck
    search.depth = 0
    is_first = one.node.visits == 0
    if HAS_LEARNER and search.kind == TRAINED:
        descend_guided(one.node, one.sampled)
        value_seats()
    elif search.stage == RANKING:
        PATH[0] = 1
        PATH[1] = int(one.node)
        if search.kind == GREEDY or (HAS_STANDING and not search.together):
            follow_through(try_option(one.sampled))
        else:
            settle(try_option(one.sampled))
        score_seats()
    else:
        play_out(descend(one.node, one.sampled), playout_horizon())
        score_seats()
    back_up()
    if is_first and search.depth == 1 and has_won(search.seat):
        one.is_sure = is_sure_win(one)


def simulate_next() -> None:
    if search.cursor == 0:
        begin_pass()
        search.dice = even_dice(search.seed, search.passes_made)
        if search.together:
            search.effort += PHASE_EFFORT  # a sample starts the phase again
            shuffle_candidates()
    # An option that depends on a secret may be missing from a sample.
    if candidate(search.cursor).sampled >= 0:
        simulate_candidate(candidate(search.cursor))
    search.left -= 1
    search.cursor += 1
    if search.cursor == search.alive:
        search.cursor = 0
        search.passes_made += 1
        search.passes -= 1
        if search.stage == RANKING:
            end_ranking()
        elif search.passes == 0:
            halve()


def weigh_next() -> None:
    if not is_weighed():
        return
    if search.simulations and not candidate(0).is_sure:
        seed_candidates()
        begin_halving()
    else:
        pick_softly()


def search_on(effort: int) -> bool:
    """Works for about this long, and says if it is done. The best is then candidate 0."""
    limit = search.effort + effort
    while search.alive > 1:
        if search.effort >= limit:
            return False
        if HAS_LEARNER and search.stage == WEIGHING:
            weigh_next()
        else:
            simulate_next()
    return True


def candidate_option(place: int) -> int:
    return candidate(place).option


def candidate_visits(place: int) -> int:
    return max(candidate(place).node.visits, candidate(place).trials)


def candidate_score(place: int) -> int:
    """From 0, for a loss, to SCORE_UNIT."""
    one = candidate(place)
    reward = mean_reward(one.node) if one.node.visits else 0.0
    if HAS_LEARNER and one.trials > one.node.visits:
        reward = as_reward(one.worth)
    return int((1 + max(-1.0, min(reward, 1.0))) * SCORE_UNIT / 2)


def begin_thinking(seed: int) -> None:
    """As `begin_search`, on a state that has just been written."""
    list_options()
    begin_search(seed)


def decider_score() -> int:
    """What the live state is worth to its decider's trained bot, with SCORE_UNIT for a win."""
    mind.weights = floats(MODELS[game.decider])
    return int(whole_value(game.decider, ints(0)) * SCORE_UNIT)
