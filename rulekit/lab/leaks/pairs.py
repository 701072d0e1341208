"""Makes pairs of worlds that differ in a roll, a choice or a deal, and plays both on alike."""

from __future__ import annotations

import random
import zlib
from array import array
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from attrs import define

from rulekit.game import Game, State
from rulekit.game.events import Event, Stretch, decode
from rulekit.game.narration import Narrator
from rulekit.game.words import Json
from rulekit.source import RuleError

_MOVES = 3_000  # in all, of which a game takes a quarter at most
_GAMES = 60
_SPLITS = 10  # in each game
_AHEAD = 24  # moves, to reach the seat's next decision


@define(slots=False)
class World:
    """What came of one side of a split, up to a seat's next decision."""

    state: State
    seat: int
    stretches: list[Stretch]

    @cached_property
    def heard(self) -> list[tuple[Event, Json]]:
        """What the seat has been told since the split."""
        game, viewer = self.state.game, self.seat + 1
        narrator = Narrator(game.wording, viewer)
        heard: list[tuple[Event, Json]] = []
        held: list[tuple[Event, Json]] = []
        for event in (one for part in self.stretches for one in decode(game.compiled, part.words)):
            if told := narrator.tell(event):
                (heard if event.phase in (0, viewer) else held).append((event, told))
            if event.note.kind == "reveal":
                heard, held = heard + held, []
        return heard


class Splitter:
    """The same pairs on any computer."""

    def __init__(self, game: Game, seed: int) -> None:
        self._game, self._random, self.moves = game, random.Random(seed), 0

    def pairs(self) -> Iterator[tuple[World, World]]:
        for _ in range(_GAMES):
            if self.moves > _MOVES:
                return
            with suppress(RuleError):  # other checks tell of those
                states = self._random_game()
                yield self._played_on(states[0], self._new_state(), self._seat(), None)
                splits = self._random.sample(states[:-1], min(len(states) - 1, _SPLITS))
                for state in splits:
                    yield from self._split(state)

    def move_on(self, state: State, salt: int) -> State:
        """By a move that the same options always give, and that most of the same mostly do."""
        self.moves += 1
        luck = f"{salt} "
        return state.after(min(state.legal_moves(), key=lambda move: _lot(luck + move.text)))

    def _seat(self) -> int:
        return self._random.randrange(len(self._game.players))

    def _new_state(self) -> State:
        return self._game.new_state(self._random.getrandbits(31))

    def _random_game(self) -> list[State]:
        states = [self._new_state()]
        while not states[-1].is_over and len(states) < _MOVES // 4:
            states.append(self.move_on(states[-1], self._random.getrandbits(31)))
        return states

    def _split(self, state: State) -> Iterator[tuple[World, World]]:
        seat, salt = self._seat(), self._random.getrandbits(31)
        real, dice = self.move_on(state, salt), state.register("dice")
        twins = []
        if real.register("dice") != dice:
            twins.append(self.move_on(_with_dice(state, self._random.getrandbits(62)), salt))
        if seat != state.current_player:
            twins.append(self.move_on(state, salt + 1))
        if self._game.rules.has_secrets and not state.is_together:
            dealt = state.sample(seat, salt)
            # The decisions that a seat was not told of are no part of its sample.
            if dealt.current_player == state.current_player:
                twins.append(self.move_on(_with_dice(dealt, dice), salt))
        for twin in twins:
            yield self._played_on(real, twin, seat, state)

    def _played_on(
        self, one: State, other: State, seat: int, split: State | None
    ) -> tuple[World, World]:
        salt = self._random.getrandbits(31)
        phase = split.register("phase_decisions") if split and split.is_together else None

        def play(state: State) -> World:
            stretches, own = [state.latest], 0
            while not state.is_over and len(stretches) <= _AHEAD:
                is_same_phase = state.is_together and state.register("phase_decisions") == phase
                if state.current_player == seat and not is_same_phase:
                    break
                # Not by the count of all moves, which secret ones may make differ.
                own += state.known_seats(seat)[0] is not None
                state = self.move_on(state, salt + own)
                stretches.append(state.latest)
            return World(state, seat, stretches)

        return play(one), play(other)


def _lot(text: str) -> int:
    return zlib.crc32(text.encode()) * 0x9E3779B1 % 0xFFFFFFFB


def _with_dice(state: State, dice: int) -> State:
    twin = state.clone()
    twin.words = array("q", state.words)
    twin.words[state.game.registers["dice"]] = dice
    return twin
