"""The small language as written: expressions and statements, before any name is looked up."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from attrs import astuple, frozen, has

from rulekit.source.nodes import Place


@frozen
class Expr:
    place: Place


@frozen
class Name(Expr):
    """Any word, `true`, `nothing`, `me` and cell names included."""

    name: str


@frozen
class Number(Expr):
    value: int


@frozen
class Text(Expr):
    """Quoted text, or the prose of a `text` key: plain pieces and `{expressions}`."""

    parts: tuple[str | Expr, ...]


@frozen
class Row:
    """One line of a drawing."""

    place: Place
    text: str
    is_indented: bool


@frozen
class Drawing(Expr):
    """A shape. Where `turned` or `mirrored` is None, its entry's field of that name decides."""

    name: str
    rows: tuple[Row, ...]
    turned: bool | None = None
    mirrored: bool | None = None


@frozen
class PlainWords(Expr):
    """A field that is only for people to read, from a spreadsheet's column of words."""

    text: str


@frozen
class ListOf(Expr):
    items: tuple[Expr, ...]


@frozen
class Field(Expr):
    """`subject.name`; its place is the name's."""

    subject: Expr
    name: str


@frozen
class Call(Expr):
    """`name(arguments)` or `subject.name(arguments)`; its place is the name's."""

    subject: Expr | None
    name: str
    arguments: tuple[Expr, ...]


@frozen
class Index(Expr):
    subject: Expr
    keys: tuple[Expr, ...]


@frozen
class Unary(Expr):
    op: Literal["-", "not"]
    operand: Expr


@frozen
class Binary(Expr):
    """`a not in b` and `a is not b` are a Unary `not` round this; `a < b < c` is an `and`."""

    op: str  # + - * / % .. == != < <= > >= in is and or, and "or else"
    left: Expr
    right: Expr


@frozen
class Choice(Expr):
    """`then if test else otherwise`."""

    test: Expr
    then: Expr
    otherwise: Expr


@frozen
class Binder:
    """`name in source`, with its own `while` and `where`, in that order."""

    name: Name
    source: Expr
    as_long_as: Expr | None = None
    where: Expr | None = None


@frozen
class Several(Binder):
    """`2 cards in hand`, and the like: its name is a list, and its `where` is about the whole."""

    least: Expr | None = None
    most: Expr | None = None  # the same object as `least`, if the number is exact
    in_order: bool = False


@frozen
class Query(Expr):
    """`item for binders`. In `x in xs where ...` the item is the name itself."""

    item: Expr
    binders: tuple[Binder, ...]


@frozen
class Quantified(Expr):
    """`some x in xs has test`."""

    word: Literal["some", "every", "no"]
    binders: tuple[Binder, ...]
    test: Expr


@frozen
class Can(Expr):
    """`piece can be moved` (passive) or `player can play`. `cannot` is a `not` round it."""

    subject: Expr
    verb: Name
    passive: bool


@frozen
class Given(Expr):
    """A `let` line, and the rest of an expression that uses it."""

    name: Name
    value: Expr
    body: Expr


@frozen
class Broken(Expr):
    """Stands for text whose mistake has been reported."""


@frozen
class Stmt:
    place: Place


Block: TypeAlias = tuple[Stmt, ...]


@frozen
class Let(Stmt):
    name: Name
    value: Expr


@frozen
class Assign(Stmt):
    target: Expr
    op: Literal["=", "+=", "-=", "at least", "at most"]
    value: Expr


@frozen
class Duration:
    """`during this turn`, `during their next [count] turns`, `until their next turn`, or `during`
    or `until the next turn of` a player."""

    kind: Literal["this", "next", "until"]
    count: Expr | None = None
    player: Expr | None = None
    my: Name | None = None  # where that word stands for `their`


@frozen
class SetStatus(Stmt):
    """`subject is [not] name[(value)] [duration]`."""

    subject: Expr
    name: Name
    on: bool
    value: Expr | None
    duration: Duration | None


@frozen
class Forbid(Stmt):
    """`subject cannot [be] verb [because "reason"]`."""

    can: Can
    reason: Text | None


@frozen
class New:
    """`new kind [owned by player] [with stat = value, ...]`."""

    kind: Expr
    owner: Expr | None
    stats: tuple[tuple[Name, Expr], ...]


@frozen
class Put(Stmt):
    """`[force] put what on|in|under where`."""

    what: Expr | New
    where: Expr
    under: bool
    force: bool


@frozen
class Deal(Stmt):
    """`deal what [owned by player] into where`."""

    what: Expr
    owner: Expr | None
    where: Expr


@frozen
class Remove(Stmt):
    what: Expr
    force: bool


@frozen
class Swap(Stmt):
    one: Expr
    other: Expr
    force: bool


@frozen
class Hide(Stmt):
    what: Expr


@frozen
class Show(Stmt):
    what: Expr
    to: Expr | None


@frozen
class Reset(Stmt):
    """`reset` a stat, a piece or a list of pieces."""

    what: Expr


@frozen
class Shuffle(Stmt):
    zone: Expr


@frozen
class Eliminate(Stmt):
    player: Expr


@frozen
class Say(Stmt):
    """`say "text"`, or `wait "text"`."""

    text: Text
    wait: bool


@frozen
class Announce(Stmt):
    event: Name
    arguments: tuple[Expr, ...]
    body: Block


@frozen
class Jump(Stmt):
    word: Literal["leave", "stop", "cancel"]


@frozen
class End(Stmt):
    ending: Text


@frozen
class Run(Stmt):
    call: Call


@frozen
class If(Stmt):
    test: Expr
    then: Block
    otherwise: Block


@frozen
class For(Stmt):
    binders: tuple[Binder, ...]
    body: Block


@frozen
class Repeat(Stmt):
    times: Expr | None
    body: Block


@frozen
class While(Stmt):
    """`until test` is a While with a `not` round its test."""

    test: Expr
    body: Block


@frozen
class Turn(Stmt):
    player: Expr
    body: Block


@frozen
class Together(Stmt):
    body: Block


@frozen
class SeenBy(Stmt):
    viewers: Expr
    body: Block


@frozen
class Takes(Stmt):
    """`player takes a or b [until c]`, with an `else` for when there is no such move."""

    player: Expr
    verbs: tuple[Name, ...]
    otherwise: Block | None
    repeats: bool = False  # until the last of the verbs is taken


@frozen
class Ask(Stmt):
    """`player must|may verb [binders] [asking "prompt"]:` with its block and `else`."""

    player: Expr
    optional: bool
    verb: Name
    binders: tuple[Binder, ...]
    prompt: Text | None
    body: Block
    otherwise: Block


@frozen
class BrokenStmt(Stmt):
    """Stands for statements whose mistake has been reported."""

    names: tuple[Name, ...] = ()  # local names that they seem to introduce


def parts_of(node: Any) -> tuple[Any, ...]:
    """What a node of any stage's tree, or a tuple of them, is made of."""
    if isinstance(node, tuple):
        return node
    if has(type(node)) and not isinstance(node, Place):
        return astuple(node, recurse=False)
    return ()
