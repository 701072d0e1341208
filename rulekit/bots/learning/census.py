"""Looks at random games, to see how large a game's numbers run and which pieces go where."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np
from attrs import Factory, define, frozen
from numpy.typing import NDArray

from rulekit.bots.memory import RUNTIME_FILES, SEED_MASK, SEED_STEP, plan_memory
from rulekit.core.nodes import Trap
from rulekit.engines import start
from rulekit.game import Game
from rulekit.lower.gauges import gauges
from rulekit.lower.layout import fields_of
from rulekit.lower.sites import Outcome

LONGEST_GAME = 20_000  # decisions; the learner takes a longer game for one that never ends
HOLDINGS = "holdings"  # the span of how many pieces a seat has
_GAMES, _FEWEST_GAMES, _DECISIONS = 200, 3, 12_000
_SAMPLED_GAMES = 8  # in which gauges are tested for secrets
_EXPORTS = ("begin_game", "wander", "gauge_of", "sample")


@frozen
class Span:
    """The values that a number was seen to take."""

    low: int = 0
    mean: int = 0
    high: int = 0


@frozen
class Census:
    """Plain data, and the same for the same rules."""

    length: int  # the mean decisions of a game
    has_choices: bool
    has_ended: bool  # whether any game did
    stake: int  # the root mean square of the returns
    spans: dict[str, Span]  # by `stat_key`, or by `gauge_key`
    kinds: list[int]  # the entries of which there were pieces
    spotted: list[list[int]]  # on the board or the track, commonest first: owned (0 or 1), entry
    owned_places: list[int]  # those that held a piece whose owner was not theirs
    repeated_gauges: list[int]  # those that always read as an earlier one
    secret_gauges: list[list[int]]  # a gauge, and 1 if only the others' value is a secret


def stat_key(number: int, *, items: bool = False) -> str:
    """`number` is the stat's place in the layout. A list's own span is that of its length."""
    return f"stat {number}" + " items" * items


def gauge_key(number: int, reading: int) -> str:
    """The readings are the lead over the best other seat, over all the others, and one's own."""
    return f"gauge {number} {reading}"


def take_census(game: Game) -> Census:
    """Raises RuleError, with the seed of the random game that met it."""
    taker = _Taker(game)
    while taker.games < _FEWEST_GAMES or (taker.games < _GAMES and taker.decisions < _DECISIONS):
        seed = taker.games * SEED_STEP & SEED_MASK
        try:
            taker.play(seed)
        except Trap as trap:
            raise game.failure(trap, taker.machine, seed) from None
    return taker.census()


@define
class _Range:
    low: float = math.inf
    high: float = -math.inf
    total: int = 0
    count: int = 0


@define
class _Ranges:
    found: dict[str, _Range] = Factory(dict)

    def add(self, key: str, values: NDArray[np.int64]) -> None:
        if values.size:
            one = self.found.setdefault(key, _Range())
            one.low, one.high = min(one.low, values.min()), max(one.high, values.max())
            one.total += int(values.sum())
            one.count += values.size

    def spans(self) -> dict[str, Span]:
        return {
            key: Span(int(one.low), round(one.total / one.count), int(one.high))
            for key, one in self.found.items()
        }


class _Taker:
    def __init__(self, game: Game) -> None:
        self._rules, self._layout = game.rules, game.compiled.layout
        self._memory = plan_memory(game.compiled)
        program = game.compiled.program(RUNTIME_FILES, self._memory.links)
        self.machine = start(program, _EXPORTS, engine=game.engine, watched=False)
        self.machine.reserve(self._memory.links["NODES"])
        self.games = self.decisions = 0
        self._gauges = range(len(gauges(self._rules)))
        self._ranges = _Ranges()
        self._returns: list[Iterable[int]] = []
        self._kinds: set[int] = set()
        self._spotted: Counter[tuple[int, int]] = Counter()
        self._owned_places: set[int] = set()
        self._secret: dict[int, int] = {}
        self._twins = set(combinations(self._gauges, 2))
        self._strides = random.Random(0)

    def _register(self, name: str) -> int:
        return self.machine.read(self._layout.register(name), 1)[0]

    def play(self, seed: int) -> None:
        self.machine.write(self._memory.register("run", "next_seed"), [seed])
        worlds, gauged = [], []
        for _ in self._positions():
            worlds.append(self.machine.read(self._layout.at["WORLD"], self._layout.world_size))
            gauged.append(self._read_gauges())
            if self._rules.pools and self.games < _SAMPLED_GAMES:
                self._find_secret_gauges(gauged[-1])
        self.games += 1
        self.decisions += self._register("decisions")
        if self._register("outcome") == Outcome.ENDED:
            seats = len(self._rules.players)
            self._returns.append(self.machine.read(self._layout.at["RETURNS"] + 1, seats))
        self._count_worlds(np.array(worlds, dtype=np.int64))
        self._count_gauges(np.array(gauged, dtype=np.int64))

    def _positions(self) -> Iterator[None]:
        """Stops at every decision at first, and less often as the game goes on."""
        options = self.machine.call("begin_game")
        yield
        while options and (made := self._register("decisions")) < LONGEST_GAME:
            options = self.machine.call("wander", 1 + self._strides.randrange(1 + made // 4))
            yield

    def _read_gauges(self) -> list[list[int]]:
        seats = self._rules.seats
        return [
            [self.machine.call("gauge_of", one, seat) for seat in seats] for one in self._gauges
        ]

    def _find_secret_gauges(self, real: list[list[int]]) -> None:
        seat, address = self._register("decider"), self._layout.at["STATE"]
        if not self._register("decision"):
            return
        state = self.machine.read(address, self._register("top") - address)
        self.machine.call("sample", seat, self._strides.getrandbits(32))
        for gauge, (before, after) in enumerate(zip(real, self._read_gauges(), strict=True)):
            if before != after:
                is_own_known = before[seat - 1] == after[seat - 1]
                self._secret[gauge] = min(self._secret.get(gauge, 1), int(is_own_known))
        self.machine.write(address, state)

    def _count_gauges(self, gauged: NDArray[np.int64]) -> None:
        seats = len(self._rules.players)
        self._twins = {(a, b) for a, b in self._twins if (gauged[:, a] == gauged[:, b]).all()}
        for gauge in self._gauges:
            for seat in range(seats):
                own, others = gauged[:, gauge, seat], np.delete(gauged[:, gauge], seat, axis=1)
                best = others.max(axis=1) if seats > 1 else 0
                readings = own - best, (seats - 1) * own - others.sum(axis=1), own
                for reading, values in enumerate(readings):
                    self._ranges.add(gauge_key(gauge, reading), values)

    def _records(self, worlds: NDArray[np.int64], sort: str) -> NDArray[np.int64]:
        """A row for each holder of a sort in each world. Of pieces, only those in play."""
        holders = self._layout.holders[sort]
        first = holders.start - self._layout.at["WORLD"]
        words = worlds[:, first : first + holders.size * holders.count]
        records = words.reshape(len(worlds), holders.count, holders.size)[:, sort != "game" :]
        records = records.reshape(records.shape[0] * records.shape[1], holders.size)
        return records[records[:, fields_of("Piece")["place"]] > 0] if sort == "piece" else records

    def _count_worlds(self, worlds: NDArray[np.int64]) -> None:
        rules, layout = self._rules, self._layout
        records = {sort: self._records(worlds, sort) for sort in layout.holders}
        for number, (stat, word) in enumerate(layout.stats.items()):
            values = records[stat.holder][:, word]
            self._ranges.add(stat_key(number), values)
            if room := layout.room_for(stat.type):
                items = records[stat.holder][:, word + 1 : word + 1 + room]
                self._ranges.add(
                    stat_key(number, items=True), items[np.arange(room) < values[:, None]]
                )
        self._count_holdings(worlds)
        columns = [fields_of("Piece")[name] for name in ("place", "kind", "owner")]
        found = Counter(map(tuple, records["piece"][:, columns].tolist()))
        for (place, kind, owner), count in found.items():
            self._kinds.add(kind)
            if (zone := rules.zone_at(place)) is None:
                self._spotted[int(owner > 0), kind] += count
            elif owner not in (0, zone[1]):
                self._owned_places.add(place)

    def _count_holdings(self, worlds: NDArray[np.int64]) -> None:
        """How many pieces the first seat owns, or has in its zones with no owner."""
        pieces, fields = self._layout.holders["piece"], fields_of("Piece")
        first = pieces.start - self._layout.at["WORLD"]
        words = worlds[:, first : first + pieces.size * pieces.count]
        place, owner = (words[:, fields[name] :: pieces.size] for name in ("place", "owner"))
        zones = [zone.places[0] for zone in self._rules.zones.values() if zone.each_player]
        is_held = ((owner == 1) & (place > 0)) | ((owner == 0) & np.isin(place, zones))
        self._ranges.add(HOLDINGS, is_held.sum(axis=1))

    def census(self) -> Census:
        returns = [one for game in self._returns for one in game]
        return Census(
            length=max(round(self.decisions / self.games), 1),
            has_choices=bool(self.machine.read(self._memory.register("run", "listings"), 1)[0]),
            has_ended=bool(returns),
            stake=math.isqrt(sum(one * one for one in returns) // max(len(returns), 1)),
            spans=self._ranges.spans(),
            kinds=sorted(self._kinds),
            spotted=[list(key) for key, _ in self._spotted.most_common()],
            owned_places=sorted(self._owned_places),
            repeated_gauges=sorted({later for _, later in self._twins}),
            secret_gauges=[list(pair) for pair in sorted(self._secret.items())],
        )
