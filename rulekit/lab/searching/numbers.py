"""The numbers of a game that can be varied: parameters, entries' fields, and each seat's own."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen

from rulekit.check.model import Parameter
from rulekit.check.types import NUMBER
from rulekit.game import Game
from rulekit.game.moves import spoken
from rulekit.source import Mapping, Place, Scalar, refuse_option, suggest
from rulekit.source.nodes import node_at

Value = int | bool
Values = range | tuple[Value, ...]

_WHOLE = r"\s*(-?[0-9]{1,9})\s*"
_LEVEL = re.compile(r"level[ _]*[0-9]+")
_FLAGS = {"true": True, "false": False}
_NOT_FIELDS = ("name", "glyph", "color")
_NEAR, _STEPS = 3, 10  # the fewest and the most steps above its value, for a number with no range


@frozen
class Number:
    name: str  # as `--set` takes it
    value: Value
    place: Place
    declared: Values = ()  # by its `range`
    step: int = 1

    @property
    def values(self) -> Values:
        """Its declared range, or else one from 0 to about twice its value."""
        if self.declared:
            return self.declared
        size = abs(self.value)
        step = self.step * -(-size // (self.step * _STEPS)) or self.step
        values = range(size % step, size + max(size, _NEAR * step) + 1, step)
        return values if self.value >= 0 else range(-values[-1], 1 - values[0], step)


def parameters(game: Game) -> list[Number]:
    """A parameter that every seat has its own value of is listed seat by seat."""
    found = []
    for one in game.rules.parameters.values():
        is_shared = set(game.players) - set(one.own_seats)
        found += [_of_parameter(one)] if is_shared else []
        found += (_for_seat(game, one, name) for name in one.own_seats if name in game.players)
    return found


def _of_parameter(one: Parameter) -> Number:
    declared: Values = (False, True) if isinstance(one.value, bool) else ()
    if one.low is not None and one.high is not None:
        declared = range(one.low, one.high + 1, one.step)
    return Number(one.name, one.value, one.place, declared, one.step)


def _for_seat(game: Game, one: Parameter, seat: str) -> Number:
    value = one.by_seat[game.players.index(seat)] if one.by_seat else one.value
    return evolve(_of_parameter(one), name=f"{one.name}.{seat}", value=value)


def seats_own(game: Game) -> list[Number]:
    """Each parameter and each number that a player starts with, for each seat."""
    rules = game.rules
    found = [
        _for_seat(game, one, seat) for one in rules.parameters.values() for seat in game.players
    ]
    for stat in rules.stats:
        if stat.holder == "player" and stat.type == NUMBER and stat.name not in rules.parameters:
            for seat, name in enumerate(game.players, 1):
                start = stat.start_of(seat)
                assert isinstance(start, int)
                number = Number(f"{stat.name}.{name}", start, stat.place)
                low, high = (start - 10**9 if stat.low is None else stat.low), stat.high
                fitting = [
                    one for one in number.values if low <= one and (high is None or one <= high)
                ]
                found.append(evolve(number, declared=tuple(fitting)))
    return found


def fields(game: Game) -> list[Number]:
    """Those of entries and decks that are written as plain numbers, or that `defaults` gives so."""
    found: list[Number] = []
    for entry in game.rules.entries:
        section = [] if entry.id in game.rules.decks.cards else ["catalogs"]
        catalog = node_at(game.source.root, [*section, entry.catalog])
        own: dict[str, Scalar] = {}
        for layer in (node_at(catalog, [key]) for key in ("defaults", entry.name)):
            own |= dict(_scalars(layer, f"{entry.catalog}.{entry.name}"))
        found += (
            Number(name, int(node.text), node.place)
            for name, node in own.items()
            if re.fullmatch(_WHOLE, node.text)
        )
    return found


def _scalars(layer: object, path: str) -> Iterator[tuple[str, Scalar]]:
    for key, node in layer.pairs if isinstance(layer, Mapping) else ():
        name = f"{path}.{key.text.replace(' ', '_')}"
        if _LEVEL.fullmatch(key.text) or (key.text == "cards" and isinstance(node, Mapping)):
            yield from _scalars(node, name)
        elif (
            isinstance(node, Scalar)
            and key.text not in _NOT_FIELDS
            and not key.text.endswith("text")
        ):
            yield name, node


def numbers_named(game: Game, name: str) -> list[Number]:
    """One number; or for an entry or a catalog, all of its fields."""
    own, key = fields(game), spoken(name)
    known = {spoken(one.name): one for one in (*seats_own(game), *own, *parameters(game))}
    found = (
        [known[key]]
        if key in known
        else [one for one in own if spoken(one.name).startswith(f"{key}.")]
    )
    if not found:
        fix = suggest(name, [one.name for one in (*parameters(game), *own)]) or (
            "A number can be varied once it is under `params`, or is a field of an entry."
        )
        refuse_option("--vary", f"{game.name} has no parameter or field `{name}`.", fix)
    return found


def number_named(game: Game, name: str) -> Number:
    first, *others = numbers_named(game, name)
    if others:
        fix = f"Name one of them, such as `{first.name}`."
        refuse_option("--vary", f"`{name}` stands for {len(others) + 1} numbers.", fix)
    return first


def read_variations(game: Game, texts: Iterable[str]) -> dict[str, Values]:
    """Reads `NAME=A..B`, `NAME=A..B:STEP`, `NAME=A,B,C`, or `NAME` for its own range."""
    found: dict[str, Values] = {}
    for text in texts:
        name, equals, given = (part.strip() for part in text.partition("="))
        for number in numbers_named(game, name):
            if number.name in found:
                refuse_option(
                    "--vary", f"`{number.name}` is varied twice.", "Name each number once."
                )
            found[number.name] = _values(number, given) if equals else number.values
            if not found[number.name]:
                fix = f"Write `--vary {name}=1..5`, or `=2..10:2` for steps of 2, or `=1,3,9`."
                if isinstance(number.value, bool):
                    fix = f"It is true or false, so `--vary {name}` tries both."
                refuse_option("--vary", f"`{given}` gives no values for `{name}`.", fix)
    return found


def _values(number: Number, text: str) -> Values:
    words: Sequence[str] = text.lower().split(",")
    if isinstance(number.value, bool):
        flags = [_FLAGS.get(word.strip()) for word in words]
        return () if None in flags else tuple(dict.fromkeys(map(bool, flags)))
    if span := re.fullmatch(rf"{_WHOLE}\.\.{_WHOLE}(?::\s*([1-9][0-9]{{0,8}})\s*)?", text):
        return range(int(span[1]), int(span[2]) + 1, int(span[3] or number.step))
    if all(re.fullmatch(_WHOLE, word) for word in words):
        return tuple(sorted(set(map(int, words))))
    return ()
