"""A whole rule file as written: each section with its code parsed, and no name looked up yet.

Names that code uses have underscores where the file's keys have spaces.
"""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from rulekit.source.nodes import Place
from rulekit.syntax.tree import Binder, Block, Expr, Name, Text


@frozen
class Title:
    """Free words that name an ending, an invariant, a measure, a target or a test."""

    text: str
    place: Place


@frozen
class Holds:
    """A type as written: `cell`, or `list of cells` (word `cell`, is_list)."""

    word: Literal[
        "number", "flag", "player", "piece", "entry", "cell", "link", "column", "direction",
        "space", "zone", "piece or player",
    ]  # fmt: skip
    is_list: bool
    place: Place


@frozen
class Player:
    name: Name
    color: str | None = None  # always #rrggbb
    glyph: str | None = None  # for this player's pieces whose entry has none


@frozen
class Parameter:
    name: Name
    value: int | bool  # for seats that have none of their own; 0 or false if it is not given
    value_place: Place
    low: int | None = None
    high: int | None = None
    step: int = 1
    text: Text | None = None
    seats: tuple[tuple[int, int | bool], ...] = ()  # those with a value of their own, from 1


@frozen
class Region:
    """Cells for everyone, or for each named player."""

    name: Name
    cells: Expr | tuple[tuple[Name, Expr], ...]


@frozen
class Details:
    """What is said of one place, link or space."""

    at: tuple[float, float] | None = None
    text: Text | None = None
    color: str | None = None
    starts: tuple[tuple[Name, Expr], ...] = ()  # of its stats
    title: str = ""  # its name as written


@frozen
class Link:
    start: Name
    end: Name
    is_one_way: bool
    details: Details


@frozen
class Board:
    place: Place
    columns: Expr | None = None
    rows: Expr | None = None
    adjacent: Literal["sides", "corners", "all"] = "sides"
    regions: tuple[Region, ...] = ()
    hexes: str = ""  # their outline
    side: Expr | None = None
    holes: Expr | None = None
    grows: bool = False
    places: tuple[tuple[Name, Details], ...] | None = None  # of a map
    links: bool | Literal["walls"] | tuple[Link, ...] = False
    name: Name | None = None  # under `boards`
    each_player: bool = False
    text: Text | None = None
    stacks: bool = False
    seen_by: Expr | None = None
    faces_seen_by: Expr | None = None
    is_broken: bool = False  # it still exists, for the code that uses it


@frozen
class Track:
    place: Place
    spaces: Expr | tuple[tuple[Name, Details], ...]
    loops: bool = False


@frozen
class Picture:
    bands: Name  # a catalog
    by: Name  # the field of an entry that names its band


@frozen
class Zone:
    name: Name
    each_player: bool = False
    ordered: bool = False
    seen_by: Expr | None = None  # None is everyone
    shown: bool = True
    text: Text | None = None
    picture: Picture | None = None
    lies: str = ""
    numbered: Expr | None = None  # how many there are, if it is a row of zones


@frozen
class Pool:
    name: Name
    zones: tuple[Name, ...]
    each_player: bool = False


@frozen
class Stat:
    name: Name
    holder: Literal["game", "player", "piece", "cell", "link", "space"]
    start: Expr | None = None
    holds: Holds | None = None
    low: Expr | None = None
    high: Expr | None = None
    shown: bool = True
    text: Text | None = None
    seats: tuple[tuple[int, Expr], ...] = ()  # those with a start of their own, from 1
    seen_by: Expr | None = None
    of: tuple[Name, ...] = ()  # the catalogs whose pieces have it, if not all do


@frozen
class Trigger:
    """`when|before [any] EVENT [in ZONE, ...]`; `entering` and `leaving` also name a place."""

    place: Place
    key: str  # as written, with single spaces: what `copies` names
    before: bool
    any: bool
    event: Name
    crossing: Name | None  # the zone, `board` or `track` after `entering` or `leaving`
    zones: tuple[Name, ...]
    body: Block


@frozen
class StandingEffect:
    """`while on board`, `while in ZONE, ...`, `while active` (a status) or `always` (a rule)."""

    place: Place
    key: str
    zones: tuple[Name, ...]  # `board` and `track` too; none for a status or a rule
    body: Block


@frozen
class Status:
    name: Name
    holder: Literal["player", "piece", "cell"] = "player"
    holds: Holds | None = None
    text: Text | None = None
    standing_effects: tuple[StandingEffect, ...] = ()


@frozen
class Definition:
    """`name: expr` or `name(a, b): expr`: a definition, or a field of an entry."""

    name: Name
    parameters: tuple[Name, ...]
    value: Expr


@frozen
class Procedure:
    """`name(a, b): block`: a procedure, or an entry's key that ends in `effect`."""

    name: Name
    parameters: tuple[Name, ...]
    body: Block


@frozen
class Level:
    """What `level N` changes in an entry."""

    number: int
    place: Place
    fields: tuple[Definition, ...] = ()
    keywords: tuple[Name, ...] | None = None
    texts: tuple[tuple[Name, Text], ...] = ()


@frozen
class Entry:
    name: Name
    title: str | None = None  # its `name` key
    glyph: str | None = None
    color: str | None = None
    texts: tuple[tuple[Name, Text], ...] = ()  # `text`, and keys that end in `text`
    keywords: tuple[Name, ...] | None = None
    fields: tuple[Definition, ...] = ()
    effects: tuple[Procedure, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    standing_effects: tuple[StandingEffect, ...] = ()
    levels: tuple[Level, ...] = ()
    acts_as: Expr | None = None
    copies: tuple[Title, ...] = ()


@frozen
class Catalog:
    name: Name
    defaults: Entry | None
    entries: tuple[Entry, ...]


@frozen
class CardFace:
    """What goes where on a catalog's cards."""

    catalog: Name
    parts: tuple[tuple[str, tuple[Name, ...]], ...] = ()  # such as `top left`, with its fields
    back: str = ""  # a picture's key
    size: str = ""
    count: Expr | None = None


@frozen
class Deck:
    """The cards of a deck. All else about it is in its entry, in the catalog `decks`."""

    name: Name
    counts: tuple[tuple[Name, Expr], ...] = ()
    cards: Expr | None = None  # a field that holds the counts, or a list of entries
    shared: bool | None = None
    has_bare_counts: bool = False  # some are not under `cards`


@frozen
class Keyword:
    name: Name
    text: Text | None = None


@frozen
class Table:
    """Nested mappings, flattened: every row has the same number of keys."""

    name: Name
    rows: tuple[tuple[tuple[Expr, ...], Expr], ...]


@frozen
class Event:
    name: Name
    values: tuple[tuple[Name, Holds], ...]


@frozen
class Rule:
    """Triggers and standing effects that belong to the game, not to a piece."""

    title: Title
    text: Text | None = None
    triggers: tuple[Trigger, ...] = ()
    standing_effects: tuple[StandingEffect, ...] = ()


@frozen
class Move:
    """A move. Its key is its verb, then perhaps words that tell it from another with that verb."""

    verb: Name
    title: str
    choose: tuple[Binder, ...] = ()
    guards: tuple[tuple[Text, Expr], ...] = ()  # the reason for refusing, and what must hold
    preferences: tuple[tuple[Text, Expr], ...] = ()  # the same, unless no option would be left
    body: Block = ()
    text: Text | None = None


@frozen
class Ending:
    title: Title
    when: Expr | None = None
    at_once: bool = False
    winners: Expr | None = None
    highest: tuple[Expr, ...] = ()
    lowest: tuple[Expr, ...] = ()
    stakes: Expr | None = None
    text: Text | None = None
    show: Expr | None = None


@frozen
class Preference:
    """`buy card where card is coin with highest card.cost`."""

    verb: Name
    values: tuple[Expr, ...]  # what the first few things chosen must be
    test: Expr | None
    highest: Expr | None


@frozen
class Strategy:
    name: Name
    preferences: tuple[Preference, ...]
    otherwise: str = "greedy"
    text: Text | None = None


@frozen
class Target:
    """`45%..55%` is 0.45 to 0.55 with is_share; an open end is None."""

    title: Title
    low: float | None
    high: float | None
    is_share: bool


@frozen
class Step:
    """Part of a test, taken in the order of these fields."""

    given: Block = ()
    moves: tuple[Title, ...] = ()
    expect: tuple[Expr, ...] = ()  # one for each line
    options: tuple[Title, ...] | int | None = None
    options_place: Place | None = None
    refused: tuple[tuple[Title, Title], ...] = ()  # a move, and words of its reason
    ending: Title | None = None  # an ending's title, or `none`
    winners: tuple[Name, ...] | None = None
    decider: Name | None = None


@frozen
class Test:
    title: Title
    steps: tuple[Step, ...]
    after: Title | None = None  # another test, whose steps come first
    seed: int = 0
    players: int | None = None
    overrides: tuple[str, ...] = ()  # its `set` key, as NAME=VALUE


@frozen
class RuleFile:
    place: Place
    name: str
    text: Text | None = None
    players: tuple[Player, ...] = ()  # every seat that there can be
    fewest_players: int = 0  # less than len(players) where the file gives a range
    parameters: tuple[Parameter, ...] = ()
    board: Board | None = None
    boards: tuple[Board, ...] = ()
    track: Track | None = None
    zones: tuple[Zone, ...] = ()
    pools: tuple[Pool, ...] = ()
    stats: tuple[Stat, ...] = ()
    statuses: tuple[Status, ...] = ()
    keywords: tuple[Keyword, ...] = ()
    label: Text | None = None
    catalogs: tuple[Catalog, ...] = ()
    faces: tuple[CardFace, ...] = ()
    decks: tuple[Deck, ...] = ()
    seat_decks: tuple[Name, ...] = ()
    tables: tuple[Table, ...] = ()
    events: tuple[Event, ...] = ()
    definitions: tuple[Definition, ...] = ()
    procedures: tuple[Procedure, ...] = ()
    rules: tuple[Rule, ...] = ()
    moves: tuple[Move, ...] = ()
    setup: Block = ()
    turn: Block = ()
    flow: Block | None = None
    endings: tuple[Ending, ...] = ()
    position: tuple[Expr, ...] = ()
    standing: Expr | None = None
    strategies: tuple[Strategy, ...] = ()
    invariants: tuple[tuple[Title, Expr], ...] = ()
    measures: tuple[tuple[Title, Expr], ...] = ()
    targets: tuple[Target, ...] = ()
    tests: tuple[Test, ...] = ()
    decision_limit: Expr | None = None
    piece_limit: Expr | None = None
    position_limit: Expr | None = None
    # Names whose declarations were too broken to keep: their uses are not reported again.
    broken_names: frozenset[str] = frozenset()

    @property
    def all_boards(self) -> tuple[Board, ...]:
        return (*filter(None, [self.board]), *self.boards)
