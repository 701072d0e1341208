"""Any game with decisions as a PettingZoo environment. It needs the `rl` extra."""

from importlib.util import find_spec

if not all(map(find_spec, ("pettingzoo", "gymnasium", "numpy"))):
    raise ImportError(
        "rulekit.pettingzoo needs the `rl` extra. To add it, run this in rulekit's project "
        'folder: pip install ".[rl]"'
    )

from rulekit.pettingzoo.environment import GameEnv, env

__all__ = ["GameEnv", "env"]
