"""Plays random games with the invariants on, and plays lists of moves again."""

from rulekit.core.prelude import copy
from rulekit.lower.runtime.dice import blend, scale
from rulekit.lower.runtime.links import (
    ENDED,
    HAS_CIRCLES,
    PLAYERS,
    RETURNS,
    WORLD,
    WORLD_SIZE,
    derive_stats,
    game,
    work,
)
from rulekit.lower.runtime.lists import same_words
from rulekit.lower.runtime.loop import choose, measure, new_game, standing_of, start_counting
from rulekit.lower.runtime.options import option_at, option_code
from rulekit.validate.runtime.links import (
    LONGEST,
    MADE,
    MEASURES,
    PICKED,
    START,
    WANTED,
    WAS_LEGAL,
    trial,
)

SEEDS = 1_000_000  # short enough to type
STANDING_EVERY = 4  # decisions


def count_effort() -> None:
    trial.spent += 4 * (work.steps + work.inspected) + work.options + work.noted // 4
    trial.spent += 12 + WORLD_SIZE // 8
    work.inspected = 0


def read_scores(with_standing: bool) -> None:
    """What only bots, reports and displays read can fail too."""
    count_effort()
    if game.outcome == ENDED:
        for index in range(MEASURES):
            measure(index)
    elif with_standing and game.decision:
        for player in range(1, PLAYERS + 1):
            standing_of(player)
            trial.spent += 4 * work.steps
        if HAS_CIRCLES:  # the table shows every stat, whether or not a rule reads it
            start_counting()
            derive_stats()
            trial.spent += 4 * work.steps


def watch_for_effects() -> None:
    """Once before a game's first move, and after each."""
    if trial.has_effects:
        return
    if trial.made == 0:
        copy(START, WORLD, WORLD_SIZE)
    trial.has_effects = not same_words(START, WORLD, WORLD_SIZE)
    if game.outcome == ENDED:
        result = blend(game.ending, game.winners) | 1
        for player in range(1, PLAYERS + 1):
            result = blend(result, RETURNS[player]) | 1
        trial.has_effects |= trial.result != 0 and trial.result != result
        trial.result = result


def begin_trial(seed: int) -> None:
    work.invariants_on = True
    trial.seed = seed
    trial.made = 0
    trial.left = new_game(seed)
    read_scores(True)


def take_option(index: int, with_standing: bool) -> None:
    MADE[trial.made] = option_code(index)
    PICKED[trial.made] = index
    trial.made += 1
    trial.left = choose(index)
    read_scores(with_standing)


def play_trials(seed: int, games: int, effort: int) -> None:
    """Goes on from where the last call stopped, until either total is reached."""
    while trial.spent < effort and (trial.left or trial.begun < games):
        stream = blend(seed, trial.begun)
        if trial.left:
            take_option(
                scale(blend(stream, trial.made), trial.left), trial.made % STANDING_EVERY == 0
            )
        else:
            trial.begun += 1
            begin_trial(scale(stream, SEEDS))
        watch_for_effects()
        for index in range(trial.left):
            WAS_LEGAL[option_at(index)[0]] = 1
        if game.outcome == ENDED:
            trial.ended += 1
        elif trial.left == 0 or trial.made == LONGEST:
            trial.unfinished += 1
            trial.left = 0


def drop_trial() -> None:
    """After a failure."""
    count_effort()
    trial.left = 0


def replay_trial(seed: int, count: int) -> None:
    """Makes the wanted moves in order, passing over any that is not on offer."""
    begin_trial(seed)
    for position in range(count):
        trial.spent += trial.left
        for index in range(trial.left):
            if option_code(index) == WANTED[position]:
                take_option(index, True)
                break
