"""Follows a strategy of the rule file: its first preference that any option meets decides."""

from rulekit.bots.runtime.candidates import begin_pass, candidate, swap_candidates
from rulekit.bots.runtime.links import search
from rulekit.lower.runtime.links import PREFERENCES, UNWANTED
from rulekit.lower.runtime.loop import preference_for
from rulekit.lower.runtime.options import option_at


def follow_strategy(strategy: int) -> None:
    """Leaves as candidates only those that it likes best. It is asked on a sample."""
    begin_pass()
    for preference in range(PREFERENCES[strategy - 1], PREFERENCES[strategy]):
        kept = 0
        best = UNWANTED + 1
        for place in range(search.alive):
            index = candidate(place).sampled
            liking = preference_for(preference, option_at(index)) if index >= 0 else UNWANTED
            if liking >= best:
                kept = kept if liking == best else 0
                best = liking
                swap_candidates(kept, place)
                kept += 1
        if kept:
            search.alive = search.candidates = kept
            return
