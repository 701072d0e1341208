"""What play leaves on the table besides the pieces: the last move, and who played what."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from attrs import Factory, frozen

from rulekit.game.words import Json

ZoneKey: TypeAlias = tuple[str, int | None]  # its name and its owner
Played: TypeAlias = tuple[Json, int | None]  # a piece, and the seat that put it there

_MOST_REMEMBERED = 40  # in one zone


@frozen
class Marks:
    """As one viewer knows them. Each is made from the one before, and that viewer's news."""

    changed: tuple[str, ...] = ()  # cells that the last move to touch the board filled or changed
    left: tuple[str, ...] = ()  # those that it emptied
    lines: tuple[list[str], ...] = ()  # of cells, that the rules have shown since
    played: Mapping[ZoneKey, tuple[Played, ...]] = Factory(dict)
    swept: Mapping[ZoneKey, list[Played]] = Factory(dict)  # from zones just added to, as a trick is
    mover: int | None = None
    is_spent: bool = True  # the last move has touched the board

    def after(self, news: Sequence[Json]) -> Marks:
        changed, left, lines = dict.fromkeys(self.changed), dict.fromkeys(self.left), self.lines
        played, swept = dict(self.played), dict[ZoneKey, list[Played]]()
        mover, is_spent, filled = self.mover, self.is_spent, set[ZoneKey]()
        for event in news:
            if event["kind"] == "move":
                mover, is_spent = event["seat"], False
            elif event["kind"] == "mark":
                lines = (event["cells"], *lines)
            elif event["kind"] in ("put", "remove", "refit", "look"):
                origin = event.get("from") or {}
                goal = event if event["kind"] == "look" else event.get("to") or {}
                if "cell" in origin or "cell" in goal:
                    changed, left = (changed, left) if is_spent else ({}, {})
                    lines, is_spent = (), True
                    changed |= dict.fromkeys(_cells(goal))
                    left |= dict.fromkeys(_cells(origin))
                if "zone" in origin:
                    here = list(played.get(key := (origin["zone"], origin["owner"]), ()))
                    seat, played[key] = take_player(here, event["piece"]), tuple(here)
                    if key in filled:
                        swept.setdefault(key, []).append((event["piece"], seat))
                if "zone" in goal and event["kind"] == "put":
                    filled.add(key := (goal["zone"], goal["owner"]))
                    seats = origin.get("owner"), event["piece"].get("owner"), mover
                    new = event["piece"], next((one for one in seats if one is not None), None)
                    played[key] = (*played.get(key, ())[-_MOST_REMEMBERED:], new)
        return Marks(tuple(changed), tuple(left), lines, played, swept, mover, is_spent)


def _cells(place: Json) -> list[str]:
    return list(filter(None, place.get("cells") or [place.get("cell")]))


def take_player(played: list[Played], piece: Json) -> int | None:
    """Who played this piece, which is struck off. One laid face down may have been turned since."""
    for keys in (("label", "owner"), ("kind",), ()):
        for index, (one, _) in enumerate(played):
            if all(one.get(key) == piece.get(key) for key in keys):
                return played.pop(index)[1]
    return None
