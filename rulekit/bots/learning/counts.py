"""Plans how the learner counts pieces: by face, by stat, by place and by who holds them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from rulekit.bots.learning.census import HOLDINGS, Census, Span, stat_key
from rulekit.bots.learning.inputs import values_of
from rulekit.bots.learning.tables import Tables
from rulekit.check import actions
from rulekit.check.actions import actions_in
from rulekit.check.model import Rules
from rulekit.check.terms import Stat
from rulekit.check.types import ENTRY, NUMBER, PIECE, PLAYER, TARGET
from rulekit.lower import Compiled

_MOST_SLOTS = 8191  # of groups; a prime, as more than this are folded onto one another
_MOST_BUCKETS, _MOST_PAIRS, _MOST_SPOTS = 16, 256, 1600
_FEW_CODES, _MOST_CODES = 4, 7  # of the pieces that a pattern tells apart
_FEW_FACES, _SLOWEST_PACE = 4, 1 / 4  # more faces are learned at a share of the pace, down to this
_NOBODY, _MINE, _THEIRS = range(3)


class Faces:
    """Numbers from 1 for each entry and level that a piece may have."""

    def __init__(self, rules: Rules, census: Census) -> None:
        catalogs = {rules.entries[kind - 1].catalog for kind in census.kinds}
        self.faces = [
            (entry.id, level)
            for entry in rules.entries
            if entry.catalog in catalogs
            for level in range(1, entry.top_level + 1)
        ]
        # Pieces of a catalog that random play never met share a last face.
        self.count = len(self.faces) + 2
        numbers = {face: number for number, face in enumerate(self.faces, 1)}
        self.table = [
            numbers.get((kind, level), self.count - 1) if kind else 0
            for kind in range(len(rules.entries) + 1)
            for level in range(rules.top_level + 1)
        ]


def _written_stats(rules: Rules) -> Iterator[Stat]:
    for action in (one for routine in rules.routines for one in actions_in(routine.body)):
        if isinstance(action, actions.Change):
            yield action.stat
        elif isinstance(action, actions.Make):
            yield from (stat for stat, _ in action.stats)
        elif isinstance(action, actions.SetStatus):
            yield from filter(None, (action.status.on, action.status.value))


class Counts:
    """Adds its tables as it is made. A group is some places, as one seat sees them."""

    def __init__(self, compiled: Compiled, census: Census, tables: Tables, faces: Faces) -> None:
        rules = compiled.rules
        self._rules, self._census, self._faces = rules, census, faces
        self._groups: dict[Hashable, int] = {"none": 0}
        self._owned = {
            zone for zone in rules.zones.values() if set(zone.places) & set(census.owned_places)
        }
        seats, places = len(rules.players), range(rules.last_place + 1)
        traits, group_size, totals = self._traits(compiled)
        views = [(seat, place) for seat in rules.seats for place in places]
        piles = [place for zone in rules.zones.values() if zone.ordered for place in zone.places]
        groups = {
            "GROUP_OF": [self._group(*view, owner) for view in views for owner in range(seats + 1)],
            "UNSEEN_GROUP_OF": [self._unseen_group(*view) for view in views],
            "END_GROUP_OF": [self._end_group(*view) if view[1] in piles else 0 for view in views],
        }
        # Holdings are worth counting apart only where a seat's pieces come and go, and lie about.
        own_zones = sum(zone.each_player for zone in rules.zones.values())
        is_owned = self._owned or any(owned for owned, _ in census.spotted)
        held = census.spans[HOLDINGS]
        is_spread = own_zones > 1 or (is_owned and rules.zones)
        holders = min(seats, 4) if is_spread and 2 * (held.high - held.low) > held.mean else 0
        group_slots = holders * faces.count
        wanted = len(self._groups) * group_size
        spot_slots = group_slots + min(wanted, _MOST_SLOTS)
        self.cell_codes, cell_table = self._codes(_FEW_CODES)
        spots = rules.board.size + len(rules.spaces)
        spot_codes, spot_table = self._codes(max(_MOST_SPOTS // max(spots, 1), _FEW_CODES))
        total_slots = spot_slots + spots * spot_codes
        track_totals = total_slots + len(self._groups) * totals
        self.slots = track_totals + seats + 1
        self.most_noted = 2 * self.slots + group_slots
        tables.links |= {
            **{name: tables.add(table) for name, table in groups.items()},
            "FACE_COUNT": faces.count,
            "FACE_OF": tables.add(faces.table),
            "HOLDERS": holders,
            "HOLDER_OF": tables.add(_holder(other, seats) for other in range(seats + 1)),
            "GROUP_SLOTS": group_slots,
            "GROUP_SIZE": group_size,
            "GROUP_WRAP": _MOST_SLOTS * (wanted > _MOST_SLOTS),
            "SPOT_SLOTS": spot_slots,
            "SPOT_CODES": spot_codes,
            "SPOT_CODE_OF": tables.add(spot_table),
            "CELL_CODE_OF": tables.add(cell_table),
            "TOTAL_SLOTS": total_slots,
            "TRACK_TOTALS": track_totals,
            "GROUP_TOTALS": totals,
            "TRAITS": tables.add_records("Trait", traits),
            "TRAIT_COUNT": len(traits),
            "PILES": tables.add_list(piles),
            "SLOT_ROWS": tables.take_rows(2 * self.slots),
            "SHARE_ROWS": tables.take_rows(group_slots),
        }
        self._slow_details(tables, group_size)

    def _slow_details(self, tables: Tables, group_size: int) -> None:
        """Among many faces, which pieces a group holds is learned more slowly than how many.

        Dozens of such counts stand in each position, and each says little. At the full pace
        their noise drowns what the totals say.
        """
        links = tables.links
        pace = max(_FEW_FACES / max(len(self._faces.faces), _FEW_FACES), _SLOWEST_PACE)
        first = links["SLOT_ROWS"] + 2 * links["GROUP_SLOTS"]
        sizes = {group * group_size % _MOST_SLOTS for group in self._groups.values()}
        for row in range(first, links["SLOT_ROWS"] + 2 * links["SPOT_SLOTS"]):
            if (row - first) // 2 not in sizes:
                tables.paces[row] = pace

    def _relative(self, seat: int, player: int) -> int:
        return player and (player - seat) % len(self._rules.players) + 1

    def _number(self, *key: Hashable) -> int:
        return self._groups.setdefault(key, len(self._groups))

    def _group(self, seat: int, place: int, owner: int) -> int:
        if (found := self._rules.zone_at(place)) is None:
            is_track = place in self._rules.spaces
            return place and self._number(is_track, self._relative(seat, owner))
        zone, holder = found
        if zone not in self._owned or owner in (0, holder):
            owner = 0
        whose = bool(owner) if holder else self._relative(seat, owner)
        return self._number(zone.name, self._relative(seat, holder), whose)

    def _unseen_group(self, seat: int, place: int) -> int:
        """Times 16, plus the pool's owner."""
        for pool in self._rules.pools:
            if place in pool.places:
                group = self._number("unseen", pool.name, self._relative(seat, pool.owner), None)
                return group * 16 + pool.owner
        return 0

    def _end_group(self, seat: int, place: int) -> int:
        group = self._group(seat, place, 0)
        top = self._number("top", group)
        self._number("bottom", group)
        return top

    def _traits(self, compiled: Compiled) -> tuple[list[dict[str, int]], int, int]:
        """The stats to count pieces by; then the slots and the totals that a group needs."""
        rules, written = self._rules, set(_written_stats(self._rules))
        traits, slots, totals, kinds = [], self._faces.count, 0, self._faces.count - 1
        for number, (stat, word) in enumerate(compiled.layout.stats.items()):
            if stat.holder != "piece" or stat not in written or stat.type in (PIECE, TARGET):
                continue
            span = self._census.spans.get(stat_key(number), Span())
            if stat.type == NUMBER or stat.type.item:
                values = range(span.low, max(span.high, span.low + 3) + 1)
            else:
                values = values_of(rules, stat.type, span)
                values = range(values.start * (span.low > 0 and stat.type == ENTRY), values.stop)
            step = -(-len(values) // (_MOST_BUCKETS if stat.type == NUMBER else _MOST_PAIRS)) or 1
            size = max(-(-len(values) // step), 1)
            is_paired, is_ordered = size * kinds <= _MOST_PAIRS, stat.type in (NUMBER, ENTRY)
            traits.append(
                {
                    "word": word,
                    "is_player": stat.type == PLAYER,
                    "low": values.start,
                    "step": step,
                    "size": size,
                    "slot": slots,
                    "paired_slot": (slots + size) * is_paired,
                    "total": totals if is_ordered else -1,
                }
            )
            slots += size + size * kinds * is_paired
            totals += is_ordered
        return traits, slots, totals

    def _codes(self, few: int) -> tuple[int, list[int]]:
        """How many sorts of piece to tell apart on the board, and each owner and face's code.

        That is every kind of each side's, if they are `few`; else the sides, or the commonest.
        """
        keys: list[tuple[int, int]] = []
        for owned, kind in self._census.spotted:
            keys += [(side, kind) for side in ((_MINE, _THEIRS) if owned else (_NOBODY,))]
        if len(keys) > few and any(side for side, _ in keys):
            keys = [(side, 0) for side in dict.fromkeys(side for side, _ in keys)]
        keys = keys[: max(few, _MOST_CODES)]

        def code(side: int, kind: int) -> int:
            alike = [key for key in keys if key[0] == side] or keys
            return keys.index((side, kind) if (side, kind) in keys else alike[-1]) + 1

        kinds = [kind for kind, _ in self._faces.faces]
        table = [
            one
            for owner in range(len(self._rules.players) + 1)
            for one in (
                0,
                *(code(min(owner, _THEIRS), kind) if keys else 0 for kind in (*kinds, 0)),
            )
        ]
        return len(keys), table


def _holder(relative: int, seats: int) -> int:
    """With over four seats, those that sit neither before nor after one count as one."""
    return max(min(relative - 1, 2), 0) if relative < seats else min(seats, 4) - 1
