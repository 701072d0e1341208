"""Tables that turn the numbers in events, options and failures back into words and places."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import Literal

from attrs import frozen

from rulekit.check.actions import Status
from rulekit.check.terms import Stat
from rulekit.check.types import Type
from rulekit.source.nodes import Place

PROBLEM_KINDS = 64  # a failure's detail is its Problem, plus this times a value
CLAMPED = "clamped"  # a site that starts no rule: there, a range cut short a change in `setup`
PHASE_BITS = 4
ADRIFT = -2  # the index of a piece that is on a board behind a screen, but on no cell of it
# What a seat knows of a cell there: nothing; that it holds no piece which the seat cannot place; or
# that it holds one, plus its kind if the seat was told that.
CELL_UNKNOWN, CELL_CLEAR, CELL_HELD = range(3)
FACT_HOLDS_BIT = 9  # a fact's head is the set of those who know it, this bit, and then its number


class Outcome(IntEnum):
    PLAYING = 0
    ENDED = 1
    UNFINISHED = 2  # stopped by the game's limit on decisions


class Problem(IntEnum):
    """What can go wrong while the rules run. `problems.py` has the words."""

    TOO_DEEP = auto()
    TOO_MANY_STEPS = auto()
    TOO_MUCH_HAPPENS = auto()
    LISTS_TOO_LONG = auto()
    STAT_LIST_TOO_LONG = auto()
    TOO_MANY_SUBSETS = auto()
    TOO_MANY_PIECES = auto()
    TOO_MANY_OPTIONS = auto()
    OVERFLOW = auto()
    DIVISION_BY_ZERO = auto()
    NO_SUCH_ITEM = auto()
    EMPTY_LIST = auto()
    CELL_TAKEN = auto()
    AT_THE_RIM = auto()
    NO_WAY = auto()
    NOWHERE = auto()
    BAD_FOOTPRINT = auto()
    NO_KIND = auto()
    CIRCLE = auto()
    NO_HOLDER = auto()
    NO_PLAYER = auto()
    NO_SUCH_LEVEL = auto()
    BAD_DIE = auto()
    NO_MOVE = auto()
    NO_ENDING = auto()
    ALL_OUT = auto()
    NOT_IN_PHASE = auto()
    OTHER_DECIDER = auto()
    HIDDEN_IN_PHASE = auto()
    NO_SAMPLE = auto()
    BROKEN_INVARIANT = auto()
    PAUSED = auto()  # no fault: `State.pauses` stops a run with it


@frozen
class Site:
    """A place in the rules, and the title of the rule that it is in."""

    place: Place
    rule: str
    starts: str = ""  # where a rule starts, its kind: move, effect, trigger, procedure or choice


@frozen
class Picking:
    """Of a decision that adds to a selection. Its choices are the pick, `done`, and any `skip`."""

    in_order: bool
    has_head: bool  # a move, or a choice of other things, has begun it
    follows_values: bool  # those other things are part of its text
    name: str  # of the things that are picked
    last_goes: str  # `on top` or `at the bottom`, if they are put on a pile in the order picked


@frozen
class Note:
    """A kind of event. Its record is its index, a site, who hears it, and a value for each type.

    Who hears it is the player whose part of a simultaneous phase it is in (else 0), and above
    PHASE_BITS the viewers that it is kept from.

    A piece is its number, who may know it, and a copy of its record. A list is its length and its
    items. A piece or a player is the player below 0, or else 0 and the piece. Anything else is one
    word. The values of each kind:

    move: player, what was chosen | put: piece, from (0 if new), to | remove: piece, from
    show: piece, place, the set of viewers | shuffle: zone | roll: sides, result | rule: depth
    change: holder (not for the game's stats), old (not for lists), new
    refit: the piece before, the piece after | turn, out: player | give back: player, piece
    status: holder, turns, its value if it has one; `word` is off, on, this, next, until, or
    begins or ends (by itself), or until turn of or during turn of, with a player for the turns
    say, wait: one for each None in `parts` | end: the ending's index
    cancel, together, reveal: none | mark: a list of cells | fact: piece, its head, its value
    told: the set of viewers, the holder (not for the game's stats), the value
    hide: piece, place | look: cell, the set of viewers, whether it is empty, the kind on it or 0
    blocked: player, whether their piece goes back

    In a game with spots, a piece's record is followed by its spot: the list of its cells, and the
    viewers who cannot tell where it is. A put and a remove end with the spot that it has left.
    """

    # fmt: off
    kind: Literal[
        "move", "put", "remove", "show", "shuffle", "roll", "rule", "change", "refit", "turn",
        "out", "give back", "status", "say", "wait", "end", "cancel", "together", "reveal",
        "mark", "fact", "told", "hide", "look", "blocked",
    ]
    # fmt: on
    types: tuple[Type, ...] = ()
    word: str = ""  # a move's verb, a refit's field, or how long a status lasts
    about: Stat | Status | None = None
    parts: tuple[str | None, ...] = ()
    unspoken: tuple[int, ...] = ()  # as a Choice's
    picking: Picking | None = None  # for a move whose last value is a selection


@frozen(eq=False)
class Choice:
    """One form of option: a verb and the types of the values that follow it."""

    verb: str
    names: tuple[str, ...]
    types: tuple[Type, ...]
    text: str = ""
    unspoken: tuple[int, ...] = ()  # the positions of the values that only the chooser is told
    goes_on: bool = False  # it begins a selection, or adds to one whose size is open


class Asked(IntEnum):
    """What the function `ask_selection` is asked for. Lists are written over the options."""

    REST = 0
    PICKS = 1
    LEAST = 2
    MOST = 3
    FAULT = 4


@frozen
class Decision:
    site: int
    prompt: str
    choices: tuple[int, ...]
    is_move: bool  # `takes`, and not a choice inside an effect
    is_quiet: bool = False  # whether it is a secret that the player has any option
    picking: Picking | None = None
