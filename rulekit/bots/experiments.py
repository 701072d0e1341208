"""What the balance lab may change for some seats, in the game and in every bot's thinking."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from rulekit.bots.memory import MOST_STAND_INS, Memory
from rulekit.bots.results import MoveKind
from rulekit.check.model import Rules
from rulekit.engines import Machine
from rulekit.lower.layout import fields_of


@frozen
class Experiment:
    """Seats count from 0, and entries are given by their ids."""

    seats: tuple[int, ...]
    banned: tuple[MoveKind, ...] = ()  # they lose these options, unless none would remain
    banned_for_all: tuple[MoveKind, ...] = ()
    level: int = 0  # the only one that a ban is for, or 0 for any
    forced: MoveKind | None = None  # they make this kind of move whenever they can
    blanked: int = 0  # its effects, triggers and standing effects do nothing for them
    swapped: int = 0  # as it is dealt to them, it turns into one of the stand-ins
    stand_ins: tuple[int, ...] = ()
    decks: tuple[int, ...] = ()  # by seat: one in place of the deck that it would draw, or 0
    # For the lab to fill `decks` from, each in turn: a side's own deck, and perhaps its rival's.
    lineups: tuple[tuple[int, ...], ...] = ()

    @classmethod
    def of_ban(cls, memory: Memory, seat: int, entry: int, level: int) -> Experiment:
        """Takes away every option that names an entry."""
        verbs = memory.verbs if 0 < entry < memory.links["ENTRY_SLOTS"] else ()
        return cls((seat,), tuple((verb, entry) for verb in verbs), level=level)

    def set_up(self, machine: Machine, memory: Memory, rules: Rules) -> None:
        links, own = memory.links, _bits(self.seats)
        everyone = _bits(range(len(rules.players)))
        if self.forced:
            slot, slots = memory.slot_of(self.forced), range(len(memory.spans["BANS"]))
            machine.write(links["BANS"], [own * (one != slot) for one in slots])
            machine.write(memory.register("run", "restricted"), [own])
        for kinds, seats in ((self.banned, own), (self.banned_for_all, everyone)):
            for kind in kinds:
                machine.write(links["BANS"] + memory.slot_of(kind), [seats])
                machine.write(memory.register("run", "restricted"), [seats])
        machine.write(memory.register("run", "banned_level"), [self.level])
        for name, value in {"seats": own, "blanked": self.blanked, "swapped": self.swapped}.items():
            machine.write(links["experiment"] + fields_of("Experiment")[name], [value])
        for address, deck in zip(memory.first_decks, self.decks, strict=False):
            if deck:
                machine.write(address, [deck])
        stand_ins = self.stand_ins[:MOST_STAND_INS]
        machine.write(links["STAND_INS"], [len(stand_ins), *stand_ins])
        machine.write(links["TOP_LEVELS"], [1, *(entry.top_level for entry in rules.entries)])


def _bits(seats: Iterable[int]) -> int:
    return sum(2 << seat for seat in seats)
