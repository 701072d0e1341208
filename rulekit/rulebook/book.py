"""Gathers what a rulebook says, and fills in its template."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from attrs import frozen
from jinja2 import Environment, PackageLoader, StrictUndefined

from rulekit.check.actions import Change, actions_in
from rulekit.check.analysis.possible import Possible, Values
from rulekit.check.analysis.viewers import viewers
from rulekit.check.model import Ending, Entry, Move, Parameter, Region, Rules, WrittenTable, Zone
from rulekit.check.terms import Stat
from rulekit.check.types import ENTRY, FLAG, NUMBER, PIECE, Constant, Type
from rulekit.game import Game
from rulekit.game.verdict import foregone_verdict
from rulekit.game.words import Wording
from rulekit.pictures import read_art
from rulekit.rulebook.supply import DEALS, Look, Supply, count_supply, dice_of, label_stats
from rulekit.source.diagnostics import printable
from rulekit.source.nodes import spaced

_REGION_COLORS = ("#3f8fc4", "#58a55c", "#c4568c", "#8a6fc9", "#d2733a", "#d9a520")
_INK = "#2b2622"
_WIDEST_TABLE = 8  # columns
_MOST_CUT_OUTS = 2_000
_SMALL_REGION = 8  # cells


def rulebook_html(game: Game) -> str:
    """One page that needs no other file. Raises RuleError if the game's setup does."""
    templates = Environment(
        loader=PackageLoader("rulekit.rulebook"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(words=spaced, heading=_heading, on_paper=_on_paper, over=_over)
    possible = Possible(game.rules)
    book = _Book(game.rules, game.wording, possible, count_supply(game, possible))
    art = read_art(game.source.art)
    templates.globals.update(
        rules=game.rules,
        book=book,
        supply=book.supply,
        art={entry.id: art[entry.name] for entry in game.rules.entries if entry.name in art},
    )
    page = templates.get_template("rulebook.html").render(
        overrides=game.source.overrides,
        dice=dice_of(game.rules),
        deals=DEALS,
        most_cut_outs=_MOST_CUT_OUTS,
    )
    return "\n".join(map(printable, page.split("\n")))


def _heading(name: str) -> str:
    """A short name with no vowel, such as `hp`, is an abbreviation."""
    is_short = len(name) <= 3 and name.isascii() and not set(name) & set("aeiou")
    return name.upper() if is_short else name[:1].upper() + spaced(name[1:])


def _brightness(color: str) -> float:
    red, green, blue = bytes.fromhex(color[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def _on_paper(color: str | None) -> str:
    """The colour, darkened if it would not show on white."""
    shade = min(1, 0.62 / (_brightness(color or _INK) or 1))
    return "#" + bytes(int(part * shade) for part in bytes.fromhex((color or _INK)[1:])).hex()


def _over(color: str) -> str:
    """Ink that shows on this colour."""
    return _INK if _brightness(color) > 0.55 else "#ffffff"


@frozen
class _Table:
    heads: list[str]  # none, unless it is a grid of two keys
    rows: list[list[str]]


@frozen
class _Book:
    """The questions that the template asks."""

    rules: Rules
    wording: Wording
    possible: Possible
    supply: Supply

    def entry(self, kind: int) -> Entry:
        return self.rules.entries[kind - 1]

    def catalogs(self, *, plain: bool) -> list[tuple[str, list[Entry]]]:
        """A plain one is only a list of values: it has no text, and no piece is made of it."""
        made = self.possible.kinds_at(range(self.rules.last_place + 1))
        groups = itertools.groupby(self.rules.entries, lambda entry: entry.catalog)
        return [
            (name, entries)
            for name, entries in ((name, list(group)) for name, group in groups)
            if plain != (self.is_wordy(entries) or any(entry.id in made for entry in entries))
        ]

    def color(self, player: int) -> str:
        return self.rules.players[player - 1].color

    def region_color(self, index: int) -> str:
        owner = self.rules.regions[index].owner
        is_first = all(one.owner != owner for one in self.rules.regions[:index])
        if owner and is_first:
            return _on_paper(self.color(owner))
        return _REGION_COLORS[index % len(_REGION_COLORS)]

    def numbered(self, region: Region) -> tuple[int, ...]:
        """The cells that bear its number, which tells regions apart in black and white."""
        if len(self.rules.regions) == 1:
            return ()
        cells = region.cells
        return cells if len(cells) <= _SMALL_REGION else (min(cells), max(cells))

    def owned(self, owner: int, name: str) -> str:
        return f"{self.rules.players[owner - 1].name}'s {spaced(name)}" if owner else _heading(name)

    def value(self, kind: Type, value: Constant) -> str:
        if isinstance(value, tuple):
            gap = "; " if kind.item and kind.item.item else ", "
            return gap.join(self.value(kind.item or kind, item) for item in value) or "none"
        if kind == ENTRY and value:
            return self.entry(value).title
        return spaced(self.rules.describe(kind, value))

    def stat_start(self, stat: Stat) -> str:
        return self.rules.describe_by_seat(
            ("on" if start else "off") if stat.type == FLAG else self.value(stat.type, start)
            for start in map(stat.start_of, self.rules.seats)
        )

    def setting(self, parameter: Parameter) -> str:
        kind = FLAG if isinstance(parameter.value, bool) else NUMBER
        values = parameter.by_seat or [parameter.value] * len(self.rules.players)
        return self.rules.describe_by_seat(self.value(kind, value) for value in values)

    def outcome(self, ending: Ending) -> str:
        found = foregone_verdict(self.rules, ending)
        return f"{found.text}." if found else ""

    def pattern(self, kind: Type, value: Constant) -> list[list[int]]:
        """The rows of a list of entries, or of a list of such lists."""
        if kind.item is None or not isinstance(value, tuple):
            return []
        if kind.item == ENTRY:
            return [[item for item in value if isinstance(item, int)]] if value else []
        return [row for item in value for row in self.pattern(kind.item, item)]

    def facts(self, entry: Entry, level: int) -> list[tuple[str, str]]:
        """The fields that are not drawn, and not blank."""
        return [
            (spaced(name), self.value(kind, value))
            for name, (kind, value) in entry.faces[level - 1].fields.items()
            if value and kind != PIECE and not self.pattern(kind, value)
        ]

    def is_wordy(self, entries: Iterable[Entry]) -> bool:
        return any(
            len(entry.faces) > 1
            or face.texts
            or face.keywords
            or any(self.pattern(*field) for field in face.fields.values())
            for entry in entries
            for face in entry.faces
        )

    def choices(self, move: Move) -> list[str]:
        """A name of one letter means nothing to a reader, so its type stands for it."""
        names = (binder.var for binder in move.binders)
        return [spaced(one.name if len(one.name) > 1 else one.type.name) for one in names]

    def tracked(self) -> list[Stat]:
        """The stats to keep track of. One that is printed on a piece for good needs no keeping."""
        statements = (one for routine in self.rules.routines for one in actions_in(routine.body))
        changed = {one.stat for one in statements if isinstance(one, Change)}
        printed = set(label_stats(self.rules)) - changed
        return [one for one in self.rules.stats if one.shown and (one.text or one not in printed)]

    def seen_by(self, zone: Zone) -> str:
        seats = self.rules.seats
        owner = seats[0] if zone.each_player else 0
        sure, varies = viewers(zone, owner, seats)
        if len(sure) == len(seats):
            return "Face up"
        if not sure:
            return "Hidden, unless the rules show it" if varies else "Face down"
        names = ", ".join(self.rules.players[one - 1].name for one in sorted(sure))
        if zone.each_player:
            names = "its owner" if sure == {owner} else "some players"
        return f"Seen by {names}" + (", at times by others" if varies else " only")

    def table(self, chart: WrittenTable) -> _Table:
        *keys, result = chart.types
        across = sorted({row[-1] for row in chart.rows})
        if len(keys) != 2 or len(across) > _WIDEST_TABLE:
            rows = ((*row, value) for row, value in chart.rows.items())
            return _Table([], [list(map(self.value, chart.types, row)) for row in rows])
        cells = {row: self.value(result, value) for row, value in chart.rows.items()}
        return _Table(
            [self.value(keys[1], key) for key in across],
            [
                [self.value(keys[0], down), *(cells.get((down, key), "") for key in across)]
                for down in sorted({row[0] for row in chart.rows})
            ],
        )

    def _printed(self, look: Look) -> list[tuple[Stat, tuple[int, ...]]]:
        """The stats to print on a piece. One that is 0 on every piece of its kind says nothing."""
        return [
            (stat, held)
            for stat, held in zip(label_stats(self.rules), look.stats, strict=True)
            if held != (0,) or (stat.type != FLAG and any(self.possible.trait(look.kind, stat)))
        ]

    def name(self, look: Look) -> str:
        """By the game's `label`, as moves name it. Its level is printed apart."""
        entry, wording = self.entry(look.kind), self.wording
        if not self._printed(look) or () in look.stats:
            return entry.title
        record = [0] * wording.piece_size
        record[wording.fields["kind"]], record[wording.fields["level"]] = look.kind, 1
        for stat, (value,) in zip(label_stats(self.rules), look.stats, strict=True):
            record[wording.layout.stats[stat]] = value
        label = wording.label(record)
        if None not in self.rules.label_forms:
            label = re.sub(rf"\b{entry.name}\b", lambda _: entry.title, label)
        return _heading(label)

    def corner(self, look: Look) -> str:
        """What shows of a card in a fan: its first number, or the glyph of what it holds."""
        for stat, held in self._printed(look):
            if held and stat.type == NUMBER:
                return str(held[0])
            if any(held) and stat.type == ENTRY and (glyph := self.entry(held[0]).glyph):
                return glyph
        return ""

    def marks(self, look: Look) -> list[tuple[str, str]]:
        """The stats that its name leaves unclear: all, if one is blank or two are numbers."""
        printed = self._printed(look)
        if () not in look.stats and sum(stat.type == NUMBER for stat, _ in printed) < 2:
            return []
        return [
            (spaced(stat.name), self.value(stat.type, held[0]) if held else "__")
            for stat, held in printed
        ]

    def contents(self, counts: Mapping[Look, int], owner: int = 0) -> str:
        """A short list of pieces, by kind. Those of `owner` go without a name."""
        items = []
        for (whose, kind, level), group in itertools.groupby(
            sorted(counts), lambda look: (look.owner, look.kind, look.level)
        ):
            looks = list(group)
            notes = [self.rules.players[whose - 1].name] if whose not in (0, owner) else []
            notes += [f"level\N{NO-BREAK SPACE}{level}"] * (level > 1) + self._spread(looks)
            count = sum(counts[look] for look in looks)
            name = f"{count}\N{MULTIPLICATION SIGN}\N{NO-BREAK SPACE}{self.entry(kind).title}"
            items.append(f"{name} ({', '.join(notes)})" if notes else name)
        return ", ".join(items)

    def _spread(self, looks: Iterable[Look]) -> list[str]:
        """Such as `rank 1 to 10`, or `Two to Ace`."""
        found: dict[Stat, set[int]] = {}
        for stat, held in itertools.chain.from_iterable(map(self._printed, looks)):
            found.setdefault(stat, set()).update(held)
        spreads = []
        for stat, values in found.items():
            name, texts = spaced(stat.name), [self.value(stat.type, one) for one in sorted(values)]
            is_run = len(values) > 2 and max(values) - min(values) == len(values) - 1
            text = f"{texts[0]} to {texts[-1]}" if is_run else " or ".join(texts)
            if not values:
                spreads.append(f"{name} to write in")
            elif stat.type == FLAG:
                spreads.append(name)
            else:
                spreads.append(text if stat.type == ENTRY else f"{name} {text}")
        return spreads

    def start_of(self, place: int, owner: int) -> str:
        (fewest, most), pieces = self.supply.sizes[place], self.supply.start[place]
        if pieces is not None:
            return self.contents(pieces, owner)
        return f"{most if fewest == most else f'about {fewest} to {most}'} dealt at random"

    def _is_token(self, look: Look) -> bool:
        """Whether it must fit the board or the track. Any other piece is a card."""
        return look.kind in self._placed

    @cached_property
    def _placed(self) -> Values:
        return self.possible.kinds_at([*self.rules.grid.cells, *self.rules.spaces])

    def components(self) -> list[tuple[str, int, list[Counter[Look]]]]:
        """Each owner's tokens, then their cards: those of setup, of play, and to swap in."""
        supply, rows = self.supply, []
        for is_token, owner in itertools.product((True, False), (*self.rules.seats, 0)):
            parts = [
                Counter(
                    {
                        look: count
                        for look, count in part.items()
                        if (self._is_token(look), look.owner) == (is_token, owner)
                    }
                )
                for part in (supply.at_setup, supply.made_in_play, supply.swaps)
            ]
            if count := sum(map(Counter.total, parts)):
                name = ("token" if is_token else "card") + "s" * (count > 1)
                whose = f" for {self.rules.players[owner - 1].name}" if owner else ""
                rows.append((name + whose, owner, parts))
        return rows

    def cut_outs(self) -> tuple[list[Look], list[Look]]:
        """The tokens, and the cards."""
        ordered = Counter(dict(sorted(self.supply.total.items())))
        looks = list(itertools.islice(ordered.elements(), _MOST_CUT_OUTS))
        return (
            [look for look in looks if self._is_token(look)],
            [look for look in looks if not self._is_token(look)],
        )
