"""Each seat's chances through a finished game, by the trained bot, and where it turned."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from rulekit.bots import Bot
from rulekit.bots.choices import values_of
from rulekit.game import State
from rulekit.play.moments import Moment

_LEAST_SWING, _MOST_TURNS = 0.15, 3


@frozen
class Turn:
    index: int  # of the moment after the move
    text: str


@frozen
class Chances:
    shares: list[list[float]]  # for each moment, each seat's
    turns: list[Turn]


def chances(moments: Sequence[Moment], bot: Bot) -> Chances:
    """The bot values a position for the seat that decides, from what that seat knows.

    With nothing hidden between two seats, the other has the rest. Otherwise each seat keeps the
    value of its own last decision, and they are scaled to add up to 1.
    """
    game = moments[0].state.game
    seats, is_shared = len(game.players), game.rules.is_cooperative
    asked = [one for one in moments if not one.is_pause and not one.state.is_over]
    values = dict(zip(asked, values_of(game, bot, (one.state for one in asked)), strict=True))
    if (
        asked
        and not game.has_chance
        and asked[-1].state.current_player in moments[-1].state.winners
    ):
        values[asked[-1]] = 1  # the win was there for the taking, so it turned before that
    latest, shares = [0.5 if is_shared else 1 / seats] * seats, []
    for moment in moments:
        if (seat := moment.state.current_player) is not None and moment in values:
            value = min(max(values[moment], 0.001), 0.999)  # with stakes, it has no bounds
            if is_shared or (seats == 2 and not game.hides_things):
                latest = [value if is_shared else 1 - value] * seats
            latest[seat] = value
        elif moment is moments[-1] and moment.state.ending:
            latest = _final(moment.state)
        shares.append([round(one / (1 if is_shared else sum(latest)), 3) for one in latest])
    return Chances(shares, _turns(moments, shares))


def _final(state: State) -> list[float]:
    is_drawn = not state.winners and not state.game.rules.is_cooperative
    return [float(is_drawn or seat in state.winners) for seat in range(len(state.game.players))]


def _turns(moments: Sequence[Moment], shares: Sequence[Sequence[float]]) -> list[Turn]:
    """The few moves after which the chances moved most."""
    names, swings = moments[0].state.game.players, []
    moved = [(index, one.mover) for index, one in enumerate(moments) if one.mover is not None]
    ends = [index - 1 for index, _ in moved[1:]] + [len(moments) - 1]  # past any pauses
    for (index, mover), end in zip(moved, ends, strict=False):
        then, now, made = shares[index - 1], shares[end], moments[index].state.made
        gaps = [abs(one - other) for one, other in zip(now, then, strict=True)]
        seat = mover if gaps[mover] >= _LEAST_SWING else gaps.index(max(gaps))
        if gaps[seat] >= _LEAST_SWING:
            text = (
                f"Move {len(made)}, {names[mover]}: {next(reversed(made))}. "
                f"{names[seat]}'s chances went from {then[seat]:.0%} to {now[seat]:.0%}."
            )
            swings.append((-gaps[seat], end, text))
    return [
        Turn(end, text) for end, text in sorted(one[1:] for one in sorted(swings)[:_MOST_TURNS])
    ]
