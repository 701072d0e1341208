"""Settles which of a catalog's fields go where on its cards: as `faces` says, or as is usual."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from attrs import frozen

from rulekit.check.model import CardFace, Entry, Face
from rulekit.check.terms import Stat
from rulekit.check.types import NUMBER
from rulekit.game import Game
from rulekit.source.faces.sizes import USUAL_SIZE
from rulekit.source.faces.words import CORNERS, FLAVOUR, USUAL_TYPE_LINE

_COSTS = ("cost", "price")


@frozen
class Layout:
    parts: Mapping[str, tuple[str, ...]]  # the title, each corner, the type line, text and picture
    stats: Mapping[str, Stat]  # of pieces, by name
    lists_the_rest: bool  # whether the fields that have no place follow the text
    is_own: bool  # whether the file placed the corners
    size: str
    back: str


def layout_of(
    game: Game, entries: Sequence[Entry], in_play: Collection[str], left_out: Collection[str]
) -> Layout:
    """`in_play` has the names that rules or texts use, and `left_out` those only setup does."""
    given = game.rules.card_faces.get(entries[0].catalog, CardFace())
    faces = [face for entry in entries for face in entry.faces]
    stats = {stat.name: stat for stat in game.rules.stats if stat.holder == "piece"}
    keys = {one.key for one in game.source.named_pictures}
    pictures = [name for face in faces for name, text in face.words.items() if text in keys]
    placed = {name for names in given.parts.values() for name in names}
    usual = {
        "title": ["name"],
        "type line": [USUAL_TYPE_LINE],
        "text": ["keywords", "text", *FLAVOUR],
        "picture": pictures[:1],
    }
    is_own = not given.parts.keys().isdisjoint(CORNERS)
    if not is_own:
        usual |= _usual_corners(faces, stats, in_play, {*left_out, *placed, USUAL_TYPE_LINE})
    parts = {
        part: given.parts.get(part, tuple(one for one in usual.get(part, ()) if one not in placed))
        for part in (*usual, *CORNERS)
    }
    lists_the_rest = not is_own and "text" not in given.parts
    return Layout(parts, stats, lists_the_rest, is_own, given.size or USUAL_SIZE, given.back)


def _usual_corners(
    faces: Sequence[Face], stats: Collection[str], in_play: Collection[str], taken: set[str]
) -> dict[str, list[str]]:
    """The cost, and the three numbers that matter most, in the order in which they are written."""
    numbers = [
        (name, value)
        for face in faces
        for name, (kind, value) in face.fields.items()
        if kind == NUMBER and name not in taken
    ]
    counts = Counter(name for name, value in numbers if value)
    names = [name for name in dict(numbers) if counts[name]]
    costs = [name for name in names if name.split("_")[-1] in _COSTS][:1]
    ranked = sorted(
        (name for name in names if name not in costs),
        key=lambda name: (name not in stats, name not in in_play, -counts[name]),
    )
    bottom = [name for name in names if name in ranked[:2]]
    top = [*costs, *(name for name in names if name in ranked[2 : 4 - len(costs)])]
    if len(bottom) == 1 and not top and bottom[0] not in stats:  # a lone number shows in a fan
        top, bottom = bottom, []
    corners = [*zip(CORNERS[:2], top, strict=False)]
    corners += zip(reversed(CORNERS[2:]), reversed(bottom), strict=False)
    return {corner: [name] for corner, name in corners}
