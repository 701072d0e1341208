"""Saved games: the rules, the parameters, the seed and the moves, and never the state itself."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from rulekit.check.corrections import SAVE_FORMAT
from rulekit.engines import Engine
from rulekit.game.game import Game, Recipe
from rulekit.game.moves import IllegalMove, quoted
from rulekit.game.state import State
from rulekit.source import Place, refuse, write_atomically
from rulekit.source.limits import MAX_SAVE_BYTES

_MOST_PAUSES = 10**9  # far more than any display passes between two moves
_SHAPE: dict[str, type] = {
    "rules": dict,
    "set": list,
    "seats": int,
    "seed": int,
    "moves": list,
    "players": list,
}


@frozen
class Saved:
    name: str  # of the file, for messages
    recipe: Recipe
    seed: int
    moves: tuple[str, ...]
    players: tuple[str, ...] = ()  # who sat where: `human`, `mcts` ...
    pauses: int | None = None  # how many a display had passed since the last move
    early: tuple[tuple[int, str], ...] = ()  # each seat and move chosen ahead of a phase's order

    @classmethod
    def of(cls, state: State, players: Sequence[str] = ()) -> Saved:
        if state.seed is None:
            raise ValueError("a sample has no seed, so it cannot be saved")
        return cls("saved game", state.game.recipe, state.seed, state.history, tuple(players))

    def text(self) -> str:
        data = {
            "rulekit_save": self.recipe.save_format,
            "seed": self.seed,
            "seats": self.recipe.players,
            "players": self.players,
            "set": self.recipe.overrides,
            "moves": self.moves,
            **({} if self.pauses is None else {"pauses": self.pauses}),
            **({"early": self.early} if self.early else {}),
            "rules": json.loads(self.recipe.bundle),
        }
        # A line for each item. `indent` would be ten times as slow, after each move of a long game.
        return json.dumps(data, separators=(",\n ", ": ")) + "\n"

    def states(self, game: Game | None = None, *, check: bool = False) -> Iterator[State]:
        """The position at the start and after each move, under the saved rules or `game`'s."""
        state = (game or self.recipe.build()).new_state(self.seed, check=check)
        yield state
        for number, move in enumerate(self.moves, 1):
            try:
                state = state.after(move)
            except IllegalMove as reason:
                message = f"Move {number}, {quoted(move)}, cannot be made: {reason}"
                refuse(self.name, "damaged-save", message)
            yield state


def write_save(path: str | Path, saved: Saved) -> None:
    write_atomically(Path(path), saved.text().encode())


def read_save(path: str | Path, engine: Engine = "native") -> Saved:
    """Raises InputError."""
    name = str(path)
    try:
        if not Path(path).is_file():
            refuse(name, "missing-file", "There is no such saved game.", "Check the path.")
        with open(path, "rb") as file:
            return parse_save(file.read(MAX_SAVE_BYTES + 1), name, engine)
    except OSError as error:
        refuse(name, "unreadable-file", f"This file cannot be read: {error.strerror}.")


def parse_save(content: bytes, name: str, engine: Engine = "native") -> Saved:
    """Raises InputError."""
    fix = "Use a file that `rulekit play` saved."
    if len(content) > MAX_SAVE_BYTES:
        refuse(name, "too-large", f"A saved game is at most {MAX_SAVE_BYTES >> 20} MB.", fix)
    data: Any = None
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        at = Place(name, error.lineno, error.colno)
        refuse(at, "damaged-save", "This is not a whole saved game.", fix)
    except (ValueError, RecursionError):
        pass
    version = data.get("rulekit_save") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        refuse(name, "damaged-save", "This is not a saved game.", fix)
    if version > SAVE_FORMAT:
        message = (
            f"This game was saved in format {version}, and this rulekit reads up to {SAVE_FORMAT}."
        )
        refuse(name, "newer-format", message, "Update rulekit to open it.")
    for key, kind in _SHAPE.items():
        value = data.get(key)
        if type(value) is not kind or (
            isinstance(value, list) and not all(isinstance(one, str) for one in value)
        ):
            refuse(name, "damaged-save", f"This saved game's `{key}` is missing or damaged.", fix)
    pauses = data.get("pauses")
    if pauses is not None and not (type(pauses) is int and 0 <= pauses <= _MOST_PAUSES):
        refuse(name, "damaged-save", "This saved game's `pauses` is damaged.", fix)
    early = data.get("early", [])
    if not (isinstance(early, list) and all(_is_early_move(one, data["seats"]) for one in early)):
        refuse(name, "damaged-save", "This saved game's `early` is damaged.", fix)
    recipe = Recipe(json.dumps(data["rules"]), tuple(data["set"]), data["seats"], engine, version)
    moves, players = tuple(data["moves"]), tuple(data["players"])
    return Saved(name, recipe, data["seed"], moves, players, pauses, tuple(map(tuple, early)))


def _is_early_move(pair: object, seats: int) -> bool:
    return isinstance(pair, list) and list(map(type, pair)) == [int, str] and 0 <= pair[0] < seats
