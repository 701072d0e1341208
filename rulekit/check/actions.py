"""Checked statements."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, TypeAlias

from attrs import astuple, define, frozen

from rulekit.check.terms import Binder, Formula, Stat, Term, Var
from rulekit.check.types import Type
from rulekit.source.nodes import Place

Way: TypeAlias = Literal["=", "+=", "-=", "at least", "at most"]
# A status `awaits` with a bit for each seat whose turn ends it, and this much higher to begin it.
AWAITS_BEGINNING = 16


@frozen(eq=False)
class Status:
    name: str
    text: str
    on: Stat
    ends: Stat  # when it goes off by itself
    coming: Stat  # how many of its holder's next turns it covers
    value: Stat | None
    coming_value: Stat | None
    awaits: Stat | None  # the named players whose next turns end it or begin it


@frozen(eq=False)
class Action:
    place: Place


Actions: TypeAlias = tuple[Action, ...]


@define(eq=False)
class Routine:
    """Statements with parameters, of which the first is `me`.

    Its body is filled in last, so that it can call itself.
    """

    title: str
    place: Place
    parameters: tuple[Var, ...]
    kind: Literal["flow", "procedure", "move", "effect", "trigger", "given"]
    body: Actions = ()
    shared: tuple[Var, ...] = ()  # an event's values, if triggers change them for one another


@frozen(eq=False)
class Bind(Action):
    """Gives a local name its first value, or a new one."""

    var: Var
    value: Term


@frozen(eq=False)
class Change(Action):
    """Changes a stat; in a standing effect, what it reads as."""

    stat: Stat
    holder: Term
    way: Way
    value: Term


@frozen(eq=False)
class Refit(Action):
    piece: Term
    field: str  # kind, owner or level
    value: Term


@frozen(eq=False)
class SetStatus(Action):
    status: Status
    holder: Term
    lasts: Literal["off", "on", "this", "next", "until"]
    turns: Term
    value: Term | None
    player: Term | None = None  # whose turn counts, if not the holder's


@frozen(eq=False)
class Put(Action):
    piece: Term
    where: Term
    under: bool
    force: bool


@frozen(eq=False)
class Swap(Put):
    """`piece` goes `where` the other is, and that goes `back`. Either may be an empty cell's."""

    other: Term
    back: Term


@frozen(eq=False)
class Make(Action):
    kind: Term
    owner: Term
    level: Term
    stats: tuple[tuple[Stat, Term], ...]
    where: Term
    under: bool


@frozen(eq=False)
class Remove(Action):
    piece: Term
    force: bool


@frozen(eq=False)
class Show(Action):
    piece: Term
    to: Term | None


@frozen(eq=False)
class Hide(Action):
    piece: Term


@frozen(eq=False)
class ShowCell(Action):
    """Tells what is on a cell, or only whether it is empty."""

    cell: Term
    wholly: bool
    to: Term | None


@frozen(eq=False)
class Fact:
    """Something that can be told of a piece without showing it, as in `rank > 7`."""

    test: Formula  # of the piece and a value
    topic: str  # the field that it is about, if any
    relation: str  # a comparison with the value, or else a word such as a keyword
    type: Type | None  # of the value


@frozen(eq=False)
class ShowFact(Action):
    """Tells whether a fact holds of a piece."""

    piece: Term
    fact: Fact
    value: Term
    to: Term | None


@frozen(eq=False)
class ShowStat(Action):
    stat: Stat
    holder: Term
    to: Term | None


@frozen(eq=False)
class Shuffle(Action):
    zone: Term


@frozen(eq=False)
class Eliminate(Action):
    player: Term


@frozen(eq=False)
class Highlight(Action):
    lines: Term


@frozen(eq=False)
class Say(Action):
    parts: tuple[str | Term, ...]
    wait: bool


@frozen(eq=False)
class Announce(Action):
    event: str
    values: tuple[Term, ...]
    names: tuple[tuple[Var, int], ...]  # those of the block for values, each with its position
    body: Actions


@frozen(eq=False)
class Jump(Action):
    word: Literal["leave", "stop", "cancel"]


@frozen(eq=False)
class End(Action):
    ending: int


@frozen(eq=False)
class Run(Action):
    routine: Routine
    args: tuple[Term, ...]


@frozen(eq=False)
class RunEffect(Action):
    """Runs the routine that belongs to `entry`, if it has one."""

    entry: Term
    routines: dict[int, Routine]
    args: tuple[Term, ...]


@frozen(eq=False)
class If(Action):
    test: Term
    then: Actions
    otherwise: Actions = ()


@frozen(eq=False)
class For(Action):
    binders: tuple[Binder, ...]
    body: Actions


@frozen(eq=False)
class EachPiece(For):
    """One statement about a list of pieces, as a loop with that statement for its body."""


@frozen(eq=False)
class Deal(For):
    """A loop that makes the cards of a deck."""

    most: int  # that it can make


@frozen(eq=False)
class Repeat(Action):
    times: Term
    body: Actions


@frozen(eq=False)
class While(Action):
    test: Term
    body: Actions


@frozen(eq=False)
class Turn(Action):
    me: Var
    player: Term
    body: Actions


@frozen(eq=False)
class Together(Action):
    me: Var
    body: Actions


@frozen(eq=False)
class SeenBy(Action):
    """Only these players are told of the choices, rolls, showings and words inside."""

    viewers: Term
    body: Actions


@frozen(eq=False)
class Takes(Action):
    player: Term
    verbs: tuple[str, ...]
    otherwise: Actions | None
    last: str = ""  # a verb whose move also leaves the loop that this is in


@frozen(eq=False)
class Guard:
    test: Term
    reason: Term  # a number: an index into the game's reasons


@frozen(eq=False)
class Ask(Action):
    player: Term
    optional: bool
    verb: str
    binders: tuple[Binder, ...]
    guards: tuple[Guard, ...]
    prompt: str
    body: Actions
    otherwise: Actions


@frozen(eq=False)
class Select(Ask):
    """A choice of several things, made one by one. Its one binder is the next thing to pick.

    The move or choice that it belongs to may have chosen other values first: its `head`.
    """

    picks: Var  # those so far
    source: Term
    least: Term
    most: Term
    fault: Term  # the reason for refusing the picks as a whole, or 0
    is_exact: bool
    in_order: bool
    head: tuple[Var, ...] | None


def selection_in(body: Actions) -> Select | None:
    """The selection with which a move or a choice goes on, given its body."""
    last = body[-1] if body else None
    return last if isinstance(last, Select) and last.head is not None else None


def actions_in(body: Actions) -> Iterator[Action]:
    """Every action of a body, those in its blocks included."""
    for action in body:
        yield action
        for block in blocks_of(action):
            yield from actions_in(block)


def terms_of(action: Action) -> list[Term]:
    """The expressions of a statement itself, without those of its blocks."""

    def inside(part: object) -> list[Term]:
        if isinstance(part, tuple):
            return [term for item in part for term in inside(item)]
        if isinstance(part, Binder | Guard):
            return inside(astuple(part, recurse=False)[isinstance(part, Binder) :])
        return [part] if isinstance(part, Term) else []

    return inside(astuple(action, recurse=False))


def blocks_of(action: Action) -> list[Actions]:
    parts = astuple(action, recurse=False)
    return [
        part for part in parts if isinstance(part, tuple) and part and isinstance(part[0], Action)
    ]
