"""The options of the decision that a bot is thinking about, and the samples that they meet."""

from rulekit.bots.runtime.links import (
    CANDIDATES,
    PERMITTED,
    PLAYS_FOR_WINS,
    SAMPLE,
    Candidate,
    search,
)
from rulekit.bots.runtime.picks import list_permitted, move_kind
from rulekit.bots.runtime.playouts import copy_state, save_state
from rulekit.bots.runtime.tree import claim_node, node_for
from rulekit.core.prelude import copy, size_of, wrapping_add, wrapping_mul
from rulekit.lower.runtime.dice import GOLDEN, blend, scramble
from rulekit.lower.runtime.links import ENDED, HAS_SECRETS, RETURNS, game, work
from rulekit.lower.runtime.loop import choose, list_options
from rulekit.lower.runtime.options import option_at, option_code
from rulekit.lower.runtime.secrets.samples import deal

STRATA = 12  # the first two draws of this many samples in a row fall evenly on most dice
WIN_SAMPLES = 2 * STRATA
CANDIDATE_EFFORT = 30


def candidate(place: int) -> Candidate:
    return Candidate(CANDIDATES + place * size_of(Candidate))


def swap_candidates(one: int, other: int) -> None:
    if one != other:
        held = candidate(search.candidates)
        copy(held, candidate(one), size_of(Candidate))
        copy(candidate(one), candidate(other), size_of(Candidate))
        copy(candidate(other), held, size_of(Candidate))


def comes_before(one: Candidate, other: Candidate) -> bool:
    """A sure win, then the higher rank, then as the seed has it."""
    if one.is_sure != other.is_sure:
        return one.is_sure
    return one.rank > other.rank or (one.rank == other.rank and one.lot > other.lot)


def sort_candidates() -> None:
    """A Shell sort of those in the running."""
    held = candidate(search.candidates)
    gap = search.alive
    while gap > 1:
        gap = gap * 5 // 11 if gap > 2 else 1
        for place in range(gap, search.alive):
            copy(held, candidate(place), size_of(Candidate))
            hole = place
            while hole >= gap and comes_before(held, candidate(hole - gap)):
                copy(candidate(hole), candidate(hole - gap), size_of(Candidate))
                hole -= gap
            copy(candidate(hole), held, size_of(Candidate))


def list_candidates(count: int) -> None:
    """Their order may come of a secret past, so only their lots may break a tie."""
    search.candidates = 0
    for place in range(list_permitted(count)):
        key = option_code(PERMITTED[place])
        node = node_for(key)
        if node.stamp != search.stamp:
            claim_node(node, key)
            one = candidate(search.candidates)
            one.node = node
            one.option = one.sampled = PERMITTED[place]
            one.kind = move_kind(option_at(one.option))
            one.lot = blend(search.seed, key) >> 11
            one.rank = one.worth = one.last = 0.0
            one.trials = 0
            one.is_sure = False
            search.candidates += 1
    search.alive = search.candidates
    search.effort += CANDIDATE_EFFORT * count


def unscramble(bits: int) -> int:
    bits = wrapping_mul(bits ^ bits >> 31 ^ bits >> 62, 0x319642B2D24D8EC3)
    bits = wrapping_mul(bits ^ bits >> 27 ^ bits >> 54, 0x96DE1B173F119089)
    return bits ^ bits >> 30 ^ bits >> 60


def stratum_of(bits: int) -> int:
    return (bits >> 32) * STRATA >> 32


def even_dice(seed: int, number: int) -> int:
    """Dice for one of a row of samples, so that a few of them are neither lucky nor unlucky."""
    first = ((seed >> 8) % STRATA + 5 * number) % STRATA
    second = ((seed >> 32) % STRATA + number + number // STRATA) % STRATA
    bits = blend(seed, number)
    while True:
        bits = scramble(wrapping_add(bits, GOLDEN))
        drawn = (first << 32 | bits >> 32) // STRATA << 32 | bits & 0xFFFFFFFF
        dice = unscramble(drawn)
        if stratum_of(scramble(wrapping_add(dice, GOLDEN))) == second:
            return wrapping_add(dice, -GOLDEN)


def deal_sample(seed: int) -> int:
    """Makes a new sample the live state, out of the last one. Gives its number of options."""
    if not search.holds_sample:
        copy_state(SAMPLE)
    search.holds_sample = False
    return deal(search.seat, seed) if HAS_SECRETS else list_options()


def begin_pass() -> int:
    """Deals the sample that every candidate meets next, and gives its number of options."""
    search.luck = blend(search.luck, 0)
    count = deal_sample(search.luck)
    search.holds_sample = True
    if HAS_SECRETS:
        save_state(SAMPLE)
        for place in range(search.alive):
            candidate(place).node.available = -1
        for index in range(count):
            node_for(option_code(index)).available = index
        for place in range(search.alive):
            candidate(place).sampled = candidate(place).node.available
        search.effort += CANDIDATE_EFFORT * count
    return count


def has_won(seat: int) -> bool:
    """Where stakes differ, a win now may be worse than one to come, so none is told apart."""
    return PLAYS_FOR_WINS and game.outcome == ENDED and RETURNS[seat] > 0


def is_sure_win(one: Candidate) -> bool:
    """Whether a candidate wins at once on each of many samples. The live state is then lost."""
    for number in range(WIN_SAMPLES):
        count = deal_sample(blend(search.seed, number))
        index = 0
        while index < count and option_code(index) != one.node.key:
            index += 1
        if index < count:
            dice = game.dice = even_dice(search.seed, number)
            work.peeking = True
            choose(index)
            work.peeking = False
            if not has_won(search.seat):
                return False
            if not HAS_SECRETS and game.dice == dice:
                break
    return True
