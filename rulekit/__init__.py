"""rulekit: a declarative rules engine for tabletop games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rulekit.bots import simulate as simulate
    from rulekit.game import Game as Game
    from rulekit.game import IllegalMove as IllegalMove
    from rulekit.game import Move as Move
    from rulekit.game import State as State
    from rulekit.game import load as load
    from rulekit.lab.comparison import compare as compare
    from rulekit.lab.comparison import compare_stream as compare_stream
    from rulekit.lab.matchups.report import matchups as matchups
    from rulekit.lab.report import balance as balance
    from rulekit.lab.searching.sweeping import sweep as sweep
    from rulekit.lab.searching.tuning import tune as tune
    from rulekit.source import RuleError as RuleError

# Each name is imported when it is first used, so that `rulekit --help` starts quickly.
_HOMES = {
    "Game": "game",
    "IllegalMove": "game",
    "Move": "game",
    "RuleError": "source",
    "State": "game",
    "balance": "lab.report",
    "compare": "lab.comparison",
    "compare_stream": "lab.comparison",
    "load": "game",
    "matchups": "lab.matchups.report",
    "simulate": "bots",
    "sweep": "lab.searching.sweeping",
    "tune": "lab.searching.tuning",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rulekit' has no attribute {name!r}")
    return getattr(import_module(f"rulekit.{_HOMES[name]}"), name)
