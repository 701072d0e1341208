"""A game behind PettingZoo's turn-by-turn (AEC) interface."""

from __future__ import annotations

import operator
import random
from collections.abc import Mapping
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from rulekit.check.analysis.possible import Possible
from rulekit.game import Game, IllegalMove, Move, State, load
from rulekit.game.game import Recipe
from rulekit.pettingzoo.numbering import move_texts
from rulekit.pettingzoo.observations import Observer
from rulekit.source import limits

_RENDER_MODES = ("ansi", "human")
_USUAL_NUMBERS = range(-100, 101)
_LARGEST = float(limits.MAX_PIECES * 2**31)  # a stat, summed over a zone


def env(
    file: str | Path,
    params: Mapping[str, object] | None = None,
    players: int | None = None,
    render_mode: str | None = None,
    *,
    numbers: range = _USUAL_NUMBERS,
) -> GameEnv:
    """A rule file, or a shipped game by its name, as an environment.

    `numbers` bounds a number in a move, at an end where the rules do not.
    """
    return GameEnv(load(file, params, players=players), render_mode, numbers)


class GameEnv(AECEnv):  # type: ignore[misc]
    """Seat N is the agent `player_N`. Action N is the move whose text is `moves[N]`."""

    def __init__(
        self, game: Game, render_mode: str | None = None, numbers: range = _USUAL_NUMBERS
    ) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        if not isinstance(numbers, range) or not numbers or numbers.step != 1:
            raise ValueError(f"numbers must be a range such as range(0, 500), not {numbers!r}")
        if not game.compiled.decisions:
            raise ValueError(f"{game.name} has no decisions, so an agent has nothing to do in it.")
        self.game, self.render_mode, self._numbers = game, render_mode, numbers
        self.metadata = {
            "name": game.name,
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        possible = Possible(game.rules)
        self.moves = move_texts(game, possible, numbers)
        self.actions = {text: action for action, text in enumerate(self.moves)}
        self._observer = Observer(game, possible)
        self.observation_parts, self._size = dict(self._observer.parts), self._observer.size
        if game.compiled.links["HAS_SELECTIONS"]:
            self._size += len(self.moves)
            self.observation_parts["picked"] = slice(self._observer.size, self._size)
        self._seats = {f"player_{seat}": seat for seat in range(len(game.players))}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self._seats}
        self.observation_spaces = {agent: self._new_space() for agent in self._seats}
        self._seeds = random.Random()
        self._state: State | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, as for another process, is a new environment that is yet to be reset."""
        return _rebuilt, (self.game.recipe, self.render_mode, self._numbers)

    @property
    def game_state(self) -> State:
        """The game being played, with all its secrets."""
        if self._state is None:
            raise RuntimeError("Call reset() first.")
        return self._state

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed gives the game of `new_state(seed)`, and fixes those of later resets too."""
        if seed is None:
            seed = self._seeds.getrandbits(63)
        else:
            self._seeds.seed(seed := operator.index(seed))
        self._state = self.game.new_state(seed)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def step(self, action: SupportsIndex | None) -> None:
        """An action that is not in the mask raises IllegalMove, and changes nothing."""
        state = self.game_state
        if state.is_over:
            if not self.agents:
                raise RuntimeError("The game is over. Call reset() for another.")
            self._was_dead_step(action)
            return
        if action is None or not 0 <= (number := operator.index(action)) < len(self.moves):
            raise IllegalMove(f"An action is from 0 to {len(self.moves) - 1}, not {action}.")
        state.apply(self.moves[number])
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        state, seat = self.game_state, self._seats[agent]
        mask = np.zeros(len(self.moves), np.int8)
        if seat == state.current_player:
            mask[[self._action_of(move) for move in state.legal_moves()]] = 1
        row = self._observer.observe(state, seat)
        if "picked" in self.observation_parts:
            selection = state.selection() if seat == state.current_player else None
            picks = [self._action_of(move) for move in selection.picked] if selection else []
            counts = np.bincount(np.array(picks, np.int64), minlength=len(self.moves))
            row = np.concatenate([row, counts], dtype=np.float32)
        return {"observation": row, "action_mask": mask}

    def render(self) -> str | None:
        """The table as the selected agent sees it: returned for `ansi`, printed for `human`."""
        if self.render_mode is None:
            return None
        from rulekit.present.scene import scene
        from rulekit.present.text.console import console
        from rulekit.present.text.styles import Styles
        from rulekit.present.text.table import show_table

        out, seen = console(), scene(self.game_state, self._seats[self.agent_selection])
        with out.capture() as captured:
            show_table(Styles(self.game, out), seen)
        if self.render_mode == "ansi":
            return captured.get()
        print(captured.get(), end="")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _new_space(self) -> spaces.Dict:
        row = spaces.Box(-_LARGEST, _LARGEST, (self._size,), np.float32)
        mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
        return spaces.Dict({"observation": row, "action_mask": mask})

    def _action_of(self, move: Move) -> int:
        try:
            return self.actions[move.plain]
        except KeyError:
            raise ValueError(
                f"`{move}` has no action number. Where the rules do not bound a number, it is "
                f"taken to be from {self._numbers[0]} to {self._numbers[-1]}. Give the stat that "
                "it comes from a `range`, or pass a wider `numbers=range(...)` to env()."
            ) from None

    def _go_on(self) -> None:
        state = self.game_state
        if (seat := state.current_player) is not None:
            self.agent_selection = self.possible_agents[seat]
        else:
            done = self.truncations if state.is_unfinished else self.terminations
            done.update(dict.fromkeys(self.agents, True))
            self.rewards = dict(zip(self.agents, state.returns, strict=True))
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


def _rebuilt(recipe: Recipe, render_mode: str | None, numbers: range) -> GameEnv:
    return GameEnv(recipe.build(), render_mode, numbers)
