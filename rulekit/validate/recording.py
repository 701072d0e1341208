"""Writes a game that was played as a test."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from rulekit.game import Game, State

_PLAIN = re.compile(r"\w[\w .'-]*(?<! )")
_WIDTH = 100


def as_test(state: State, title: str) -> str:
    """The game so far, indented to be pasted under `tests:`."""
    if state.seed is None:
        raise ValueError("a sample has no seed, so it cannot be a test")
    names = state.game.players
    lines = [moves_as_test(state.game, state.seed, state.history, title)]
    if state.ending:
        winners = ", ".join(names[seat] for seat in state.winners) or "nobody"
        lines += [f"    ending: {_scalar(state.ending)}\n", f"    winners: [{winners}]\n"]
    else:
        seat = state.current_player
        lines.append(f"    decider: {'nobody' if seat is None else names[seat]}\n")
    return "".join(lines)


def moves_as_test(game: Game, seed: int, moves: Sequence[str], title: str) -> str:
    """A test that only makes these moves: it passes if nothing goes wrong on the way."""
    lines = [f"{_scalar(' '.join(title.split()) or 'A recorded game')}:"]
    changes = dict(override.split("=", 1) for override in game.source.overrides)
    if changes:
        lines.append("  set:")
        lines += [
            f"    {_scalar(name.strip())}: {_scalar(value.strip())}"
            for name, value in changes.items()
        ]
    lines.append(f"  seed: {seed}")
    if len(game.rules.seat_counts) > 1:
        lines.append(f"  players: {len(game.players)}")
    texts = [_scalar(move) for move in moves]
    if len(in_one := f"  moves: [{', '.join(texts)}]") > _WIDTH - 2:
        lines += ["  moves:", *(f"    - {text}" for text in texts)]
    elif texts:
        lines.append(in_one)
    return "".join(f"  {line}\n" for line in lines)


def _scalar(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=False)
