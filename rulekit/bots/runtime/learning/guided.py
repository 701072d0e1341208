"""The tree of the trained bot's search, which the learned values steer and score.

Nodes are keyed by what their decider perceives. Each starts with its value as one visit.
"""

from rulekit.bots.runtime.candidates import candidate, even_dice, sort_candidates
from rulekit.bots.runtime.learning.links import BASE_SUMS, PATTERN_COUNT, READINGS, WIDTH, mind
from rulekit.bots.runtime.learning.lookahead import keep_options, spread, try_kept
from rulekit.bots.runtime.learning.values import final_value, perceive, whole_value
from rulekit.bots.runtime.links import (
    CHILDREN,
    FORK,
    MOST_DEPTH,
    PATH,
    PERMITTED,
    REWARDS,
    Node,
    search,
)
from rulekit.bots.runtime.picks import list_permitted
from rulekit.bots.runtime.playouts import draw_bits, in_phase, load_state, save_state, try_option
from rulekit.bots.runtime.tree import claim_node, node_for
from rulekit.core.prelude import ints, sqrt
from rulekit.lower.runtime.dice import blend, extend
from rulekit.lower.runtime.links import CHOSEN, PLAYERS, game
from rulekit.lower.runtime.options import option_code
from rulekit.lower.runtime.phases import enter_view

CURIOSITY = 0.1  # on the scale of rewards, from -1 to 1
ROUGH_GAP = 0.015  # how well a new node's value must be known
MOST_ROLLS = 12


def as_reward(value: float) -> float:
    return 2 * value - 1


def seed_candidates() -> None:
    """Starts the search from the weighed candidates, of which it keeps the best few."""
    search.alive = search.candidates
    for place in range(search.alive):
        one = candidate(place)
        one.node.visits = one.trials
        one.node.returns = as_reward(one.worth) * one.trials
        one.rank = one.worth if one.trials else -1e30
    sort_candidates()
    search.alive = min(search.alive, max(int(sqrt(search.simulations * 0.5)), 2))
    search.top_return = 1.0


def perceived_key() -> int:
    """The same for positions that look the same to the decider."""
    key = blend(game.decision, game.decider)
    for unit in range(WIDTH):
        key = extend(key, int(BASE_SUMS[unit] * 1e7))
    for number in range(PATTERN_COUNT):
        key = extend(key, READINGS[number])
    return blend(key, search.depth)


def add_children(count: int, permitted: int) -> None:
    """Values the children that have no visits, with dice that are not those to come."""
    save_state(FORK)
    mind.base = FORK
    keep_options(count)
    seed = draw_bits()
    error = spread(game.decision) / ROUGH_GAP
    rolls = max(1, min(int(error * error), MOST_ROLLS))
    for place in range(permitted):
        child = Node(CHILDREN[place])
        if child.visits == 0:
            search.is_chancy = False
            value = try_kept(PERMITTED[place], even_dice(seed, 0))
            if search.is_chancy:
                for roll in range(1, rolls):
                    value += try_kept(PERMITTED[place], even_dice(seed, roll))
                value /= rolls
            child.visits = 1
            child.returns = as_reward(value)
    load_state(FORK)


def find_children(permitted: int) -> bool:
    """Fills CHILDREN, and says whether any is new."""
    perceive(game.decider)
    context = perceived_key()
    has_new = False
    for place in range(permitted):
        key = blend(context, option_code(PERMITTED[place]))
        child = node_for(key)
        CHILDREN[place] = int(child)
        if child.stamp != search.stamp:
            claim_node(child, key)
            has_new = True
    return has_new


def most_promising(permitted: int) -> int:
    visits = 1
    for place in range(permitted):
        visits += Node(CHILDREN[place]).visits - 1
    reach = CURIOSITY * sqrt(sqrt(visits) - 1)
    best = 0
    most = -1e30
    for place in range(permitted):
        child = Node(CHILDREN[place])
        bound = child.returns / child.visits + reach / sqrt(child.visits)
        if bound > most:
            best = place
            most = bound
    return best


def descend_guided(first: Node, index: int) -> None:
    """Takes an option, then follows the tree until it has grown, and one move more."""
    PATH[0] = 1
    PATH[1] = int(first)
    count = try_option(index)
    while count and search.depth < MOST_DEPTH and 2 * (search.nodes + count) < search.slots:
        permitted = list_permitted(count)
        place = 0
        has_new = permitted > 1 and find_children(permitted)
        if has_new:
            add_children(count, permitted)
            list_permitted(count)
        if permitted > 1:
            place = most_promising(permitted)
            PATH[0] += 1
            PATH[PATH[0]] = CHILDREN[place]
        count = try_option(PERMITTED[place])
        if has_new:
            return


def value_seats() -> None:
    """Fills REWARDS for the seats that chose on the way, each from its own view."""
    search.ended = True
    seats = 0
    for step in range(1, PATH[0] + 1):
        seats |= 1 << Node(PATH[step]).seat
    for offset in range(PLAYERS):
        # The decider's goes first, as another's view takes the place of the live world.
        seat = (game.decider - 1 + offset) % PLAYERS + 1
        REWARDS[seat] = 0.0
        if game.outcome:
            REWARDS[seat] = as_reward(final_value(seat))
        elif seats >> seat & 1:
            if in_phase():
                enter_view(seat)
            mind.has_changed = True
            option = CHOSEN if seat == search.mover else ints(0)
            REWARDS[seat] = as_reward(whole_value(seat, option))
