"""Plays random games with the invariants on, and plays lists of moves again."""

from rulekit.lower.runtime.dice import blend, scale
from rulekit.lower.runtime.links import ENDED, PLAYERS, WORLD_SIZE, game, work
from rulekit.lower.runtime.loop import choose, measure, new_game, standing_of
from rulekit.lower.runtime.options import option_code
from rulekit.validate.runtime.links import LONGEST, MADE, MEASURES, PICKED, WANTED, trial

SEEDS = 1_000_000  # short enough to type
STANDING_EVERY = 4  # decisions


def count_effort() -> None:
    trial.spent += 4 * (work.steps + work.inspected) + work.options + work.noted // 4
    trial.spent += 12 + WORLD_SIZE // 8
    work.inspected = 0


def read_scores(with_standing: bool) -> None:
    """What only bots and reports read can fail too."""
    count_effort()
    if game.outcome == ENDED:
        for index in range(MEASURES):
            measure(index)
    elif with_standing and game.decision:
        for player in range(1, PLAYERS + 1):
            standing_of(player)
            trial.spent += 4 * work.steps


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
