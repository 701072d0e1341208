"""The positions that people are shown: each decision, and each pause on the way to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from attrs import frozen

from rulekit.game import IllegalMove, State
from rulekit.game.log import news


@frozen(eq=False)
class Moment:
    state: State
    mover: int | None = None  # on the first moment after a move: who made it
    passed: int = 0  # pauses, since that move
    is_pause: bool = False  # the rules go on from here when somebody says so


def unfold(state: State, mover: int | None) -> Iterator[Moment]:
    """The moments from a move to the decision after it, each made only when it is asked for."""
    may_pause = any(event["kind"] in ("wait", "mark") for event in news(state, None))
    pairs = pairwise(chain(state.pauses() if may_pause else (), [state]))
    stops = chain((one for one, later in pairs if _is_worth_a_look(one, later)), [state])
    for passed, one in enumerate(stops):
        yield Moment(one, None if passed else mover, passed, one is not state)


def ahead_of_turn(state: State, seat: int, moves: Sequence[str]) -> list[Moment]:
    """A seat's own part of a simultaneous phase before the rules reach it: its start, and then
    the moment after each of these moves. Raises RuleError if one of them does.

    The dice go round in seat order, so this stops short of anything that uses them.
    """
    moments: list[Moment] = []
    part, mover = state.part_of(seat), state.current_player
    for move in [*moves, None]:
        if part is None or part.register("dice") != state.register("dice") or has(part, "reveal"):
            break
        moments.append(Moment(part, mover))
        try:
            part = part.after(move) if move and part.current_player == seat else None
        except IllegalMove:
            break
        mover = seat
    return moments


def has(state: State, kind: str) -> bool:
    """Whether everyone has just been told of such an event."""
    return any(event["kind"] == kind for event in news(state, None))


def _is_worth_a_look(paused: State, later: State) -> bool:
    """A `wait` always is, and marked cells are if the rules go on to change them."""
    cells: list[str] = []
    for event in reversed(news(paused, None)):
        if event["kind"] != "mark":
            break
        cells += event["cells"]
    if not cells:
        return True
    boards = (one.view(None)["board"] for one in (paused, later))
    then, now = (board["cells"] | board.get("links", {}) for board in boards)
    return any(then[cell]["piece"] != now[cell]["piece"] for cell in cells)
