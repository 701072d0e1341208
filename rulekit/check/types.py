"""The types of the language. Every value but a list is one integer, and 0 is `nothing`."""

from __future__ import annotations

from typing import TypeAlias

from attrs import frozen

from rulekit.source import limits

Constant: TypeAlias = "int | tuple[Constant, ...]"


@frozen(cache_hash=True)
class Type:
    name: str
    item: Type | None = None

    def __str__(self) -> str:
        if self.item is not None:
            return "an empty list" if self.item == NOTHING else f"a list of {self.item.plural}"
        if self in (FLAG, NOTHING):
            return "true or false" if self == FLAG else "nothing"
        if self == TARGET:
            return "a piece or a player"
        return f"an {self.name}" if self == ENTRY else f"a {self.name}"

    @property
    def plural(self) -> str:
        return {ENTRY: "entries", TARGET: "pieces or players"}.get(self, f"{self.name}s")

    @property
    def may_be_nothing(self) -> bool:
        return self.item is None and self not in (NUMBER, FLAG)

    @property
    def has_pieces(self) -> bool:
        return self in (PIECE, TARGET) or (self.item is not None and self.item.has_pieces)

    @property
    def is_unknown(self) -> bool:
        return self == UNKNOWN or (self.item is not None and self.item.is_unknown)

    @property
    def blank(self) -> Constant:
        """What a missing value reads as."""
        return 0 if self.item is None else ()


NUMBER = Type("number")
FLAG = Type("flag")
PLAYER = Type("player")
PIECE = Type("piece")
TARGET = Type("piece or player")  # a piece as itself, and a player as their number below 0
ENTRY = Type("entry")
CELL = Type("cell")
LINK = Type("link")  # one that holds pieces: it is numbered among the cells, and stands for one
COLUMN = Type("column")
DIRECTION = Type("direction")
SPACE = Type("space")
SHAPE = Type("shape")
ZONE = Type("zone")
PLACE = Type("place")  # a cell, a zone or a space: the three share one numbering
NOTHING = Type("nothing")
UNKNOWN = Type("unknown")  # of a mistake already reported: it fits anywhere, in silence

ANY_NUMBER = range(limits.MIN_NUMBER, limits.MAX_NUMBER + 1)
PLACES = (CELL, LINK, ZONE, SPACE, PLACE)


def list_of(item: Type) -> Type:
    return Type("list", item)


def plain_value(kind: Type, value: int) -> tuple[Type, int]:
    """A piece or a player as whichever it is, and any other value as itself."""
    if kind != TARGET:
        return kind, value
    return (PLAYER, -value) if value < 0 else (PIECE, value)


def common_type(a: Type, b: Type) -> Type | None:
    """The type that holds values of both, unchanged."""
    if a == b:
        return a
    if UNKNOWN in (a, b):
        return UNKNOWN
    if NOTHING in (a, b):
        other = b if a == NOTHING else a
        return other if other.may_be_nothing else None
    if a in PLACES and b in PLACES:
        return CELL if {a, b} == {CELL, LINK} else PLACE
    if a.item is not None and b.item is not None:
        if NOTHING in (a.item, b.item):
            return b if a.item == NOTHING else a
        item = common_type(a.item, b.item)
        return item and list_of(item)
    return None
