"""What tells two pieces of one kind apart, in a move and in an observation alike."""

from __future__ import annotations

from rulekit.check.analysis.possible import Trait
from rulekit.check.terms import Stat
from rulekit.game import Game


def trait_offsets(game: Game) -> dict[Trait, int]:
    """Where a piece's record has its owner, its level, and each stat that its label names."""
    offsets: dict[Trait, int] = {name: game.wording.fields[name] for name in ("owner", "level")}
    stats = game.compiled.layout.stats
    return offsets | {part: stats[part] for part in game.rules.label if isinstance(part, Stat)}
