"""Where the bots keep their work: the values of the names in `runtime/links.py`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import cycle
from pathlib import Path

from attrs import frozen

from rulekit.bots.bot import Bot
from rulekit.check.types import ENTRY, PIECE, TARGET
from rulekit.core.subset import record_fields
from rulekit.lower import Compiled
from rulekit.lower.layout import fields_of
from rulekit.source import limits

_RUNTIME = Path(__file__).parent / "runtime"
RUNTIME_FILES = tuple(sorted(_RUNTIME.rglob("[a-z]*.py")))
SEED_MASK = 2**53 - 1  # so that a seed is exact in JSON
SEED_STEP = 5_566_755_282_872_655  # odd, and 0.618 of the range: near seeds share no games
MOST_STAND_INS = 256
LONGEST_LOGGED = 10_000  # decisions of one game

_MOST_SLOTS = 2**19
_MOST_DEPTH = 200
_ROW_WORDS = 2**17
_LOG_WORDS = 2**15


@cache
def record_of(record: str) -> dict[str, int]:
    """The offsets in one of the bots' records."""
    try:
        return record_fields(_RUNTIME / "links.py", record)
    except KeyError:
        return record_fields(_RUNTIME / "learning" / "links.py", record)


@frozen(eq=False)
class Addition:
    """What the learner adds to the bots' memory. Its tables come first."""

    tables: tuple[int, ...]
    links: dict[str, int]
    fresh: dict[str, int]  # the sizes of the rows that must start as zeros
    sizes: dict[str, int]


@frozen
class Memory:
    links: dict[str, int]
    spans: dict[str, range]  # of each row and record
    fresh: tuple[range, ...]  # what each batch starts with as zeros
    verbs: tuple[str, ...]
    first_decks: dict[int, int]  # by seat: where a new game reads its deck, and the file's own

    def register(self, record: str, name: str) -> int:
        return self.links[record] + record_of(record.title())[name]

    def slot_of(self, kind: tuple[str, int]) -> int:
        """Where a verb with an entry is in the rows that go by kind of move."""
        return self.verbs.index(kind[0]) * self.links["ENTRY_SLOTS"] + kind[1]

    def size_for(self, bot: Bot) -> int:
        """The nodes come last, so that memory need only hold as many as a search can use."""
        most = (bot.simulations or _MOST_SLOTS) if bot.kind == "mcts" else 0
        if bot.kind == "trained" and bot.simulations:
            most = _MOST_SLOTS
        slots = 4 * (most + 2 * limits.MAX_OPTIONS + 1)
        return self.links["NODES"] + min(slots, _MOST_SLOTS) * len(record_of("Node"))


def plan_memory(compiled: Compiled, addition: Addition | None = None) -> Memory:
    """An addition's tables start where the nodes would without it."""
    rules, layout = compiled.rules, compiled.layout
    seats, measures = len(rules.players) + 1, len(rules.measures)
    verbs = tuple(dict.fromkeys(choice.verb for choice in compiled.choices))
    names_entries = any(
        kind in (ENTRY, PIECE, TARGET) for one in compiled.choices for kind in one.types
    )
    entry_slots = len(rules.entries) + 1 if names_entries else 1
    level_slots = rules.top_level + 1
    faces = (len(rules.entries) + 1) * level_slots
    kinds = len(verbs) * entry_slots
    row = len(record_of("Row")) + seats - 1 + measures + kinds
    rows = max(_ROW_WORDS // row, 1)
    state = layout.at["STACK_END"] - layout.at["STATE"] + 1
    sizes = {
        **{name: len(record_of(name.title())) for name in ("run", "totals")},
        "experiment": len(fields_of("Experiment")),
        **dict.fromkeys(("BOT_KINDS", "BOT_SIMULATIONS", "BOT_STRATEGIES"), seats),
        **dict.fromkeys(("STREAMS", "WINS", "RETURN_SUMS"), seats),
        "ENDINGS": len(rules.endings),
        "SUMS": (1 + measures) * len(record_of("Sums")),
        **dict.fromkeys(("MOVE_COUNTS", "BANS", "OPEN", "LAST_OPEN", "GAINED", "APPLIED"), kinds),
        **dict.fromkeys(("OFFERED", "TAKEN", "LAST_OFFERED", "FIRED", "LAST_STOOD"), faces),
        **dict.fromkeys(("DEALT", "TOP_LEVELS"), len(rules.entries) + 1),
        "BITES": 1,
        "STAND_INS": MOST_STAND_INS + 1,
        "ARRIVED": rules.board.size + 1,
        "search": len(record_of("Search")),
        "WHOLE": len(record_of("Node")),
        "REWARDS": seats,
        "PATH": _MOST_DEPTH + 2,
        **dict.fromkeys(("PERMITTED", "CHILDREN"), limits.MAX_OPTIONS),
        "CANDIDATES": (limits.MAX_OPTIONS + 1) * len(record_of("Candidate")),
        "ROWS": rows * row,
        "LOG": _LOG_WORDS + min(rules.decision_limit, LONGEST_LOGGED) + 1,
        **dict.fromkeys(("REAL", "SAMPLE", "FORK"), state),
    }
    if addition:
        sizes |= {"TABLES": len(addition.tables), **addition.fresh, **addition.sizes}
    sizes["NODES"] = 0
    spans, end = {}, layout.size
    for name, words in sizes.items():
        spans[name] = range(end, end + words)
        end += words
    links = {
        **{name: span.start for name, span in spans.items()},
        "HAS_STANDING": rules.standing is not None,
        "HAS_STRATEGIES": bool(rules.strategies),
        "HAS_LEARNER": False,
        "PLAYS_FOR_WINS": not rules.has_stakes,
        "HAS_NO_DRAWS": rules.has_no_draws,
        "LOG_ROOM": _LOG_WORDS,
        "LONGEST_LOGGED": LONGEST_LOGGED,
        "NAMES_ENTRIES": names_entries,
        "MEASURES": measures,
        "ENTRY_SLOTS": entry_slots,
        "LEVEL_SLOTS": level_slots,
        "SEED_STEP": SEED_STEP,
        "SEED_MASK": SEED_MASK,
        "MOST_SLOTS": _MOST_SLOTS,
        "MOST_DEPTH": _MOST_DEPTH,
        "ROW_SIZE": row,
        "MOST_ROWS": rows,
        **(addition.links if addition else {}),
    }
    fresh = [spans[name] for name in addition.fresh] if addition else []
    return Memory(
        links,
        spans,
        (range(layout.size, links["search"]), *fresh),
        verbs,
        dict(_first_decks(compiled)),
    )


def _first_decks(compiled: Compiled) -> Iterator[tuple[int, int]]:
    rules, layout = compiled.rules, compiled.layout
    if stat := rules.decks.stat:
        shift = compiled.links["FIRST_STATE"] - layout.at["STATE"]
        for seat, deck in zip(rules.seats, cycle(rules.decks.given)):
            yield layout.stat_address(stat, seat) + shift, deck
