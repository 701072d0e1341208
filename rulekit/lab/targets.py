"""What can be measured in a game, and which of those things each of its `targets` means."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from rulekit.check.actions import Ask, actions_in
from rulekit.check.model import Move, Rules
from rulekit.check.types import ENTRY, FLAG, PIECE
from rulekit.game.moves import spoken
from rulekit.source import Report, suggest
from rulekit.syntax.declarations import Target

# fmt: off
Kind = Literal[
    "seat", "wins", "draws", "unfinished", "decisions", "real choices", "lead changes",
    "comebacks", "ending", "measure", "move",
]
# fmt: on
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


@frozen
class Quantity:
    """A share of games, or a mean per game. `index` is its seat, ending or measure."""

    name: str
    kind: Kind
    is_share: bool = False
    index: int = 0


def quantities(rules: Rules) -> dict[str, Quantity]:
    """All that a target can name, by its spoken name. The designer's own measures come last, so
    that they replace anything else of the same name."""
    found = [
        Quantity("draws", "draws", True),
        Quantity("unfinished", "unfinished", True),
        Quantity("decisions", "decisions"),
        Quantity("real choices", "real choices"),
    ]
    if rules.standing:
        found += [
            Quantity("lead changes", "lead changes"),
            Quantity("comebacks", "comebacks", True),
        ]
    for seat, player in enumerate(rules.players):
        found.append(Quantity(f"{ORDINALS[seat]} seat wins", "seat", True, seat))
        found.append(Quantity(f"{player.name} wins", "wins", True, seat))
    for index, ending in enumerate(rules.endings):
        found.append(Quantity(f"ended by {ending.title}", "ending", True, index))
    moves = [Quantity(name, "move") for name in _move_names(rules)]
    measures = [
        Quantity(measure.title, "measure", measure.body.type == FLAG, index)
        for index, measure in enumerate(rules.measures)
    ]
    return {spoken(quantity.name): quantity for quantity in (*moves, *found, *measures)}


def _move_names(rules: Rules) -> Iterator[str]:
    forms: list[Move | Ask] = [*rules.moves]
    for routine in rules.routines:
        forms += (one for one in actions_in(routine.body) if isinstance(one, Ask))
    for form in forms:
        yield form.verb
        if any(binder.var.type in (ENTRY, PIECE) for binder in form.binders):
            yield from (f"{form.verb} {entry.name}" for entry in rules.entries)


def check_targets(rules: Rules, report: Report) -> list[tuple[Target, Quantity]]:
    """Pairs each target with what it is about, and reports those that make no sense."""
    known = quantities(rules) if rules.targets else {}
    resolved = []
    for target in rules.targets:
        title, place = target.title.text, target.title.place
        quantity = known.get(spoken(title))
        ends = [end for end in (target.low, target.high) if end is not None]
        if quantity is None:
            if not _is_empty_seat(spoken(title), rules):
                message = f"The lab measures nothing called `{title}`."
                report.error(place, "unknown-target", message, _fix(title, known))
        elif quantity.is_share and not all(0 <= end <= 1 for end in ends):
            message = f"`{title}` is a share of games, so it lies between 0% and 100%."
            report.error(place, "bad-target", message, "Write a range such as `45%..55%`.")
        elif target.is_share and not quantity.is_share:
            message = f"`{title}` is a number for each game, not a share of games."
            report.error(place, "bad-target", message, "Leave out the `%`, as in `40..90`.")
        else:
            resolved.append((target, quantity))
    return resolved


def _is_empty_seat(title: str, rules: Rules) -> bool:
    """A game for several counts of players may set a target for a seat that is not taken now."""
    empty = ORDINALS[len(rules.players) : rules.seat_counts.stop - 1]
    return title in (f"{ordinal} seat wins" for ordinal in empty)


def _fix(title: str, known: dict[str, Quantity]) -> str:
    if spoken(title) in ("lead changes", "comebacks"):
        return "Add `standing`, which says who is ahead."
    return suggest(title, [quantity.name for quantity in known.values()]) or (
        "Name `first seat wins`, `draws`, `unfinished`, `decisions`, a move, "
        "or a title that you add under `measures`."
    )
