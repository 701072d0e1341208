"""Names the numbers that bear on a finding, and writes the `tune` command that searches them."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence

from rulekit.check.model import Entry
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.playing.bench import variant
from rulekit.lab.searching.numbers import Number, fields, parameters, seats_own
from rulekit.lab.showing.phrases import listed
from rulekit.source import Mapping, Node, RuleError, Scalar
from rulekit.source.nodes import node_at

_MOST_NUMBERS = 4
_SHARED = ("procedures", "definitions", "tables")
_PLAY = ("setup", "flow", "turn", "moves", "rules", "endings", "catalogs", "stats", *_SHARED)


def _code(node: Node | None) -> Iterator[str]:
    """Every line that is written under a node, but for those that only people read."""
    if isinstance(node, Scalar):
        yield from node.text.splitlines()
    elif isinstance(node, Mapping):
        for key, value in node.pairs:
            yield from () if key.text.endswith("text") else _code(value)
    elif node:
        yield from (line for item in node.items for line in _code(item))


def _words(lines: Iterable[str]) -> set[str]:
    return {word for line in lines for word in re.findall(r"\w+", line)}


def _lines_in_play(game: Game) -> list[str]:
    return [line for section in _PLAY for line in _code(game.source.root.get(section))]


def words_of(game: Game, entry: Entry) -> set[str]:
    """Those of an entry's rules, and of the procedures and definitions that they name."""
    root = game.source.root
    tables = (one for one in map(root.get, _SHARED) if isinstance(one, Mapping))
    shared = {
        key.text.partition("(")[0].strip().replace(" ", "_"): node
        for table in tables
        for key, node in table.pairs
    }
    found = _words(_code(node_at(root, ["catalogs", entry.catalog, entry.name])))
    while named := found & shared.keys():
        found |= _words(line for name in named for line in _code(shared.pop(name)))
    return found


def entry_numbers(game: Game, entry: Entry) -> list[Number]:
    """Its own fields that some rule reads, then the parameters that it or its own lines name."""
    lines = _lines_in_play(game)
    read, start = _words(lines), f"{entry.catalog}.{entry.name}."
    own = [
        one
        for one in fields(game)
        if one.name.startswith(start) and one.name.split(".")[-1] in read
    ]
    direct = _words(_code(node_at(game.source.root, ["catalogs", entry.catalog, entry.name])))
    direct |= _words(line for line in lines if entry.name in _words([line]))
    named = [one for one in parameters(game) if one.name.split(".")[0] in direct]
    return [*own, *named] or [one for one in parameters(game) if one.name in words_of(game, entry)]


def seat_numbers(game: Game, seat: int) -> list[Number]:
    """The parameters on lines that name a seat, then the numbers that can be this seat's own."""
    lines, rules = _lines_in_play(game), game.rules
    naming = _words(line for line in lines if _words([line]) & set(game.players))
    regions = _words(_code(game.source.root.get("board")))
    found = [one for one in parameters(game) if one.name in naming - regions or "." in one.name]
    deciding = _words(
        line for key in ("endings", "standing") for line in _code(game.source.root.get(key))
    )
    shown = [one.name for one in rules.stats if one.holder == "player" and one.shown]
    own = {one.name: one for one in seats_own(game)}
    for stat in sorted(shown, key=lambda name: name not in deciding):
        start = _words(_start_of(game, stat))
        names = [name for name in rules.parameters if name in start] or [stat]
        number = own.get(f"{names[0]}.{game.players[seat]}")
        if (
            number
            and number not in found
            and (stat in deciding or not found)
            and _can_vary(game, number)
        ):
            found.append(number)
    return found


def _start_of(game: Game, stat: str) -> Iterator[str]:
    node = node_at(game.source.root, ["stats", "player", stat])
    return _code(node.get("start") if isinstance(node, Mapping) else node)


def _can_vary(game: Game, number: Number) -> bool:
    """Whether the rules still load: some places have no seat to read a parameter for."""
    others = [one for one in number.values if one != number.value]
    try:
        return bool(
            others
            and variant(game, {number.name: min(others, key=lambda one: abs(one - number.value))})
        )
    except RuleError:
        return False


def advise(game: Game, numbers: Sequence[Number], target: str, players: str) -> Json:
    """What a finding says to do. `target` is as in `first seat wins=45%..55%`."""
    numbers = numbers[:_MOST_NUMBERS]
    if not numbers:
        advice = (
            "No parameter or field bears on it. To have `tune` search a number that is written "
            "into a rule, move it under `params`."
        )
        return {"numbers": [], "advice": advice, "command": None}
    words = ["rulekit", "tune", game.source.file]
    for override in (*game.source.overrides, f"targets.{target}"):
        words += "--set", override
    for number in numbers:
        words += "--vary", number.name
    words += ["--players", players] * bool(players)
    names = listed([f"`{one.name}` ({str(one.value).lower()})" for one in numbers])
    return {
        "numbers": [one.name for one in numbers],
        "advice": f"{names} bear{'s' * (len(numbers) == 1)} on it. To search for better values:",
        "command": " ".join(map(_quoted, words)),
    }


def _quoted(word: str) -> str:
    """In double quotes where they will do, since every shell takes those."""
    if re.fullmatch(r"[\w./:=-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!]', word) else f'"{word}"'
