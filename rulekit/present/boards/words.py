"""What there is to say of a board: what it hides, and the stats that are written on it."""

from __future__ import annotations

from collections.abc import Iterator

from rulekit.check.actions import Change, actions_in
from rulekit.check.analysis.viewers import sure_viewers
from rulekit.check.board import Part
from rulekit.check.model import Rules
from rulekit.check.terms import Formula, Stat
from rulekit.check.types import FLAG, NUMBER
from rulekit.present.names import constant_text
from rulekit.source.nodes import spaced


def board_note(rules: Rules, part: Part) -> str:
    """What a picture of it cannot show. Empty for an open board with one piece to a cell."""
    holder = "place" if part.kind == "map" else "cell"
    said = [f"A {holder} holds a stack of any number of pieces."] * part.stacks
    if screen := rules.screens.get(part):
        whose = "board" if part.owner else "pieces"
        said += _hiding(rules, screen, "Where {} stand", whose)
    if back := rules.backs.get(part):
        said += _hiding(rules, back, "What {} are", "pieces")
    return " ".join(said)


def _hiding(rules: Rules, seen_by: Formula, secret: str, owned: str) -> Iterator[str]:
    """`owned` is what the `owner` of `seen by` owns: the board, or the pieces."""
    views = {seat: sure_viewers(seen_by, seat, rules.seats) for seat in rules.seats}
    hidden = {seat: view for seat, view in views.items() if len(view[0]) < len(rules.seats)}

    def told(pieces: str, names: str, varies: bool) -> str:
        sight = f"seen by {names}{', and at times by others' if varies else ' only'}"
        return (
            f"{secret.format(pieces)} is {sight if names else 'hidden'}, unless the rules show it."
        )

    def named(seats: set[int]) -> str:
        return ", ".join(rules.players[seat - 1].name for seat in sorted(seats))

    (first, varies), everyone = views[1], len(hidden) == len(views)
    if everyone and all(view == ({seat}, varies) for seat, view in views.items()):
        yield told("the pieces", "the board's owner" if owned == "board" else "their owner", varies)
    elif everyone and all(view == views[1] for view in views.values()):
        yield told("the pieces", named(first), varies)
    else:
        for seat, (sure, varies) in hidden.items():
            whose = f"{named({seat})}'s {owned}"
            yield told(f"the pieces on {whose}" if owned == "board" else whose, named(sure), varies)


def _written(rules: Rules) -> list[Stat]:
    return [
        one for one in rules.stats if one.shown and one.by_place and one not in rules.secret_stats
    ]


def fixed_stats(rules: Rules) -> list[Stat]:
    """Those that are written on places, links or spaces, and that no rule changes."""
    standing = (action for one in rules.standings for action in actions_in(one.body))
    changed = {one.stat for one in (*rules.actions(), *standing) if isinstance(one, Change)}
    return [one for one in _written(rules) if one not in changed]


def own_stats(rules: Rules, place: int) -> list[str]:
    """Those that the file gives this place, such as `gold 3` or `port`.

    Where links have only one, and it is a word, that word is enough: `Bus`.
    """
    written = _written(rules)
    is_only = place in rules.board.links and sum(one.holder == "link" for one in written) == 1
    found = []
    for stat in written:
        if (value := stat.by_place.get(place)) is not None and (value or stat.start):
            name, text = spaced(stat.name), constant_text(rules, stat.type, value)
            if stat.type == FLAG:
                found.append(name if value else f"not {name}")
            else:
                found.append(text if is_only and stat.type != NUMBER else f"{name} {text}")
    return found
