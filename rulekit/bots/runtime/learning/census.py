"""Plays random games a few decisions at a time, for Python to look at on the way."""

from rulekit.bots.runtime.batches import decider_bits
from rulekit.bots.runtime.links import run
from rulekit.bots.runtime.picks import index_from
from rulekit.lower.runtime.links import work
from rulekit.lower.runtime.loop import choose, list_options


def wander(decisions: int) -> int:
    """Makes at most this many decisions, and gives the number of options at the next."""
    list_options()
    for _ in range(decisions):
        if work.options:
            run.listings += work.options > 1
            choose(index_from(decider_bits(), work.options))
    return work.options
