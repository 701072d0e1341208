"""Lays cards out on sheets of paper, and picks those that have changed."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import frozen

from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.present.pictures import read_art
from rulekit.present.reference import reference
from rulekit.source.faces.sizes import CARD_SIZES, PAPER_SIZES

# What fits either paper: A4 is the narrower, and Letter the shorter.
_EITHER = PAPER_SIZES["a4"][0], PAPER_SIZES["letter"][1]
_MARGIN = 7  # millimetres, at least, for the crop marks


@frozen
class Printing:
    size: str | None = None  # of every card, in place of its catalog's own
    paper: str | None = None  # without it, the sheets fit either
    backs: bool = False


@frozen
class Sheet:
    """Its grid is in the middle of the page, across, so that a back lies behind its front."""

    size: str
    cards: Sequence[Json]
    width: int  # of a card, in millimetres
    height: int
    columns: int
    rows: int  # that are used
    top: float  # from the paper's edge


def lay_out(cards: Sequence[Json], printing: Printing) -> Iterator[Sheet]:
    """Each size of card has sheets of its own."""
    across, down = PAPER_SIZES[printing.paper] if printing.paper else _EITHER
    for size, (width, height) in CARD_SIZES.items():
        own = [one for one in cards if (printing.size or one["card"]["size"]) == size]
        columns, rows = int((across - 2 * _MARGIN) // width), int((down - 2 * _MARGIN) // height)
        for first in range(0, len(own), columns * rows):
            some, top = own[first : first + columns * rows], (down - rows * height) / 2
            yield Sheet(size, some, width, height, columns, -(-len(some) // columns), top)


def changed_cards(
    game: Game, cards: Sequence[Json], earlier: Game, old_cards: Sequence[Json]
) -> tuple[list[Json], list[Json]]:
    """The cards to add to an earlier printing, and those to take out of it.

    Where trial games decide the number, a few more or fewer of the same card are no change.
    """
    new, old = _fronts(game, cards), _fronts(earlier, old_cards)

    def lacking(fronts: list[str], listed: Sequence[Json], others: list[str]) -> Iterator[Json]:
        left = Counter(others)
        for front, card in zip(fronts, listed, strict=True):
            if left[front] > 0:
                left[front] -= 1
            elif not (card["is_estimated"] and front in left):
                yield card

    return list(lacking(new, cards, old)), list(lacking(old, old_cards, new))


def _fronts(game: Game, cards: Sequence[Json]) -> list[str]:
    """For each card, a text that is equal only for cards that are printed alike."""
    rules, art = reference(game), read_art(game.source.art)

    def front(look: Json) -> str:
        entry, card = rules["entries"][look["kind"]], look["card"]
        picture, drawing = game.source.pictures.get(card["picture"]), art.get(look["kind"])
        return json.dumps(
            [
                [card[key] for key in ("title", "type_line", "lines", "reminders", "size")],
                [[one[key] for key in ("at", "label", "value")] for one in card["printed"]],
                [entry["glyph"], entry["color"], entry["faces"][look["level"] - 1]["shapes"]],
                [picture and picture.digest, drawing and drawing.markup, look["corner"]],
                None if look["owner"] is None else rules["players"][look["owner"]]["name"],
                look["deck"] and rules["entries"][look["deck"]]["title"],
            ]
        )

    return [*map(front, cards)]
