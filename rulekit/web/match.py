"""One game so far: every position that it has been in, and which of them a seat can tell apart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from attrs import Factory, evolve, frozen

from rulekit.core.nodes import Call, Function
from rulekit.core.walking import nodes_in
from rulekit.game import Game, IllegalMove, State
from rulekit.source import RuleError

_CHANCE = ("random_below", "roll_die", "shuffle_zone")


@frozen(eq=False)
class Moment:
    state: State
    mover: int | None = None  # on the first moment after a move: who made it
    is_pause: bool = False  # the rules go on from here when somebody says so
    _told: dict[int | None, int] = Factory(dict)

    def told(self, seat: int | None) -> int:
        """How many events this seat has seen."""
        if seat not in self._told:
            self._told[seat] = len(self.state.log(seat))
        return self._told[seat]


@frozen
class Snag:
    """A move of an earlier game that new rules do not allow."""

    earlier: Match
    seat: int | None
    move: str
    reason: str


class Match:
    """It holds nothing past a pause, so the future cannot be sent by mistake."""

    def __init__(self, game: Game, seed: int) -> None:
        self.game, self.seed = game, seed
        self.moments: list[Moment] = []
        self._pauses = any(note.kind in ("wait", "mark") for note in game.compiled.notes)
        self._enter(game.new_state(seed), None)

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    @property
    def decider(self) -> int | None:
        return None if self.now.is_pause else self.state.current_player

    @property
    def is_over(self) -> bool:
        return self.state.is_over and not self.now.is_pause

    @property
    def pauses_passed(self) -> int:
        """Since the last move."""
        return len(self.moments) - 1 - self._entered

    @property
    def hides_things(self) -> bool:
        return bool(self.game.rules.pools) or self.game.rules.has_phases

    @cached_property
    def has_secrets(self) -> bool:
        """The seed foretells every roll, so chance is a secret too."""
        return self.hides_things or _uses_chance(self.game.compiled.functions.values())

    def play(self, move: str) -> None:
        """Raises IllegalMove or RuleError, and then changes nothing."""
        state = self.state.clone()
        state.apply(move)
        self.go_on(None)
        self._enter(state, self.state.current_player)

    def go_on(self, pauses: int | None = 1) -> None:
        """Passes that many pauses, or all of them."""
        while self.now.is_pause and (pauses is None or pauses > 0):
            self.moments.append(next(self._coming))
            pauses = pauses and pauses - 1

    def last_move_of(self, seats: list[int]) -> int | None:
        """The moment at which one of them last chose."""
        moved = (index for index, one in enumerate(self.moments) if one.mover in seats)
        return max((index - 1 for index in moved), default=None)

    def rewind(self, index: int) -> None:
        """The dice are part of a state, so they are taken back too."""
        del self.moments[index + 1 :]
        self.state, self._entered = self.now.state, index

    def frames(self, seat: int | None) -> list[Moment]:
        """The moments, without the choices that others made in secret."""
        frames: list[Moment] = []
        for moment in self.moments:
            may_be_secret = self.game.rules.has_phases and moment.mover not in (None, seat)
            if may_be_secret and moment.told(seat) == frames[-1].told(seat):
                frames.pop()
            frames.append(moment)
        return frames

    def under(self, game: Game) -> tuple[Match, Snag | None]:
        """The same game under other rules, as far as they allow. Raises RuleError."""
        match = Match(game, self.seed)
        for move in self.state.history:
            try:
                match.play(move)
            except (IllegalMove, RuleError) as error:
                match.go_on(None)
                reason = error.diagnostics[0].message if isinstance(error, RuleError) else error
                return match, Snag(self, match.decider, move, str(reason))
        match.go_on(self.pauses_passed if self.now.is_pause else None)
        return match, None

    def _enter(self, state: State, mover: int | None) -> None:
        self.state = state  # at the next decision, which may lie past a pause
        self._coming = self._unfold(state)
        self._entered = len(self.moments)
        self.moments.append(evolve(next(self._coming), mover=mover))

    def _unfold(self, state: State) -> Iterator[Moment]:
        for paused in state.pauses() if self._pauses else ():
            if _is_worth_a_look(paused, state):
                yield Moment(paused, is_pause=True)
        yield Moment(state)


def _is_worth_a_look(paused: State, later: State) -> bool:
    """A `wait` always is, and marked cells are if the rules go on to change them."""
    cells: list[str] = []
    for event in reversed(paused.log(None)):
        if event["kind"] != "mark":
            break
        cells += event["cells"]
    if not cells:
        return True
    then, now = (one.view(None)["board"]["cells"] for one in (paused, later))
    return any(then[cell]["piece"] != now[cell]["piece"] for cell in cells)


def _uses_chance(functions: Iterable[Function]) -> bool:
    nodes = nodes_in(statement for function in functions for statement in function.body)
    return any(isinstance(node, Call) and node.function in _CHANCE for node in nodes)
