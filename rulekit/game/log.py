"""Puts the events of a game together into one viewer's log."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from rulekit.game.events import Stretch, decode
from rulekit.game.narration import Narrator
from rulekit.game.position import Position
from rulekit.game.words import Json

if TYPE_CHECKING:
    from rulekit.game.game import Game

_LOOK_BACK = 8  # decisions, to find the rules that are still running


def narrate(game: Game, stretches: Iterable[Stretch], viewer: int | None) -> Iterator[Json]:
    """What others do in a simultaneous phase is held back until it ends. None sees everything."""
    held: list[Json] = []
    sampled = False
    for stretch in stretches:
        if sampled and stretch.known_to is None:
            held.clear()  # in a sample they chose again
        sampled = stretch.known_to is not None
        teller = viewer if stretch.known_to in (None, viewer) else 0
        for phase, told in _told(game, stretch, teller):
            if phase and teller not in (None, phase):
                held.append(dict(told))
                continue
            yield dict(told)
            if told["kind"] == "reveal":
                yield from held
                held.clear()


def news(position: Position, seat: int | None) -> list[Json]:
    """What the last move added to a seat's log, found without going through the whole game."""
    game, viewer = position.game, position.viewer(seat)

    def has(stretch: Stretch, kind: str) -> bool:
        return any(told["kind"] == kind for _, told in _told(game, stretch, viewer))

    phase: list[Stretch] = []
    for stretch in reversed(position.earlier) if has(position.latest, "reveal") else ():
        phase.append(stretch)
        if has(stretch, "together"):
            break
    phase.reverse()
    known = sum(1 for _ in narrate(game, phase, viewer))
    return list(narrate(game, [*phase, position.latest], viewer))[known:]


def running_rules(position: Position) -> Iterator[str]:
    """The titles of the rules that have called their way to this decision, the innermost first."""
    depth = position.register("depth")
    for stretch in chain([position.latest], islice(reversed(position.earlier), _LOOK_BACK)):
        if not depth:
            return
        for _, told in reversed(_told(position.game, stretch, None)):
            if told["kind"] == "rule" and told["depth"] < depth:
                depth = told["depth"]
                yield told["rule"]


def _told(game: Game, stretch: Stretch, viewer: int | None) -> list[tuple[int, Json]]:
    if viewer not in stretch.told:
        narrator, events = Narrator(game.wording, viewer), decode(game.compiled, stretch.words)
        pairs = ((event.phase, narrator.tell(event)) for event in events)
        stretch.told[viewer] = [(phase, told) for phase, told in pairs if told]
    return stretch.told[viewer]
