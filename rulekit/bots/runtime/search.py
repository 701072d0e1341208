"""Searches one decision, on samples of what its decider knows.

The options are compared by sequential halving: each gets the same simulations, on the same
samples and dice, and then the worse half is dropped. That spends a small budget on many options
far better than confidence bounds, which steer only below the first move.
"""

from rulekit.bots.runtime.links import (
    CANDIDATES,
    GREEDY,
    KNOWN,
    MOST_SLOTS,
    PATH,
    PERMITTED,
    REAL,
    SAMPLE,
    WHOLE,
    Candidate,
    Node,
    search,
)
from rulekit.bots.runtime.picks import list_permitted
from rulekit.bots.runtime.playouts import (
    PHASE_EFFORT,
    draw_bits,
    follow_through,
    in_phase,
    load_state,
    play_out,
    save_state,
    score_seats,
    try_any,
    try_option,
)
from rulekit.bots.runtime.tree import back_up, claim_node, descend, mean_reward, node_for
from rulekit.core.prelude import copy, size_of
from rulekit.lower.runtime.dice import blend, scramble
from rulekit.lower.runtime.links import HAS_SECRETS, STATE, game
from rulekit.lower.runtime.loop import list_options
from rulekit.lower.runtime.options import option_code
from rulekit.lower.runtime.samples import deal, forget

EFFORT = 1_000_000_000  # of a search that is given no number of simulations
TRIALS = 8  # simulations that gauge the effort of one
TREE_DEPTH = 3  # the usual decisions of a simulation that lie in the tree
TREE_EFFORT = 25  # of weighing one option there
MOST_UNASKED = 400_000
SHORT_HORIZON = 2  # decisions past the tree
LONG_HORIZON = 8
FAR_HORIZON = 20
TINY = 1e-9
SCORE_UNIT = 1_000_000


def candidate(place: int) -> Candidate:
    return Candidate(CANDIDATES + place * size_of(Candidate))


def sort_candidates() -> None:
    """Highest rank first. Ties keep their order."""
    held = candidate(search.candidates)
    for place in range(1, search.alive):
        copy(held, candidate(place), size_of(Candidate))
        hole = place
        while hole and candidate(hole - 1).rank < held.rank:
            copy(candidate(hole), candidate(hole - 1), size_of(Candidate))
            hole -= 1
        copy(candidate(hole), held, size_of(Candidate))


def plan_passes() -> None:
    """Shares what is left evenly among the halvings to come."""
    halvings = 1
    while 1 << halvings < search.alive:
        halvings += 1
    search.passes = max(search.left // (halvings * search.alive), 1)


def halve() -> None:
    for place in range(search.alive):
        node = candidate(place).node
        candidate(place).rank = mean_reward(node) if node.visits else -2.0
    sort_candidates()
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
        load_state(KNOWN)
        count = deal(search.seat, draw_bits())
        search.effort += TREE_EFFORT * count
        for _ in range(TREE_DEPTH):
            count = try_any(count) if count else 0
        play_out(count, playout_horizon())
    return min(EFFORT * TRIALS // search.effort, MOST_UNASKED)


def list_candidates(seed: int) -> None:
    """In an order that the seed fixes: that of the real options may come of a secret past."""
    search.candidates = 0
    for place in range(list_permitted(load_state(REAL))):
        one = candidate(search.candidates)
        one.option = one.sampled = PERMITTED[place]
        key = option_code(one.option)
        one.node = node_for(key)
        if one.node.stamp != search.stamp:
            claim_node(one.node, key)
            one.rank = blend(seed, key) >> 11
            search.candidates += 1
    search.alive = search.candidates
    sort_candidates()


def begin_search(kind: int, simulations: int, seed: int) -> None:
    """Starts on the live state, which is kept in REAL. With 0 simulations it sets its own."""
    count = list_permitted(list_options())
    search.seat = game.decider
    search.greedy = kind == GREEDY
    search.together = in_phase()
    save_state(REAL)
    forget(search.seat)
    save_state(KNOWN)
    seed = blend(seed, game.decisions)
    search.stream = search.luck = seed
    if search.greedy:
        simulations = count
    elif simulations == 0:
        simulations = max(affordable_simulations(), count)
    search.slots = 16
    while search.slots < min(2 * (simulations + count + 1), MOST_SLOTS):
        search.slots *= 2
    search.stamp += 1
    search.nodes = search.cursor = search.passes_made = 0
    search.top_return = search.top_lead = TINY
    search.return_squares = search.lead_squares = 0.0
    list_candidates(seed)
    search.whole = Node(WHOLE)
    claim_node(search.whole, 0)
    search.left = simulations
    search.alive = min(search.candidates, simulations)
    plan_passes()


def begin_pass() -> None:
    search.luck = blend(search.luck, 0)
    if search.together:
        # The other seats share nodes among the candidates, and would fall into step with an order.
        for place in range(search.alive):
            candidate(place).rank = blend(search.luck, place) >> 11
        sort_candidates()
    if not HAS_SECRETS:
        return
    copy(STATE, KNOWN + 1, KNOWN[0])
    count = deal(search.seat, search.luck)
    if search.together:  # a sample starts the phase again
        search.effort += PHASE_EFFORT
    save_state(SAMPLE)
    for place in range(search.alive):
        candidate(place).node.available = -1
    for index in range(count):
        node_for(option_code(index)).available = index
    for place in range(search.alive):
        candidate(place).sampled = candidate(place).node.available


def simulate_candidate(one: Candidate) -> None:
    load_state(SAMPLE if HAS_SECRETS else KNOWN)
    game.dice = scramble(search.luck)
    search.stream = search.luck
    search.depth = 0
    if search.greedy:
        PATH[0] = 1
        PATH[1] = int(one.node)
        follow_through(try_option(one.sampled))
    else:
        play_out(descend(one.node, one.sampled), playout_horizon())
    score_seats()
    back_up()


def search_on(effort: int) -> bool:
    """Works for about this long, and says if it is done. The best is then candidate 0."""
    search.effort = 0
    while search.alive > 1:
        if search.effort >= effort:
            return False
        if search.cursor == 0:
            begin_pass()
        # An option that depends on a secret may be missing from a sample.
        if candidate(search.cursor).sampled >= 0:
            simulate_candidate(candidate(search.cursor))
        search.left -= 1
        search.cursor += 1
        if search.cursor == search.alive:
            search.cursor = 0
            search.passes_made += 1
            search.passes -= 1
            if search.passes == 0:
                halve()
    return True


def candidate_option(place: int) -> int:
    return candidate(place).option


def candidate_visits(place: int) -> int:
    return candidate(place).node.visits


def candidate_score(place: int) -> int:
    """From 0, for a loss, to SCORE_UNIT."""
    node = candidate(place).node
    return int((1 + (mean_reward(node) if node.visits else 0.0)) * SCORE_UNIT / 2)
