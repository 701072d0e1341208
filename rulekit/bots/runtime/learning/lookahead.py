"""The trained bot: tries each option on a sample, and takes the one that leads to the best value.

Where chance or secrets make samples disagree, the close options are tried on more of them.
"""

from rulekit.bots.runtime.candidates import (
    begin_pass,
    candidate,
    even_dice,
    has_won,
    is_sure_win,
    swap_candidates,
)
from rulekit.bots.runtime.learning.links import (
    DISAGREEMENTS,
    FIXED_ONE,
    HAS_STAKES,
    HOLDERS,
    MODELS,
    MOST_NESTED_OPTIONS,
    MOST_NESTS,
    NEST_SIZE,
    NESTS,
    OPENINGS,
    SPREADS,
    TEMPERATURES,
    TRIED,
    mind,
    practice,
)
from rulekit.bots.runtime.learning.values import (
    changed_value,
    exponential,
    perceive,
    restore_base,
)
from rulekit.bots.runtime.links import SAMPLE, Candidate, search
from rulekit.bots.runtime.picks import is_banned, is_restricted
from rulekit.bots.runtime.playouts import copy_state, save_state
from rulekit.core.prelude import Ints, copy, floats, sqrt
from rulekit.lower.runtime.dice import blend
from rulekit.lower.runtime.links import (
    ARITY,
    CHOSEN,
    HAS_SECRETS,
    OPTION_SIZE,
    OPTIONS,
    WORLD_SIZE,
    game,
    work,
)
from rulekit.lower.runtime.loop import list_options, take_chosen
from rulekit.lower.runtime.options import option_at
from rulekit.lower.runtime.selections import has_just_begun, is_part_way

OPENING_TEMPERATURE = 0.06
STALLED = 4  # usual lengths, after which a game has gone on too long
STALL_TEMPERATURE = 0.05  # for each usual length beyond that
NESTED_TRIALS = 2000  # in one pass
DELAY = 0.002  # what a move loses by only putting a choice off
MOST_PASSES = 24
EXTRA_TRIALS = 48  # beyond twice the options
TOLERANCE = 0.005  # a gap that is known this well is known well enough
DOUBT = 2.0  # standard errors
TRIAL_EFFORT = 120 + (WORLD_SIZE >> 3)


def take_on_trial(option: Ints) -> None:
    copy(CHOSEN, option, OPTION_SIZE)
    work.peeking = True
    take_chosen()
    work.peeking = False
    search.effort += TRIAL_EFFORT + 12 * work.steps


def only_points(option: Ints, decider: int, dice: int) -> bool:
    """Whether it only picked something out, for the seat's next decision to act on."""
    goes_on = game.decision != 0 and decider == mind.seat and game.dice == dice
    return goes_on and not mind.has_moved and (ARITY[option[0]] > 0 or has_just_begun())


def value_after(option: Ints, depth: int) -> float:
    """Takes an option and values the result. Afterwards `restore_base` takes it back."""
    dice = game.dice
    take_on_trial(option)
    while is_part_way():  # a pick shows its worth once all are made, and `done` is listed last
        take_on_trial(option_at(list_options() - 1))
    value = changed_value(option)
    if depth == MOST_NESTS or not only_points(option, game.decider, dice):
        return value
    count = list_options()
    if count > min(mind.nested_trials, MOST_NESTED_OPTIONS):
        return value
    mind.nested_trials -= count
    nest = NESTS + depth * NEST_SIZE
    options = nest + (NEST_SIZE - MOST_NESTED_OPTIONS * OPTION_SIZE)
    kept = 0
    for index in range(count):
        if not (is_restricted() and is_banned(index)):
            copy(options + kept * OPTION_SIZE, option_at(index), OPTION_SIZE)
            kept += 1
    save_state(nest)
    for index in range(kept):
        if index:
            copy_state(nest)
        later = value_after(options + index * OPTION_SIZE, depth + 1) - DELAY
        value = max(value, later) if index else later
    return value


def keep_options(count: int) -> None:
    """Copies the listed options to TRIED, where trials leave them alone."""
    option_at(0)
    copy(TRIED, OPTIONS, count * OPTION_SIZE)
    mind.nested_trials = NESTED_TRIALS


def try_kept(index: int, dice: int) -> float:
    """The value of a kept option with these dice. The state stays as it was."""
    game.dice = dice
    value = value_after(TRIED + index * OPTION_SIZE, 0)
    search.is_chancy |= game.dice != dice
    search.has_won = has_won(mind.seat) and game.decisions == search.decisions + 1
    restore_base()
    return value


def spread(decision: int) -> float:
    return mind.weights[SPREADS + decision]


def usual_length() -> float:
    """Of a game, in decisions. Good play may last far longer than random play does."""
    return mind.weights[SPREADS]


def begin_weighing() -> None:
    mind.weights = floats(MODELS[search.seat])
    search.left = 2 * search.alive + EXTRA_TRIALS


def weigh_pass() -> None:
    """Tries every candidate that is still in the running on one more sample."""
    keep_options(begin_pass())
    mind.base = SAMPLE
    if search.passes_made == 0:
        perceive(search.seat)
    dice = even_dice(search.seed, search.passes_made)
    search.is_chancy = HAS_SECRETS
    for place in range(search.alive):
        one = candidate(place)
        if one.sampled >= 0:
            one.last = try_kept(one.sampled, dice)
            one.is_sure = search.has_won
            one.gains = mind.has_gained
            one.worth += (one.last - one.worth) / (one.trials + 1)
            one.trials += 1
    search.left -= search.alive
    search.passes_made += 1


def audit_samples() -> None:
    """After two passes: records how far they disagree on the gaps between the candidates."""
    total = squares = 0.0
    for place in range(search.alive):
        shift = 2 * (candidate(place).last - candidate(place).worth)
        total += shift
        squares += shift * shift
    variance = (squares - total * total / search.alive) / (search.alive - 1)
    DISAGREEMENTS[2 * search.decision] += int(min(variance, 100.0) * FIXED_ONE * FIXED_ONE)
    DISAGREEMENTS[2 * search.decision + 1] += 1


def best_worth() -> float:
    best = -1e30
    for place in range(search.alive):
        if candidate(place).trials:
            best = max(best, candidate(place).worth)
    return best


def keep_close(gap: float) -> None:
    """Leaves in the running the candidates within a gap of the best, and any not yet tried."""
    least = best_worth() - gap
    kept = 0
    for place in range(search.alive):
        if candidate(place).worth >= least or candidate(place).trials == 0:
            swap_candidates(kept, place)
            kept += 1
    search.alive = kept


def find_sure_win() -> bool:
    """Brings one to the front, if any candidate wins at once whatever the sample."""
    best = -1
    for place in range(search.alive):
        one = candidate(place)
        one.is_sure = one.is_sure and is_sure_win(one)
        if one.is_sure and (best < 0 or one.lot > candidate(best).lot):
            best = place
    if best >= 0:
        swap_candidates(0, best)
    return best >= 0


def is_weighed() -> bool:
    """Makes one pass, and says whether the best candidate is known well enough."""
    weigh_pass()
    if search.passes_made == 1 and find_sure_win():
        search.alive = 1
        return True
    if mind.is_audited and search.passes_made == 2:
        audit_samples()
    if mind.is_audited and search.passes_made == 1:
        return False
    error = spread(search.decision) / sqrt(search.passes_made)
    if (
        not search.is_chancy
        or error < TOLERANCE + TEMPERATURES[search.seat]
        or search.passes_made == MOST_PASSES
    ):
        return True
    keep_close(DOUBT * error + practice.taste / 2)
    return search.alive == 1 or search.left < search.alive


def taste_for(one: Candidate) -> float:
    """In practice a seat likes each kind of move a little more or less than it should, all game.

    So it tries whole ways of playing, and not only single moves. Where seats collect pieces, that
    sways only what they gain: a card that is played badly would seem not worth having.
    """
    if not practice.tastes or (HOLDERS and not one.gains):
        return 0.0
    bits = blend(blend(practice.tastes, search.seat), one.kind)
    return practice.taste * ((bits >> 40) - (bits & (1 << 24) - 1)) / (1 << 24)


def softened(one: Candidate, best: float, scale: float, temperature: float) -> float:
    """Its odds against the best, times odds that its lot gives."""
    luck = ((one.lot >> 29) + 0.5) / (1 << 24)
    return (
        exponential((one.worth + scale * taste_for(one) - best) / temperature) * luck / (1 - luck)
    )


def pick_softly() -> None:
    """Brings to the front the best candidate, or by chance one that is nearly as good.

    In a game that has gone on far too long, nearly is less near, so that no loop lasts for ever.
    """
    best = best_worth()
    scale = 1.0 if HAS_STAKES else max(4 * best * (1 - best), 1e-6)
    is_opening = search.decisions < OPENINGS[search.seat]
    temperature = scale * (OPENING_TEMPERATURE if is_opening else TEMPERATURES[search.seat])
    temperature += STALL_TEMPERATURE * max(search.decisions / usual_length() - STALLED, 0.0)
    picked = 0
    most = -1.0
    for place in range(search.alive):
        one = candidate(place)
        odds = softened(one, best, scale, temperature) if one.trials else one.lot * 1e-300
        if odds > most:
            picked = place
            most = odds
    swap_candidates(0, picked)
    search.alive = 1
