"""The tree of one search: a table of nodes, keyed by the codes of the moves that lead to them."""

from rulekit.bots.runtime.links import (
    CHILDREN,
    MOST_DEPTH,
    NODES,
    PATH,
    PERMITTED,
    REWARDS,
    Node,
    search,
)
from rulekit.bots.runtime.picks import index_from, list_permitted
from rulekit.bots.runtime.playouts import draw_bits, in_phase, try_option
from rulekit.core.prelude import size_of, sqrt
from rulekit.lower.runtime.dice import blend
from rulekit.lower.runtime.links import PLAYERS, game
from rulekit.lower.runtime.options import option_code

EXPLORATION = 1.5  # in standard deviations of the rewards
LEAD_WEIGHT = 0.5  # the best lead seen, against the best result
LEAST_SPREAD = 1e-6


def node_for(key: int) -> Node:
    """The node with this key, or the free slot where it would go."""
    slot = key
    while True:
        node = Node(NODES + (slot & (search.slots - 1)) * size_of(Node))
        if node.stamp != search.stamp or node.key == key:
            return node
        slot = (slot & (search.slots - 1)) + 1


def claim_node(node: Node, key: int) -> None:
    node.stamp = search.stamp
    node.key = key
    node.seat = game.decider
    node.visits = 0
    node.available = 1
    node.returns = 0.0
    node.leads = 0.0
    search.nodes += 1


def mean_reward(node: Node) -> float:
    """From -1 to 1. Scaled when read, as the scales of stakes and standing show only gradually."""
    leads = node.leads * (LEAD_WEIGHT / search.top_lead)
    return (node.returns * (1 / search.top_return) + leads) / node.visits


def reward_spread() -> float:
    """The standard deviation of the rewards so far, which sets how far it pays to explore."""
    lead_scale = LEAD_WEIGHT / search.top_lead
    squares = search.return_squares / (search.top_return * search.top_return)
    squares += search.lead_squares * lead_scale * lead_scale
    mean = mean_reward(search.whole)
    return sqrt(max(squares / search.whole.visits - mean * mean, LEAST_SPREAD))


def best_child(count: int, exploration: float) -> int:
    """The place in CHILDREN with the highest upper confidence bound."""
    best = 0
    most = -1e9
    for place in range(count):
        child = Node(CHILDREN[place])
        child.available += 1
        # Three roots stay close to the root of a logarithm, which the core lacks.
        doubt = sqrt(sqrt(sqrt(child.available)) / child.visits)
        bound = mean_reward(child) + exploration * doubt
        if bound > most:
            best = place
            most = bound
    return best


def untried_child(count: int, context: int) -> int:
    """A place in PERMITTED whose option has no node, or -1. Fills CHILDREN on the way."""
    place = index_from(draw_bits(), count)
    for _ in range(count):
        place = place + 1 if place + 1 < count else 0
        key = blend(context, option_code(PERMITTED[place]))
        child = node_for(key)
        CHILDREN[place] = int(child)
        if child.stamp != search.stamp:
            claim_node(child, key)
            return place
    return -1


def descend(first: Node, index: int) -> int:
    """Takes an option, then follows the tree until it adds a node. Gives the options there."""
    PATH[0] = 1
    PATH[1] = int(first)
    seat = search.seat
    context = trail = first.key
    shared = 0
    phase = game.phase_decisions
    count = try_option(index)
    if first.visits == 0:
        return count
    exploration = EXPLORATION * reward_spread()
    while count and search.depth < MOST_DEPTH and 2 * search.nodes < search.slots:
        # In a simultaneous phase, a seat's nodes must not depend on what the others chose in it.
        if not in_phase() or game.phase_decisions != phase:
            shared = trail
            phase = game.phase_decisions
            seat = 0
        if game.decider != seat:
            seat = game.decider
            context = blend(shared, seat)
        permitted = list_permitted(count)
        if permitted == 1:
            count = try_option(PERMITTED[0])
            continue
        untried = untried_child(permitted, context)
        place = untried if untried >= 0 else best_child(permitted, exploration)
        PATH[0] += 1
        PATH[PATH[0]] = CHILDREN[place]
        context = Node(CHILDREN[place]).key
        trail = blend(trail, context)
        count = try_option(PERMITTED[place])
        if untried >= 0:
            break
    return count


def credit(node: Node) -> None:
    node.visits += 1
    if search.ended:
        node.returns += REWARDS[node.seat]
    else:
        node.leads += REWARDS[node.seat]


def back_up() -> None:
    for step in range(1, PATH[0] + 1):
        credit(Node(PATH[step]))
    credit(search.whole)
    own = REWARDS[search.seat]
    largest = 0.0
    for player in range(1, PLAYERS + 1):
        largest = max(largest, abs(REWARDS[player]))
    if search.ended:
        search.return_squares += own * own
        search.top_return = max(search.top_return, largest)
    else:
        search.lead_squares += own * own
        search.top_lead = max(search.top_lead, largest)
