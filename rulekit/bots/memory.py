"""Where the bots keep their work: the values of the names in `runtime/links.py`."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from attrs import frozen

from rulekit.bots.bot import Bot
from rulekit.check.types import ENTRY, PIECE
from rulekit.core.subset import record_fields
from rulekit.lower import Compiled
from rulekit.source import limits

RUNTIME = Path(__file__).parent / "runtime"
SEED_MASK = 2**53 - 1  # so that a seed is exact in JSON
SEED_STEP = 5_566_755_282_872_655  # odd, and 0.618 of the range: near seeds share no games

_MOST_SLOTS = 2**19
_MOST_DEPTH = 200
_ROW_WORDS = 2**17


@cache
def fields_of(record: str) -> dict[str, int]:
    return record_fields(RUNTIME / "links.py", record)


@frozen
class Memory:
    links: dict[str, int]
    spans: dict[str, range]  # of each row and record
    fresh: range  # what each batch starts with as zeros
    verbs: tuple[str, ...]

    def register(self, record: str, name: str) -> int:
        return self.links[record] + fields_of(record.title())[name]

    def size_for(self, bot: Bot) -> int:
        """The nodes come last, so that memory need only hold as many as a search can use."""
        most = (bot.simulations or _MOST_SLOTS) if bot.kind == "mcts" else 0
        slots = 4 * (most + 2 * limits.MAX_OPTIONS + 1)
        return self.links["NODES"] + min(slots, _MOST_SLOTS) * len(fields_of("Node"))


def plan_memory(compiled: Compiled) -> Memory:
    rules, layout = compiled.rules, compiled.layout
    seats, measures = len(rules.players) + 1, len(rules.measures)
    verbs = tuple(dict.fromkeys(choice.verb for choice in compiled.choices))
    names_entries = any(kind in (ENTRY, PIECE) for one in compiled.choices for kind in one.types)
    entry_slots = len(rules.entries) + 1 if names_entries else 1
    level_slots = rules.top_level + 1
    faces = (len(rules.entries) + 1) * level_slots
    row = len(fields_of("Row")) + seats - 1 + measures + len(verbs) * entry_slots
    rows = max(_ROW_WORDS // row, 1)
    state = layout.at["STACK_END"] - layout.at["STATE"] + 1
    sizes = {
        **{name: len(fields_of(name.title())) for name in ("ban", "run", "totals")},
        **dict.fromkeys(("BOT_KINDS", "BOT_SIMULATIONS", "STREAMS", "WINS", "RETURN_SUMS"), seats),
        "ENDINGS": len(rules.endings),
        "SUMS": (1 + measures) * len(fields_of("Sums")),
        "MOVE_COUNTS": len(verbs) * entry_slots,
        **dict.fromkeys(("OFFERED", "TAKEN", "LAST_OFFERED", "FIRED"), faces),
        "ARRIVED": rules.grid.size + 1,
        "search": len(fields_of("Search")),
        "WHOLE": len(fields_of("Node")),
        "REWARDS": seats,
        "PATH": _MOST_DEPTH + 2,
        **dict.fromkeys(("PERMITTED", "CHILDREN"), limits.MAX_OPTIONS),
        "CANDIDATES": (limits.MAX_OPTIONS + 1) * len(fields_of("Candidate")),
        "ROWS": rows * row,
        **dict.fromkeys(("REAL", "KNOWN", "SAMPLE", "FORK"), state),
        "NODES": 0,
    }
    spans, end = {}, layout.size
    for name, words in sizes.items():
        spans[name] = range(end, end + words)
        end += words
    links = {
        **{name: span.start for name, span in spans.items()},
        "HAS_STANDING": rules.standing is not None,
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
    }
    return Memory(links, spans, range(layout.size, links["search"]), verbs)
