"""Plays a batch of seeded games inside the compiled module, and reads what was counted."""

from __future__ import annotations

import secrets
import time
from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from weakref import WeakValueDictionary

from attrs import field, frozen

from rulekit.bots.bot import Bot
from rulekit.bots.experiments import Experiment
from rulekit.bots.memory import SEED_MASK, SEED_STEP, Memory, record_of
from rulekit.bots.readiness import ready
from rulekit.bots.results import Column, Detail, Face, MoveKind, Results, Sums, merge_details
from rulekit.bots.workshop import Workshop, workshop_for
from rulekit.core.nodes import Trap
from rulekit.engines import Machine
from rulekit.game import Game, Recipe

_LOADED: WeakValueDictionary[Recipe, Game] = WeakValueDictionary()


def _by_seat(bots: Iterable[Bot]) -> tuple[Bot, ...]:
    return tuple(bots)


@frozen
class Batch:
    """Games `first` to `first + count - 1` of the endless row of games that a seed stands for."""

    recipe: Recipe
    bots: tuple[Bot, ...] = field(converter=_by_seat)
    seed: int
    first: int
    count: int
    experiment: Experiment | None = None
    detail: bool = False
    logged: bool = False  # whether the detail holds every move

    def __attrs_post_init__(self) -> None:
        seats = self.recipe.players
        if len(self.bots) != seats or (self.experiment and max(self.experiment.seats) >= seats):
            raise ValueError(f"the bots and the experiment must fit a game of {seats} seats")
        if self.count < 0:
            raise ValueError(f"cannot play {self.count} games")


def draw_seed() -> int:
    """For a run that is given none: short enough to be typed again."""
    return secrets.randbelow(10**9)


def game_seed(seed: int, number: int) -> int:
    """The seed of one game of a run. It fixes the dice, and every bot's choices.

    Game 0 has the run's own seed, so a run of one game with this seed plays that game again.
    """
    return (seed + number * SEED_STEP) & SEED_MASK


def reuse(game: Game) -> None:
    """Spares batches in this process the time to build this game again from its recipe."""
    _LOADED[game.recipe] = game


def loaded(recipe: Recipe) -> Game:
    return _LOADED.get(recipe) or recipe.build()


def prepare(
    batch: Batch, cancelled: Callable[[], bool] | None = None
) -> tuple[Game, tuple[Bot, ...], Workshop]:
    """Builds, trains and compiles what a batch needs, unless that has been done."""
    game = loaded(batch.recipe)
    bots = ready(game, batch.bots, cancelled=cancelled)
    return game, bots, workshop_for(game, None if _is_plain(batch) else bots)


def _is_plain(batch: Batch) -> bool:
    """The plain loop pauses only between games, which is too seldom for the interpreter."""
    is_random = all(bot == Bot("random") for bot in batch.bots)
    return is_random and not (batch.experiment or batch.detail) and batch.recipe.engine == "native"


def run_batch(batch: Batch, cancelled: Callable[[], bool] | None = None) -> Results:
    """Raises RuleError, with the game's seed, or Cancelled soon after `cancelled()` turns true."""
    game, bots, workshop = prepare(batch, cancelled)
    memory = workshop.memory
    size = max(map(memory.size_for, batch.bots))
    export = "play_randomly" if _is_plain(batch) else "play_games"
    with workshop.machine(size) as machine:
        began, counts = time.perf_counter(), _Counts(machine, memory, len(batch.bots))
        _set_up(machine, memory, batch)
        if batch.experiment:
            batch.experiment.set_up(machine, memory, game.rules)
        workshop.seat(machine, dict(enumerate(bots, 1)))
        details = []
        while True:
            try:
                workshop.work(machine, export, cancelled)
            except Trap as trap:
                raise game.failure(trap, machine, counts.register("run", "seed")) from None
            if batch.detail:
                details.append(counts.take_detail())
            if not counts.register("run", "left"):
                break
        detail = merge_details(details) if details else None
        return counts.results(batch.count, detail, time.perf_counter() - began)


def _set_up(machine: Machine, memory: Memory, batch: Batch) -> None:
    run = {
        "next_seed": game_seed(batch.seed, batch.first),
        "left": batch.count,
        "detailed": batch.detail,
        "logged": batch.logged,
    }
    for name, value in run.items():
        machine.write(memory.register("run", name), [int(value)])


@frozen
class _Counts:
    """Reads a batch's counts out of a machine."""

    machine: Machine
    memory: Memory
    seats: int

    def register(self, record: str, name: str) -> int:
        return self.machine.read(self.memory.register(record, name), 1)[0]

    def results(self, games: int, detail: Detail | None, seconds: float) -> Results:
        words = self._take("SUMS")
        decisions, *measures = (
            Sums(games, total, low + (high << 32))
            for total, low, high in zip(words[::3], words[1::3], words[2::3], strict=True)
        )
        return Results(
            games=games,
            wins=self._take("WINS")[1:],
            draws=self.register("totals", "draws"),
            losses=self.register("totals", "losses"),
            unfinished=self.register("totals", "unfinished"),
            returns=self._take("RETURN_SUMS")[1:],
            endings=self._take("ENDINGS"),
            decisions=decisions,
            measures=tuple(measures),
            moves=self._kinds("MOVE_COUNTS"),
            detail=detail,
            seconds=seconds,
            effort=self.register("run", "effort"),
        )

    def take_detail(self) -> Detail:
        """Empties the rows, to make room for more."""
        links, head = self.memory.links, record_of("Row")
        width = links["ROW_SIZE"]
        rows = self.machine.read(links["ROWS"], self._take_register("rows") * width)
        columns: list[Column] = [array("i", rows[word::width]) for word in range(width)]
        measures = len(head) + self.seats
        moves = measures + links["MEASURES"]
        slots = {slot: self._kind(slot) for slot, one in enumerate(columns[moves:]) if any(one)}
        return Detail(
            **{name: columns[word] for name, word in head.items()},
            returns=tuple(columns[len(head) : measures]),
            measures=tuple(columns[measures:moves]),
            moves={kind: columns[moves + slot] for slot, kind in slots.items()},
            slots=slots,
            offered=self._faces("OFFERED", add_levels=False),
            chosen=self._faces("TAKEN", add_levels=True),
            fired=self._faces("FIRED", add_levels=True),
            open=self._kinds("OPEN"),
            gained=self._kinds("GAINED"),
            applied=self._kinds("APPLIED"),
            dealt=self._take("DEALT")[1:],
            bites=self._take("BITES")[0],
            arrivals=self._take("ARRIVED")[1:],
            log=array("i", self.machine.read(links["LOG"], self._take_register("log_words"))),
        )

    def _take_register(self, name: str) -> int:
        value = self.register("run", name)
        self.machine.write(self.memory.register("run", name), [0])
        return value

    def _take(self, name: str) -> tuple[int, ...]:
        """Reads a row of counts, and starts it again from zero."""
        span = self.memory.spans[name]
        words = tuple(self.machine.read(span.start, len(span)))
        self.machine.write(span.start, [0] * len(span))
        return words

    def _kind(self, slot: int) -> MoveKind:
        verb, entry = divmod(slot, self.memory.links["ENTRY_SLOTS"])
        return self.memory.verbs[verb], entry

    def _kinds(self, name: str) -> Counter[MoveKind]:
        counts = enumerate(self._take(name))
        return Counter(dict(sorted((self._kind(slot), n) for slot, n in counts if n)))

    def _faces(self, name: str, *, add_levels: bool) -> Counter[Face]:
        found: Counter[Face] = Counter()
        for slot, count in enumerate(self._take(name)):
            entry, level = divmod(slot, self.memory.links["LEVEL_SLOTS"])
            if entry and count:
                found[entry, level] += count
                if add_levels and level:
                    found[entry, 0] += count
        return found
