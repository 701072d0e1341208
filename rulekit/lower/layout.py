"""Where everything is in memory: constants, then the state, then working space."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from attrs import Factory, define

from rulekit.check import actions
from rulekit.check.analysis.secrecy import Secrecy
from rulekit.check.model import Rules
from rulekit.check.terms import Stat
from rulekit.check.types import CELL, ENTRY, LINK, PIECE, SPACE, TARGET, Constant, Type
from rulekit.core.subset import record_fields
from rulekit.source import limits

RUNTIME = Path(__file__).parent / "runtime"
MASK_BITS = 64
_WALK_ROWS = ("IS_OPEN", "IS_REACHED", "CAME_FROM", "STEPS_TO", "QUEUE")


@cache
def fields_of(record: str) -> dict[str, int]:
    """The offsets in one of the run-time library's records."""
    return record_fields(RUNTIME / "links.py", record)


@define
class Records:
    """One record for each holder of a sort, from holder 0, which is nothing and stays blank."""

    size: int = 0
    count: int = 0
    start: int = 0
    first: int = 0  # what to take off a holder's value for its index


@define
class Layout:
    rules: Rules
    option_size: int
    holders: dict[str, Records]
    secrecy: Secrecy
    stats: dict[Stat, int] = Factory(dict)  # offsets in their holder's record
    shadows: dict[Stat, int] = Factory(dict)  # of each secret stat's marks, which its cover follows
    parts: dict[str, int] = Factory(dict)  # offsets in a piece's record, by their names in links
    counts: range = range(0)  # the words that count what is secret, which a phase's seats add to
    at: dict[str, int] = Factory(dict)  # addresses, by their names in `runtime/links.py`
    size: int = 0

    def reserve(self, name: str, words: int) -> int:
        self.at[name] = self.size
        self.size += words
        return self.at[name]

    @property
    def world_size(self) -> int:
        return self.at["STACK"] - self.at["WORLD"]

    @property
    def kept_size(self) -> int:
        """Enough for what `begin_preview` keeps."""
        return len(fields_of("Kept")) + self.at["STACK"] - self.at["STATE"]

    @property
    def zone_size(self) -> int:
        return self.rules.piece_limit + 1

    @property
    def set_words(self) -> int:
        """How many words a set of cells has."""
        return -(-self.rules.board.size // MASK_BITS)

    @property
    def bundle_stride(self) -> int:
        """A set of one word lies in its option's own row."""
        return -(-self.set_words // self.option_size) if self.set_words > 1 else 0

    def register(self, name: str) -> int:
        """The address of a field of `game` or of `work`."""
        owner = "game" if name in fields_of("Game") else "work"
        return self.at[owner] + fields_of(owner.title())[name]

    def room_for(self, kind: Type) -> int:
        """How many items a stat of this type can hold: 0 if it is not a list."""
        rules = self.rules
        most = {
            CELL: rules.board.size,
            LINK: len(rules.board.links),
            SPACE: len(rules.spaces),
            ENTRY: len(rules.entries),
            PIECE: rules.piece_limit,
            TARGET: rules.piece_limit + len(rules.players),
        }
        return max(most.get(kind.item, 0), limits.MAX_STAT_LIST) if kind.item else 0

    def stat_address(self, stat: Stat, holder: int) -> int:
        records = self.holders[stat.holder]
        return records.start + max(holder - records.first, 0) * records.size + self.stats[stat]

    def cover_address(self, stat: Stat, holder: int) -> int:
        return self.stat_address(stat, holder) - self.stats[stat] + self.shadows[stat] + 1

    def holders_of(self, sort: str) -> range:
        """The value of every holder of a sort. The game's is 0."""
        records = self.holders[sort]
        return (
            range(1) if sort == "game" else range(records.first + 1, records.first + records.count)
        )

    def zone_address(self, place: int) -> int:
        return self.at["ZONES"] + (place - self.rules.board.size) * self.zone_size


def _stored_stats(rules: Rules) -> list[Stat]:
    parts = (
        (one.on, one.ends, one.coming, one.value, one.coming_value, one.awaits)
        for one in rules.statuses.values()
    )
    return [*rules.stats, *(stat for status in parts for stat in status if stat)]


def _make_room_for_secrets(layout: Layout) -> dict[str, int]:
    """Lengthens the records. Gives where the rows of counts start in the game's own."""
    rules, secrecy, pieces = layout.rules, layout.secrecy, layout.holders["piece"]
    for stat in rules.secret_stats:
        layout.shadows[stat] = layout.holders[stat.holder].size
        layout.holders[stat.holder].size += 2 + layout.room_for(stat.type)
    for name, words in {
        "MARKS": (1 + pieces.size - fields_of("Piece")["kind"]) * secrecy.has_covers,
        "SHAPE": rules.has_footprints and bool(rules.hidden_boards),
        "LEFT": secrecy.has_removals,
        "FACTS": 2 * limits.MAX_FACTS_KEPT * bool(rules.facts),
    }.items():
        layout.parts[name] = pieces.size
        pieces.size += words
    starts = {}
    for name, words in {
        "KNOWN_CELLS": (rules.board.size + 1) * bool(rules.screens),
        "KNOWN_KINDS": (rules.board.size + 1) * bool(rules.screens),
        "UNTOLD": (len(rules.players) + 1) * secrecy.has_untold_decisions,
        "SET_UNSEEN": (rules.spaces.start - rules.board.size) * len(secrecy.drawn),
    }.items():
        starts[name] = layout.holders["game"].size
        layout.holders["game"].size += words
    return starts


def plan_layout(secrecy: Secrecy, constant_words: int) -> Layout:
    rules = secrecy.rules
    asks = [one for one in rules.actions() if isinstance(one, actions.Ask)]
    arities = [len(one.binders) for one in asks] + [len(move.binders) for move in rules.moves]
    seats, cells, pieces = len(rules.players) + 1, rules.board.size + 1, rules.piece_limit + 1
    holders = {
        "game": Records(count=1),
        "player": Records(count=seats),
        "cell": Records(count=cells),
        "link": Records(count=len(rules.board.links) + 1, first=rules.board.first_link - 1),
        "space": Records(count=len(rules.spaces) + 1, first=rules.spaces.start - 1),
        "piece": Records(len(fields_of("Piece")), pieces),
    }
    layout = Layout(rules, 1 + max(arities, default=0), holders, secrecy, size=constant_words)
    for stat in _stored_stats(rules):
        layout.stats[stat] = holders[stat.holder].size
        holders[stat.holder].size += 1 + layout.room_for(stat.type)
    counts, reserve = _make_room_for_secrets(layout), layout.reserve
    layout.at["STATE"] = reserve("game", len(fields_of("Game")))
    reserve("RETURNS", seats)
    reserve("POSITIONS", rules.position_limit + bool(rules.position))
    layout.at["WORLD"] = layout.size
    for sort, records in holders.items():
        records.start = reserve(f"{sort.upper()}S_START", records.size * records.count)
    layout.at["PIECES"] = holders["piece"].start
    has_piles = bool(rules.spaces) or any(zone.ordered for zone in rules.zones.values())
    has_piles |= rules.board.has_stacks
    layout.at |= {name: layout.at["WORLD"] + start for name, start in counts.items()}
    layout.counts = range(layout.at["UNTOLD"], layout.at["WORLD"] + holders["game"].size)
    for name, words in {
        "OUT": 1,
        "PIECE_AT": cells,
        "BENEATH": pieces * rules.board.has_stacks,
        "NEXT_CELL": cells * rules.has_footprints,
        "KIND_MASKS": (len(rules.entries) + 1) * layout.set_words,
        "OWNER_MASKS": seats * layout.set_words,
        "PLACED": pieces * has_piles * rules.has_phases,
        "TRACKED": (rules.last_place + 1) * rules.has_secrets,
        "ZONES": (rules.last_place - rules.board.size + 1) * pieces * (rules.last_place >= cells),
    }.items():
        reserve(name, words)
    world = layout.size - layout.at["WORLD"]
    reserve("STACK", limits.MAX_LIST_WORDS + seats * world * rules.has_phases)
    layout.at["STACK_END"] = layout.size
    piece_size = holders["piece"].size
    for name, words in {
        "work": len(fields_of("Work")),
        "CHOSEN": layout.option_size,
        "OPTIONS": (limits.MAX_OPTIONS + 1) * (layout.option_size + 1),
        "BUNDLES": (limits.MAX_OPTIONS + 1) * layout.option_size * layout.bundle_stride,
        "CODES": limits.MAX_OPTIONS * layout.option_size,  # for each name, what has been offered
        "CODED": limits.MAX_OPTIONS * layout.option_size,  # the first piece with each of those
        "CHAIN": rules.depth_limit,
        "BEING_READ": rules.depth_limit,
        **dict.fromkeys(_WALK_ROWS, rules.last_place + 1),
        "KEYS": pieces,
        "UNSEEN": pieces + rules.last_place - rules.board.size + len(rules.hidden_boards),
        **dict.fromkeys(("STACKED", "FACE_WANTED", "OUTLINE_OF", "TURNS_OF"), pieces),
        **dict.fromkeys(("FOOTPRINT", "LEFT_CELLS", "OTHER_CELLS", "NEEDS"), cells),
        "OUTLINES": 2 * cells,
        "LOST": pieces * len(rules.screens),
        "FACES": pieces * (piece_size + 1),
        "GATHERED": limits.MAX_LIST_WORDS,
        "PREVIOUS": world,
        "KEPT": layout.kept_size * len(rules.previewed_moves),
        "SURVEY": world,
        "EVENTS": limits.MAX_EVENT_WORDS + piece_size,
    }.items():
        reserve(name, words)
    return layout


@define
class Constants:
    """The start of memory. Word 0 is 0, so that `nothing` is also the empty list."""

    words: list[int] = Factory(lambda: [0])
    _rows: dict[tuple[int, ...], int] = Factory(lambda: {(0,): 0})

    def row(self, words: Iterable[int]) -> int:
        row = tuple(words)
        if row not in self._rows:
            self._rows[row] = len(self.words)
            self.words.extend(row)
        return self._rows[row]

    def word(self, value: Constant) -> int:
        """A number as itself, and a list as its address."""
        return value if isinstance(value, int) else self.row([len(value), *map(self.word, value)])
