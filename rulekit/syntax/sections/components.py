"""The sections that say what is on the table: players, parameters, places, stats and statuses."""

from __future__ import annotations

from typing import Any

from attrs import evolve

from rulekit.source.limits import MAX_PLAYERS
from rulekit.source.nodes import Mapping, Node, Scalar
from rulekit.source.variants.seats import is_seat_key
from rulekit.syntax import declarations as d
from rulekit.syntax.sections import values as v
from rulekit.syntax.sections.abilities import standing_effect_under
from rulekit.syntax.sections.shapes import (
    Key,
    KeyGroup,
    Reading,
    Shape,
    Unreadable,
    Values,
    each,
    fields,
    key_words,
    list_of,
    one_of,
    record,
)
from rulekit.syntax.tree import Name

_NAMED_PLAYERS = each(
    "Ann: {color: red}",
    v.NEW_NAME,
    record("a player", v.COLOR, v.GLYPH, partial=True),
    lambda name, values: d.Player(name, **fields(values)),
    listed=True,
)


def _players(node: Node, reading: Reading) -> tuple[tuple[d.Player, ...], int]:
    """Every seat that there can be, and the fewest that may play."""
    if not isinstance(node, Scalar):
        players = _NAMED_PLAYERS.read(node, reading)
        fewest = most = len(node.pairs if isinstance(node, Mapping) else node.items)
    elif ".." in node.text:
        fewest, most = v.NUMBER_RANGE.read(node, reading)
    elif node.text.strip().isdecimal():
        fewest = most = v.number().read(node, reading)
    else:
        reading.broken.update(node.text.replace(",", " ").split())
        fix = "Write names in brackets, `[Ann, Bob]`, a number, `2`, or a range, `2..6`."
        reading.wrong_form(node, "the players", fix)
    if fewest < 1 or most > MAX_PLAYERS:
        fix = f"This one has {fewest if fewest < 1 else most}."
        reading.refuse(node.place, "limit", f"A game has 1 to {MAX_PLAYERS} players.", fix)
    if isinstance(node, Scalar):
        return numbered_players(node, most), fewest
    if len(players) < most:
        raise Unreadable
    return players, fewest


def numbered_players(node: Node, count: int) -> tuple[d.Player, ...]:
    return tuple(d.Player(Name(node.place, f"P{seat + 1}")) for seat in range(count))


PLAYERS = Shape(
    _players,
    {
        "anyOf": [
            *_NAMED_PLAYERS.schema["anyOf"],
            v.number(1, MAX_PLAYERS).schema,
            v.NUMBER_RANGE.schema,
        ]
    },
)


def _by_seat(what: str, ordinary: Key, *others: Key) -> Shape[Values]:
    """A record that also takes each seat's name as a key, for a value in place of the ordinary one.

    Those are gathered under `seats`. The source stage has moved any that were under `ordinary`.
    """

    def read(node: Node, reading: Reading) -> Values:
        names = {
            seat: key_words(name)
            for seat, name in enumerate(reading.seats, 1)
            if is_seat_key(name, ordinary.name)
        }
        given = node.names() if isinstance(node, Mapping) else []
        missing = [name for name in reading.seats if key_words(name) not in map(key_words, given)]
        needed = evolve(ordinary, required=ordinary.required and (bool(missing) or not names))
        if len(missing) < len(reading.seats):
            needed = evolve(needed, help=f"The value for {', '.join(missing)}.")
        seats = (Key(name, ordinary.shape, "", f"seat {seat}") for seat, name in names.items())
        values = record(what, needed, *others, *seats, short=ordinary.name).read(node, reading)
        own = [(seat, values.pop(f"seat {seat}")) for seat in names if f"seat {seat}" in values]
        return values | {"seats": tuple(own)}

    one = ordinary.shape.schema
    for_seats = each("Ann: 10", v.NAME, ordinary.shape, lambda name, value: (name, value))
    either = {"anyOf": [*one.get("anyOf", [one]), for_seats.schema]}
    schema = record(
        what,
        evolve(ordinary, shape=evolve(ordinary.shape, schema=either)),
        *others,
        KeyGroup("", lambda *_: None, one, "A seat's name, with the value for that seat.", ""),
        short=ordinary.name,
    ).schema
    return Shape(read, {"anyOf": [schema["anyOf"][0], one]})


_PARAMETER = _by_seat(
    "a parameter",
    Key(
        "value",
        Shape(
            lambda node, reading: (v.NUMBER_OR_FLAG.read(node, reading), node.place),
            v.NUMBER_OR_FLAG.schema,
        ),
        "A whole number, `true` or `false`.",
        required=True,
    ),
    Key("range", v.NUMBER_RANGE, "The values worth trying: 5..20.", harmless=True),
    Key("step", v.number(1), "The gap between the values worth trying.", harmless=True),
    v.TEXT,
)


def _parameter(node: Node, reading: Reading) -> Values:
    values = fields(_PARAMETER.read(node, reading))
    own = [given for _, given in values["seats"]]
    value, place = values.get("value") or (type(own[0][0])(), own[0][1])
    is_flag = isinstance(value, bool)
    if is_flag and values.keys() & {"range", "step"}:
        message = "This is a flag, but the parameter has a `range` or a `step`."
        fix = "Give it a number, or take those keys away."
        reading.refuse(place, "wrong-form", message, fix)
    for other, at in own:
        if isinstance(other, bool) != is_flag:
            message = f"This parameter is a {'flag' if is_flag else 'number'} for the other seats."
            fix = "Write `true` or `false`." if is_flag else "Write a whole number."
            reading.refuse(at, "wrong-form", message, fix)
    seats = tuple((seat, other) for seat, (other, _) in values["seats"])
    return _with_ends(values | {"value": value, "value_place": place, "seats": seats})


def _with_ends(values: Values) -> Values:
    values["low"], values["high"] = values.pop("range", (None, None))
    return values


PARAMETERS = each(
    "start_score: 10",
    v.NEW_NAME,
    Shape(_parameter, _PARAMETER.schema),
    lambda name, values: d.Parameter(name, **values),
)

_PICTURE = record(
    "a picture",
    Key("bands", v.NAME, "A catalog with an entry for each band.", required=True),
    Key("by", v.NAME, "The field that gives each piece's band.", required=True),
).into(lambda values: d.Picture(**fields(values)))

_WAYS_TO_LIE = ("fanned", "stacked", "in a row", "in a column", "by kind", "before players")

_SEEN_BY = Key(
    "seen by", v.EXPRESSION, "`everyone` (the default), `owner`, `nobody`, or any players."
)

ZONES = each(
    "deck: {ordered: true}",
    v.NEW_NAME,
    record(
        "a zone",
        Key("each player", v.FLAG, "Whether each player has one, read as `me.hand`."),
        Key("numbered", v.EXPRESSION, "How many such zones there are, read as `pile[1]`."),
        Key("ordered", v.FLAG, "Whether it is a pile, whose top is its last piece."),
        _SEEN_BY,
        Key(
            "lies",
            one_of("a way to lie", {word: word for word in _WAYS_TO_LIE}),
            "How it is shown, such as `fanned`, `stacked`, `in a row` or `by kind`.",
            harmless=True,
        ),
        v.SHOWN,
        v.TEXT,
        Key("picture", _PICTURE, "Draws the zone in bands, with the game's `art`.", harmless=True),
    ),
    lambda name, values: d.Zone(name, **fields(values)),
    listed=True,
)

POOLS = each(
    "holdings: {zones: [hand, bag]}",
    v.NAME,
    record(
        "a pool",
        Key("zones", list_of(v.NAME), "The hidden zones that it is made of.", required=True),
        Key("each player", v.FLAG, "Whether each player has a pool of their own."),
        short="zones",
    ),
    lambda name, values: d.Pool(name, **fields(values)),
)

_STAT_KEYS = (
    Key("start", v.DATUM, "Its value when the game begins."),
    Key("range", v.BOUNDS, "It is held within this range: 0..10.", harmless=True),
    Key("holds", v.HOLDS, "Its type, where `start` does not show it."),
    _SEEN_BY,
    v.SHOWN,
    v.TEXT,
)
_STAT = record("a stat", *_STAT_KEYS, short="start")
_OF = Key("of", list_of(v.NAME), "The catalogs whose pieces have it, if not all do.", harmless=True)
_STAT_OF = {
    "player": _by_seat("a stat", *_STAT_KEYS),
    "piece": record("a stat", *_STAT_KEYS, _OF, short="start"),
}


def _stats_of(holder: Any, whose: str) -> Key:
    stats = each(
        "score: 0",
        v.NEW_VARIABLE,
        _STAT_OF.get(holder, _STAT),
        lambda name, values: d.Stat(name, holder, **_with_ends(fields(values))),
    )
    return Key(holder, stats, f"Values kept on {whose}.")


STATS = record(
    "`stats`",
    _stats_of("game", "the game"),
    *(_stats_of(one, f"each {one}") for one in ("player", "piece", "cell", "link", "space")),
    partial=True,
).into(lambda values: tuple(stat for stats in fields(values).values() for stat in stats))

STATUSES = each(
    "stunned: {text: Cannot draw.}",
    v.NEW_NAME,
    record(
        "a status",
        evolve(v.TEXT, help="What it means, for people."),
        Key(
            "on",
            one_of("what it is on", {word: word for word in ("player", "piece", "cell")}),
            "What can have it: a `player` (the default), a `piece` or a `cell`.",
            field="holder",
        ),
        Key("holds", v.HOLDS, "The type of a value that comes with it."),
        standing_effect_under("while active", "A standing effect, in which `this` has the status."),
        short="text",
    ),
    lambda name, values: d.Status(name, **fields(values)),
    listed=True,
)

LIMITS = record(
    "`limits`",
    Key("decisions", v.EXPRESSION, "A game that takes this many is unfinished.", "decision_limit"),
    Key("pieces", v.EXPRESSION, "How many pieces may exist at once.", "piece_limit"),
    Key("positions", v.EXPRESSION, "How many moves `repeats` looks back over.", "position_limit"),
    partial=True,
).into(fields)
