"""A checked game: all that later stages know of a rule file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from attrs import Factory, define, frozen

from rulekit.check.actions import (
    Action,
    Actions,
    Fact,
    Guard,
    Routine,
    Status,
    actions_in,
    selection_in,
)
from rulekit.check.board import DIRECTIONS, Board, Part, column_name
from rulekit.check.corrections import Corrections
from rulekit.check.shapes import Shape
from rulekit.check.terms import (
    Binder,
    Formula,
    Let,
    Stat,
    Term,
    Value,
    Var,
    has_preview,
    operands,
    walk,
)
from rulekit.check.types import (
    COLUMN,
    DIRECTION,
    ENTRY,
    FLAG,
    NUMBER,
    PLAYER,
    SHAPE,
    Constant,
    Type,
)
from rulekit.source.nodes import Place
from rulekit.syntax import declarations


@frozen
class Player:
    name: str
    color: str
    glyph: str | None


@frozen
class Parameter:
    name: str
    place: Place  # of its value
    value: int | bool  # of the seats with none of their own; if there are none, the first seat's
    low: int | None
    high: int | None
    step: int
    text: str
    by_seat: tuple[int | bool, ...] = ()  # each seat's value, if they differ
    own_seats: tuple[str, ...] = ()  # the seats that setting the parameter itself leaves alone


@frozen
class Face:
    """An entry at one level, as people read it."""

    texts: Mapping[str, str]
    keywords: tuple[str, ...]
    fields: Mapping[str, tuple[Type, Constant]]  # those whose value is fixed
    words: Mapping[str, str]  # its cells in a spreadsheet's columns of plain words


@frozen
class CardFace:
    """What the file says of a catalog's cards. `present` fills in the rest."""

    parts: Mapping[str, tuple[str, ...]] = Factory(dict)  # such as `top left`, with its fields
    back: str = ""  # a picture's key
    size: str = ""
    counts: Mapping[int, int] = Factory(dict)  # to print, by entry


@define(eq=False)
class Entry:
    id: int  # from 1, across catalogs
    number: int  # from 1, in its catalog
    name: str
    title: str
    catalog: str
    place: Place
    glyph: str | None
    color: str | None
    top_level: int
    is_titled: bool = False  # whether the title is the designer's, and not made from the name
    faces: tuple[Face, ...] = ()  # one for each level


@define(eq=False)
class Decks:
    """The file's `decks`. Decks and cards are entries, and go by their ids."""

    cards: dict[int, dict[int, int]] = Factory(dict)  # by deck, the count of each card
    seated: tuple[int, ...] = ()  # those that a seat may have
    stat: Stat | None = None  # each seat's; one that starts as nothing is drawn before setup
    draw: Term | None = None
    starts: dict[Stat, dict[int, Constant]] = Factory(dict)  # of players' stats, by deck

    @property
    def given(self) -> tuple[int, ...]:
        """Those that some seat starts with, and 0 if any seat draws one."""
        starts = (self.stat.by_seat or (self.stat.start,)) if self.stat else ()
        return tuple(one for one in starts if isinstance(one, int))

    @property
    def in_play(self) -> tuple[int, ...]:
        """Those that a seat may have in a game."""
        return tuple(one for one in self.seated if 0 in self.given or one in self.given)

    @property
    def are_characters(self) -> bool:
        """Whether seats have decks, and none of those has any cards."""
        return bool(self.seated) and not any(self.cards[one] for one in self.seated)

    def holding(self, card: int) -> tuple[int, ...]:
        """The decks in play that have this card."""
        return tuple(one for one in self.in_play if card in self.cards[one])


@define(eq=False)
class Zone:
    name: str
    place: Place
    places: range  # one, or one for each player
    each_player: bool
    ordered: bool
    shown: bool
    lies: str = ""  # how it is shown, if the file says
    text: str = ""
    seen_by: Formula | None = None  # of the owner; None is everyone
    picture: tuple[str, str] | None = None  # the catalog of bands, and the field that names one
    number: int = 0  # in a numbered row of zones, which are named `pile 1`, `pile 2` ...

    @property
    def declared_name(self) -> str:
        return self.name.partition(" ")[0]


@frozen
class Pool:
    name: str  # empty for the pool of all the other hidden zones
    owner: int
    places: tuple[int, ...]


@frozen
class Region:
    name: str
    owner: int
    cells: tuple[int, ...]


@frozen
class WrittenTable:
    """A look-up table, as people read it."""

    types: tuple[Type, ...]  # of its keys, then of its values
    rows: Mapping[tuple[int, ...], Constant]


@frozen(eq=False)
class Move:
    verb: str
    title: str
    text: str
    binders: tuple[Binder, ...]
    guards: tuple[Guard, ...]
    routine: Routine  # of `me` and what was chosen
    effect: Routine  # for `afterwards`: the same, but given any selection and not asking for it


@frozen(eq=False)
class Ability:
    """Where a trigger or a standing effect comes from."""

    entries: frozenset[int] = frozenset()  # none for a rule or a status
    copiers: frozenset[int] = frozenset()  # entries that have it while acting as one of those
    places: tuple[range, ...] = ()  # where its piece must be; none for "about this piece"

    @property
    def kinds(self) -> list[int]:
        """The entries whose pieces may have it."""
        return sorted(self.entries | self.copiers)


@frozen(eq=False)
class Trigger:
    event: str
    crossing: range | None  # the places that are entered or left
    before: bool
    ability: Ability
    routine: Routine  # of me, this, entry, level and the event's values


@frozen(eq=False)
class StandingEffect:
    title: str
    place: Place
    ability: Ability
    status: Status | None
    parameters: tuple[Var, Var, Var]  # this, entry, level
    body: Actions


@frozen(eq=False)
class Ending:
    """One way for the game to end. Its formulas take `me`."""

    title: str
    place: Place
    text: str
    when: Formula | None
    at_once: bool
    winners: Formula | None
    highest: tuple[Formula, ...]
    stakes: Formula | None
    show: Formula | None  # lines of cells


@frozen(eq=False)
class Preference:
    """A preference, for the options of one form. Its formulas take `me` and what is chosen."""

    verb: str
    form: tuple[tuple[str, Type], ...]  # the name and the type of each thing chosen
    test: Formula
    highest: Formula | None


@frozen(eq=False)
class Strategy:
    name: str
    place: Place
    text: str
    preferences: tuple[tuple[Preference, ...], ...]
    otherwise: str  # the bot that decides the rest


@frozen(eq=False)
class Step:
    written: declarations.Step
    given: Routine | None
    expect: tuple[Formula, ...]  # of `me`


@frozen(eq=False)
class Test:
    written: declarations.Test
    steps: tuple[Step, ...]  # its own, without those of the test that it follows


@frozen
class Lasting:
    """What may still name a removed piece when a new one is made."""

    names: frozenset[Var]
    making: frozenset[Routine]  # the rules that may lead to a piece being made


def _faults(fault: Term) -> list[Term]:
    """The reasons that a selection's guards give."""
    if isinstance(fault, Let):
        return _faults(fault.body)
    sides = operands(fault, "if")
    return [sides[2], *_faults(sides[1])] if sides else []


@define(eq=False)
class Rules:
    """A checked game. The checker fills it in, and after that it is only read.

    Players count from 1 here, as do entries. Places are numbered cells first, then zones, then
    the spaces of the track.
    """

    name: str
    place: Place
    corrected: Corrections
    text: str = ""
    players: tuple[Player, ...] = ()
    seat_counts: range = range(0)
    parameters: dict[str, Parameter] = Factory(dict)
    board: Board = Factory(Board)
    shapes: list[Shape] = Factory(list)  # as values, they count from 1
    screens: dict[Part, Formula] = Factory(dict)  # who sees where a piece is, given its owner
    backs: dict[Part, Formula] = Factory(dict)  # who sees its face
    regions: list[Region] = Factory(list)
    zones: dict[str, Zone] = Factory(dict)
    spaces: range = range(0)
    track_loops: bool = False
    pools: list[Pool] = Factory(list)
    stats: list[Stat] = Factory(list)  # the designer's own
    secret_stats: dict[Stat, Formula] = Factory(dict)  # who sees each, given its holder
    facts: list[Fact] = Factory(list)
    statuses: dict[str, Status] = Factory(dict)
    prohibitions: dict[str, Stat] = Factory(dict)  # by "be moved", "be removed" or a move's verb
    reasons: list[str] = Factory(lambda: [""])
    keywords: dict[str, str] = Factory(dict)
    entries: list[Entry] = Factory(list)
    card_faces: dict[str, CardFace] = Factory(dict)  # by catalog
    decks: Decks = Factory(Decks)
    top_level: int = 1  # of any entry
    tables: dict[str, WrittenTable] = Factory(dict)
    label: tuple[str | Stat | None, ...] = ()  # None stands for the kind
    label_forms: dict[Stat | None, str] = Factory(dict)  # where an entry shows its name or glyph
    acts_as: Formula | None = None  # of a piece
    house_rules: dict[str, str] = Factory(dict)  # the text of each of `rules`, by title
    triggers: list[Trigger] = Factory(list)
    standings: list[StandingEffect] = Factory(list)
    moves: list[Move] = Factory(list)
    routines: list[Routine] = Factory(list)  # setup and flow first
    endings: list[Ending] = Factory(list)
    position: list[Formula] = Factory(list)  # its parts, if anything asks for `repeats`
    standing: Formula | None = None
    strategies: list[Strategy] = Factory(list)
    invariants: list[Formula] = Factory(list)
    measures: list[Formula] = Factory(list)
    targets: tuple[declarations.Target, ...] = ()
    tests: list[Test] = Factory(list)
    decision_limit: int = 0
    piece_limit: int = 0
    position_limit: int = 0  # how many are kept
    depth_limit: int = 0  # of rules running inside one another
    lasting: Lasting | None = None
    has_dropouts: bool = False
    has_phases: bool = False
    has_private_blocks: bool = False
    has_prohibitions: bool = False
    has_footprints: bool = False  # whether a piece may cover several cells

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.players) + 1))

    @property
    def last_place(self) -> int:
        return self.spaces.stop - 1

    @property
    def places(self) -> tuple[int, ...]:
        return (*self.board.places, *range(self.board.size + 1, self.spaces.stop))

    @property
    def skips_dropouts(self) -> bool:
        return self.has_dropouts and self.corrected.seats_out

    @property
    def has_secrets(self) -> bool:
        """Whether anything but a simultaneous phase may be kept from a seat."""
        return bool(self.pools or self.secret_stats) or self.has_private_blocks

    @property
    def hidden_boards(self) -> list[Part]:
        return [part for part in self.board.parts if part in self.screens or part in self.backs]

    @property
    def declared_places(self) -> set[int]:
        """Those of the pools whose joint contents everyone is told."""
        return {place for pool in self.pools if pool.name for place in pool.places}

    @property
    def previewed_moves(self) -> list[Move]:
        return [one for one in self.moves if any(has_preview(guard.test) for guard in one.guards)]

    @property
    def has_stakes(self) -> bool:
        """Whether any result is worth other than a win, a draw or a loss."""
        stakes = (ending.stakes.body for ending in self.endings if ending.stakes)
        return not all(isinstance(one, Value) and one.value in (-1, 0, 1) for one in stakes)

    @property
    def is_cooperative(self) -> bool:
        """Whether one plays alone, or every ending treats all the seats alike."""

        def is_all_or_none(winners: Term) -> bool:
            if sides := operands(winners, "if"):
                return all(map(is_all_or_none, sides[1:]))
            return isinstance(winners, Value) and winners.value in (self.seats, (), (0,))

        def is_personal(term: Term) -> bool:
            return any(isinstance(part, Var) and part.name == "me" for part in walk(term))

        return len(self.players) == 1 or (
            any(one.winners or one.stakes for one in self.endings)
            and not any(
                one.highest
                or (one.winners and not is_all_or_none(one.winners.body))
                or (one.stakes and is_personal(one.stakes.body))
                for one in self.endings
            )
        )

    @property
    def has_no_draws(self) -> bool:
        """Whether all play for one win, so that a game which they do not win is lost."""
        return self.is_cooperative and any(ending.winners for ending in self.endings)

    def actions(self) -> Iterator[Action]:
        """Every statement that can be run, which leaves out those of standing effects."""
        return (action for routine in self.routines for action in actions_in(routine.body))

    def shape_value(self, shape: Shape) -> Value:
        if shape not in self.shapes:
            self.shapes.append(shape)
        return Value(SHAPE, self.shapes.index(shape) + 1)

    def zones_called(self, name: str) -> list[Zone]:
        """The zone that is declared under this name, or all of a numbered row."""
        return [zone for zone in self.zones.values() if zone.declared_name == name]

    def zone_at(self, place: int) -> tuple[Zone, int] | None:
        """The zone with this place number, and its owner (0 if it is shared)."""
        for zone in self.zones.values():
            if place in zone.places:
                return zone, place - zone.places.start + 1 if zone.each_player else 0
        return None

    def reasons_against(self, move: Move) -> list[str]:
        """The reasons that its own guards can give for refusing it."""
        reasons = [guard.reason for guard in move.guards]
        if selection := selection_in(move.routine.body):
            reasons += _faults(selection.fault)
        numbers = (reason.value for reason in reasons if isinstance(reason, Value))
        return [self.reasons[number] for number in numbers if isinstance(number, int) and number]

    def describe_by_seat(self, texts: Iterable[str]) -> str:
        """A text for each seat, as one: `10 (North) or 8 (South)`, or `10` if all are alike."""
        seats: dict[str, list[str]] = {}
        for player, text in zip(self.players, texts, strict=True):
            seats.setdefault(text, []).append(player.name)
        if len(seats) == 1:
            return next(iter(seats))
        return " or ".join(f"{text} ({', '.join(names)})" for text, names in seats.items())

    def describe(self, kind: Type, value: Constant) -> str:
        """A value as it is written in a move or a text. A piece is not a constant."""
        if isinstance(value, tuple):
            return ", ".join(self.describe(kind.item or kind, item) for item in value)
        if kind == NUMBER:
            return str(value)
        if kind == FLAG:
            return "yes" if value else "no"
        if not value:
            return "nothing"
        if kind == PLAYER:
            return self.players[value - 1].name
        if kind == ENTRY:
            return self.entries[value - 1].name
        if kind == SHAPE:
            return self.shapes[value - 1].name
        if kind == COLUMN:
            return column_name(value)
        if kind == DIRECTION:
            return list(DIRECTIONS)[value - 1]
        if found := self.zone_at(value):
            zone, owner = found
            return f"{self.players[owner - 1].name}'s {zone.name}" if owner else zone.name
        return self.board.cell_name(value)
