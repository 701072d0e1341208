"""Draws all that a view holds: the board, the track, and each player's stats and zones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from rulekit.check.types import ENTRY, FLAG, NUMBER, list_of
from rulekit.game.words import Json
from rulekit.source.nodes import spaced
from rulekit.terminal.board import Board
from rulekit.terminal.flow import Flow, show, two_columns
from rulekit.terminal.looks import Looks
from rulekit.terminal.manual import field_text

_GUTTER = 3
_PANEL = 30  # columns that the players need, to stand beside the board
_AT_A_GLANCE = 8  # different pieces in a zone; `look` lists more
_PILE_TOP = 3
_WHOLE_TRACK = 120  # of a longer one, only spaces with something on them are shown
_PATTERNS = 12


def show_table(looks: Looks, view: Json, changed: Collection[str] = ()) -> None:
    out, panel = looks.out, list(_panel(looks, view))
    out.print()
    if view["track"]:
        show(out, Flow(_track(looks, view["track"]), " "), "")
    if view["board"]:
        board = Board(looks, view["board"], changed)
        notes = (board.key(), _board_notes(looks, view["board"]), _patterns(looks))
        keys = [Flow(items, "   ") for items in map(list, notes) if items]
        _show_side_by_side(out, board.lines(), keys, panel)
    else:
        show(out, *panel)
    out.print()


def _show_side_by_side(
    out: Console, board: list[Text], keys: list[Flow], panel: list[Flow]
) -> None:
    """The key goes under whichever is shorter. Without room, they come one after another."""
    width = max(line.cell_len for line in board)
    room = out.width - width - _GUTTER
    if room < _PANEL:
        for line in board:
            out.print(line, soft_wrap=True)
        show(out, *keys, *panel)
        return
    left: list[RenderableType] = [*board]
    right: list[RenderableType] = [*panel]
    if len(out.render_lines(Group(*panel), out.options.update_width(room))) <= len(board):
        right += ["", *keys] if keys else []
    else:
        left += keys
    both = Table.grid(padding=(0, _GUTTER))
    both.add_column(width=width)
    both.add_column(max_width=room)
    both.add_row(Group(*left), Group(*right))
    show(out, both)


def show_zones(looks: Looks, view: Json, name: str) -> None:
    """Every piece in the zones, or the pools, of this name."""
    table = two_columns("bold")
    for zone in (*view["zones"], *view["pools"]):
        if zone["name"] == name:
            owner = zone["owner"]
            whose = "" if owner is None else f"{looks.rules.players[owner].name}'s "
            items = _contents(looks, zone, whole=True) or [Text("nothing")]
            table.add_row(whose + _zone_label(zone), Flow(items))
    show(looks.out, table)


def _panel(looks: Looks, view: Json) -> Iterator[Flow]:
    zones = [
        *(zone for zone in view["zones"] if looks.rules.zones[zone["name"]].shown),
        # What a pool holds is no news to one who sees all of it.
        *(pool for pool in view["pools"] if pool["unseen"]),
    ]

    def zones_of(seat: int | None) -> list[Flow]:
        return [
            Flow([Text(f"   {_zone_label(zone)}:", "dim"), *items], hang=" " * 5)
            for zone in zones
            if zone["owner"] == seat and (items := _contents(looks, zone, whole=False))
        ]

    for seat, player in enumerate(view["players"]):
        pointer = looks.symbol("▸", ">") if seat == view["current_player"] else " "
        facts = [*[Text("out", "bold")] * player["out"], *_facts(looks, "player", player)]
        yield Flow([Text(pointer) + looks.name(seat), *facts], hang=" " * 3)
        yield from zones_of(seat)
    facts, shared = _facts(looks, "game", {"stats": view["stats"]}), zones_of(None)
    if facts or shared:
        yield Flow([Text(" Table", "bold"), *facts], hang=" " * 3)
        yield from shared


def _zone_label(zone: Json) -> str:
    return ("unseen " if "unseen" in zone else "") + spaced(zone["name"])


def _contents(looks: Looks, zone: Json, *, whole: bool) -> list[Text]:
    pieces = zone["unseen"] if "unseen" in zone else zone["pieces"]
    declared = None if "unseen" in zone else looks.rules.zones[zone["name"]]
    seen = [piece for piece in pieces if "hidden" not in piece]
    if not seen:
        return [Text(f"{len(pieces)} hidden")] if pieces else []

    def named(piece: Json) -> Text:
        if "hidden" in piece:
            return Text("hidden", "dim")
        if declared and declared.picture:
            return Text(looks.entries[piece["kind"]].title)
        facts = _facts(looks, "piece", piece, changed_only=True, skip=looks.rules.label)
        note = f" ({', '.join(fact.plain for fact in facts)})" if facts else ""
        return looks.piece(piece, zone["owner"]) + Text(note)

    if declared and declared.ordered and len(pieces) > 1:
        return _in_order([*map(named, pieces)], is_open=not declared.seen_by, whole=whole)
    names = [named(piece) for piece in seen]
    counts, texts = Counter(name.plain for name in names), {name.plain: name for name in names}
    if len(counts) > _AT_A_GLANCE and not whole and not (declared and declared.seen_by):
        return [Text(f"{len(pieces)} pieces"), Text(f"(look {spaced(zone['name'])})", "dim")]
    times = looks.symbol("\N{MULTIPLICATION SIGN}", "x")
    items = [texts[name] + Text(f" {times}{n}" * (n > 1)) for name, n in counts.items()]
    return items + [Text(f"{len(pieces) - len(seen)} hidden")] * (len(seen) < len(pieces))


def _in_order(names: list[Text], *, is_open: bool, whole: bool) -> list[Text]:
    """An open zone reads as it was filled, like a trick. Any other is a stack, seen from above."""
    if whole or len(names) <= _AT_A_GLANCE:
        return names if is_open else [*reversed(names), Text("(top first)", "dim")]
    top, more = names[-_PILE_TOP:], Text("...")
    if is_open:
        return [more, *top, Text(f"({len(names)} in all)", "dim")]
    return [*reversed(top), more, Text(f"({len(names)} in all, top first)", "dim")]


def _facts(
    looks: Looks,
    holder: str,
    data: Json,
    *,
    changed_only: bool = False,
    skip: Collection[object] = (),
) -> list[Text]:
    """The shown stats of a holder, and its statuses."""
    facts = []
    for stat in looks.rules.stats:
        if stat.holder != holder or not stat.shown or stat in skip:
            continue
        name, value = spaced(stat.name), data["stats"][stat.name]
        if stat.type == FLAG:
            facts += [Text(name, "italic")] * value
        elif (value != stat.start or not changed_only) if stat.type == NUMBER else value:
            facts.append(Text.assemble(f"{name} ", (_value(value), "bold")))
    for name, status in data.get("statuses", {}).items():
        held = "" if status["value"] is None else f" ({_value(status['value'])})"
        when = "" if status["on"] else " next turn"
        facts.append(Text(f"{spaced(name)}{held}{when}", "bold italic"))
    return facts


def _value(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_value, value))
    if isinstance(value, dict):
        return spaced(value.get("label", "hidden"))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "nothing" if value is None else spaced(str(value))


def _board_notes(looks: Looks, board: Json) -> Iterator[Text]:
    """What a cell has no room for. Cells that say the same are listed together."""
    notes: dict[str, list[str]] = {}
    for name, cell in board["cells"].items():
        facts = _facts(looks, "cell", cell, changed_only=True)
        if cell["piece"]:
            level = cell["piece"]["level"]
            facts += [Text(f"level {level}")] * (level > 1)
            facts += _facts(looks, "piece", cell["piece"])
        for fact in facts:
            notes.setdefault(fact.plain, []).append(name)
    for note, cells in notes.items():
        yield Text.assemble((note, "bold"), f": {' '.join(cells)}")


def _patterns(looks: Looks) -> Sequence[Text]:
    """Entries that stand for a row of others are what a player looks for on a board."""
    patterns = [
        Text(f"{spaced(entry.name)} ") + field_text(looks, kind, value)
        for entry in looks.rules.entries
        for kind, value in entry.faces[0].fields.values()
        if kind == list_of(ENTRY) and value
    ]
    return patterns if len(patterns) <= _PATTERNS else ()


def _track(looks: Looks, track: Sequence[Json]) -> Iterator[Text]:
    faint = looks.ink("#909090", looks.ground).removeprefix("bold ")
    for number, space in enumerate(track, 1):
        things = _facts(looks, "space", space, changed_only=True)
        for piece in space["pieces"]:
            entry, owner = looks.entries[piece["kind"]], piece["owner"]
            whose = "" if owner is None else f"{looks.rules.players[owner].name}'s "
            things.append(looks.token(entry, owner) + Text(whose + spaced(piece["label"])))
            things += _facts(looks, "piece", piece, changed_only=True, skip=looks.rules.label)
        if things or len(track) <= _WHOLE_TRACK:
            body = Text(" ").join(things or [Text(looks.symbol("·", "."), faint)])
            label = f" {number:>{len(str(len(track)))}} "
            yield Text.assemble((label, faint), body, " ", style=f"#e8e8e8 on {looks.ground}")
    if looks.rules.track_loops:
        yield Text("and round to 1", "dim")
