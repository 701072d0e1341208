"""In the Python subset: values an option by what it changes, and again by the whole position."""

from rulekit.bots.runtime.learning.links import MODELS, MOST_NESTS, TRIED, mind
from rulekit.bots.runtime.learning.lookahead import keep_options, value_after
from rulekit.bots.runtime.learning.values import perceive, restore_base, whole_value
from rulekit.bots.runtime.links import SAMPLE
from rulekit.bots.runtime.playouts import save_state
from rulekit.core.prelude import floats
from rulekit.lower.runtime.links import OPTION_SIZE, game
from rulekit.lower.runtime.loop import list_options


def try_and_restore(index: int) -> int:
    """The value in billionths."""
    keep_options(list_options())
    save_state(SAMPLE)
    mind.weights = floats(MODELS[1])
    mind.base = SAMPLE
    perceive(game.decider)
    value = value_after(TRIED + index * OPTION_SIZE, MOST_NESTS)
    restore_base()
    return int(value * 1e9)


def read_whole(index: int) -> int:
    """After `try_and_restore`. Gives -1 if the game is over."""
    decisions = game.decisions
    begun = game.phase_decisions if game.phase else decisions
    value_after(TRIED + index * OPTION_SIZE, MOST_NESTS)
    # A trial takes how far the game has come from the position before it.
    game.decisions = game.phase_decisions = begun
    return -1 if game.outcome else int(whole_value(mind.seat, TRIED + index * OPTION_SIZE) * 1e9)
