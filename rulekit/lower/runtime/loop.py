"""The one turn loop: run the rules until a player must decide, list the options, take one."""

from rulekit.core.prelude import WATCHED, Ints, copy, fail
from rulekit.lower.runtime.dice import random_below, scramble
from rulekit.lower.runtime.links import (
    BAD_DIE,
    BEING_READ,
    CHAIN,
    DECISION_LIMIT,
    DEPTH_LIMIT,
    FIRST_STATE,
    HAS_CIRCLES,
    HAS_PHASES,
    HAS_PREVIOUS,
    HAS_SECRETS,
    HAS_STANDING_EFFECTS,
    HAS_TESTS,
    MAX_STEPS,
    NOTE_ROLL,
    NOTE_RULE,
    OTHER_DECIDER,
    PIECE_LIMIT,
    PLAYERS,
    PREVIOUS,
    PROBLEM_KINDS,
    REACHED,
    STACK,
    STATE,
    TOO_DEEP,
    TOO_MANY_STEPS,
    UNFINISHED,
    UNTOLD,
    WORLD,
    WORLD_SIZE,
    check_invariants,
    enter_game,
    enter_given,
    game,
    resume,
    rules_expectation,
    rules_gauge,
    rules_measure,
    rules_preference,
    rules_standing,
    work,
)
from rulekit.lower.runtime.lists import holds_word
from rulekit.lower.runtime.notes import begin_note, note_word, withhold
from rulekit.lower.runtime.options import count_options, select_option
from rulekit.lower.runtime.phases import keep_position


def start_counting() -> None:
    work.steps = 0
    work.gathered = 0
    if HAS_CIRCLES:
        work.readings = 0
    if HAS_STANDING_EFFECTS:
        work.is_telling = False


def tick(site: int) -> None:
    work.steps += 1
    if work.steps > MAX_STEPS:
        fail(site, TOO_MANY_STEPS)


def count_reached(site: int) -> None:
    REACHED[site] += 1


def note_rule(site: int) -> None:
    if WATCHED:
        count_reached(site)
        begin_note(NOTE_RULE, site)
        note_word(game.depth, site)


def enter_rule(site: int) -> None:
    tick(site)
    if game.depth == DEPTH_LIMIT:
        fail(site, TOO_DEEP)
    CHAIN[game.depth] = site
    game.depth += 1


def begin_reading(holder: int, site: int) -> bool:
    """Notes that a holder's stat is being worked out. False if it already is."""
    tick(site)
    reading = site << 32 | holder
    if holds_word(BEING_READ, work.readings, reading):
        return False
    if work.readings == DEPTH_LIMIT:
        fail(site, TOO_MANY_STEPS)
    BEING_READ[work.readings] = reading
    work.readings += 1
    return True


def roll_die(sides: int, site: int) -> int:
    if sides < 1:
        fail(site, BAD_DIE + PROBLEM_KINDS * sides)
    result = random_below(sides) + 1
    if WATCHED:
        begin_note(NOTE_ROLL, site)
        withhold(game.untold)
        note_word(sides, site)
        note_word(result, site)
    return result


def next_player(player: int, out: int) -> int:
    """The next seat that is still in the game, or 0."""
    for ahead in range(PLAYERS if player else 0):
        other = (player + ahead) % PLAYERS + 1
        if not out >> other & 1:
            return other
    return 0


def remember() -> None:
    if HAS_PREVIOUS and work.invariants_on:
        copy(PREVIOUS, WORLD, WORLD_SIZE)


def inspect() -> None:
    """Checks the invariants, if asked to. Their steps do not count against the game."""
    if WATCHED and work.invariants_on and not game.phase and not game.setting_up:
        steps = work.steps
        work.steps = 0
        check_invariants()
        work.inspected += work.steps + PIECE_LIMIT  # a plain loop counts no steps
        work.steps = steps
        remember()


def open_decision(decision: int, player: int, site: int) -> bool:
    """Lists a decision's options; with none, there is no decision."""
    if HAS_PHASES and game.phase and player != game.phase:
        fail(site, OTHER_DECIDER)
    game.decision = decision
    game.decider = player
    if HAS_SECRETS:
        game.handled = 0
    if count_options() == 0:
        game.decision = 0
    return game.decision != 0


def count_untold(viewers: int) -> None:
    """Notes a decision that these are not told of."""
    for viewer in range(PLAYERS + 1):
        UNTOLD[viewer] += viewers >> viewer & 1


def advance() -> int:
    """Runs to the next decision or the end, and gives the number of options."""
    start_counting()
    while True:
        work.phase_begun = False
        resume()
        if WATCHED:
            inspect()
        if not HAS_PHASES or not work.phase_begun:
            break
        keep_position()
    if game.decision and game.decisions >= DECISION_LIMIT:
        game.outcome = UNFINISHED
        game.decision = 0
    if game.decision == 0:
        work.options = 0
    return work.options


def new_game(seed: int) -> int:
    """Starts a game. In a build with tests it stops after setup, for `arrange` and `advance`."""
    copy(STATE, FIRST_STATE, STACK - STATE)
    game.dice = work.first_dice = scramble(seed)
    work.noted = 0
    work.arranging = False
    enter_game()
    return advance()


def list_options() -> int:
    """Lists the options of a state just loaded, for `choose` and the option functions to read."""
    start_counting()
    work.options = 0
    return count_options() if game.decision else 0


def choose(index: int) -> int:
    """Takes an option, runs on, and gives the number of options at the next decision."""
    select_option(index)
    return take_chosen()


def take_chosen() -> int:
    """As `choose`, for the option that is in CHOSEN."""
    if WATCHED:
        work.noted = 0
        work.arranging = False
        remember()
    game.decision = 0
    game.decisions += 1
    return advance()


def standing_of(player: int) -> int:
    start_counting()
    return rules_standing(player)


def gauge_of(index: int, player: int) -> int:
    start_counting()
    return rules_gauge(index, player)


def preference_for(index: int, option: Ints) -> int:
    start_counting()
    return rules_preference(index, option)


def measure(index: int) -> int:
    start_counting()
    return rules_measure(index)


def expectation(index: int) -> int:
    start_counting()
    return rules_expectation(index, game.decider)


def arrange(given: int) -> int:
    """Runs a test's `given` where the rules have paused. Gives the options, or -1 if it paused."""
    if not HAS_TESTS:
        return 0
    block = game.block
    frame = game.frame
    start_counting()
    work.noted = 0
    work.arranging = True
    enter_given(given)
    resume()
    work.arranging = False
    if game.frame != frame and not game.halted:
        return -1
    game.block = block
    remember()
    return list_options()
