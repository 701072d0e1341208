"""Draws a scene: the board, the track, and each player's stats and zones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from rulekit.game.words import Json
from rulekit.present.text.board import Board, unusual
from rulekit.present.text.cards import boxes, card_of, glanced_corners, has_a_face, in_brief
from rulekit.present.text.layout import Blocks, Flow, show, two_columns
from rulekit.present.text.styles import Styles
from rulekit.present.zones import BEFORE_PLAYERS, STACKED
from rulekit.source.nodes import spaced

_GUTTER = 3
_PANEL = 30  # columns that the players need, to stand beside the board
_AT_A_GLANCE = 8  # pieces of a stack; `look` lists more
_PILE_TOP = 3
_WHOLE_TRACK = 120  # of a longer one, only spaces with something on them are shown
_PATTERNS, _SHAPES = 12, 24


def show_table(styles: Styles, scene: Json) -> None:
    out, view = styles.out, scene["view"]
    panel = list(_panel(styles, view))
    out.print()
    if view["track"]:
        show(out, Flow(_track(styles, view["track"]), " "), "")
    if view["board"]:
        board = Board(styles, scene)
        notes = (board.key(), board.notes(), _patterns(styles))
        keys: list[RenderableType] = [Flow(items, "   ") for items in map(list, notes) if items]
        keys += [Blocks(shapes)] if (shapes := _shapes(styles)) else []
        _show_side_by_side(out, board.lines, keys, panel)
    else:
        show(out, *panel)
    out.print()


def _show_side_by_side(
    out: Console, board: list[Text], keys: list[RenderableType], panel: list[Flow]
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


def show_zones(styles: Styles, view: Json, name: str) -> None:
    """Every piece in the zones, or the pools, of this name, and the faces of those seen."""
    table, pieces = two_columns("bold"), list[Json]()
    for zone in (*view["zones"], *view["pools"]):
        if name in (zone["name"], zone["name"].partition(" ")[0]):  # or all that are numbered
            items = _contents(styles, zone, whole=True) or [Text("nothing")]
            table.add_row(spaced(zone["place"]), Flow(items))
            pieces += zone.get("pieces", ())
    show(styles.out, table, *boxes(styles, [one for one in pieces if has_a_face(styles, one)]))


def _panel(styles: Styles, view: Json) -> Iterator[Flow]:
    zones = [
        *(zone for zone in view["zones"] if zone["lies"]),
        # What a pool holds is no news to one who sees all of it.
        *(pool for pool in view["pools"] if pool["unseen"]),
    ]

    def zones_of(seat: int | None) -> list[Flow]:
        return [
            Flow([Text(f"   {zone['title']}:", "dim"), *items], hang=" " * 5)
            for zone in zones
            if zone["owner"] == seat and (items := _contents(styles, zone, whole=False))
        ]

    for seat, player in enumerate(view["players"]):
        pointer = styles.symbol("▸", ">") if seat == view["current_player"] else " "
        facts = [*[Text("out", "bold")] * player["out"], *map(_fact, player["facts"])]
        yield Flow([Text(pointer) + styles.name(seat), *facts], hang=" " * 3)
        yield from zones_of(seat)
    if view["facts"] or zones_of(None):
        yield Flow([Text(" Table", "bold"), *map(_fact, view["facts"])], hang=" " * 3)
        yield from zones_of(None)


def _contents(styles: Styles, zone: Json, *, whole: bool) -> list[Text]:
    pieces = zone["unseen"] if "unseen" in zone else zone["pieces"]
    declared = {} if "unseen" in zone else styles.rules["zones"][zone["name"]]
    seen = [piece for piece in pieces if "hidden" not in piece or "known" in piece]
    if not seen:
        return [Text(f"{len(pieces)} hidden")] if pieces else []

    def named(piece: Json) -> Text:
        by = "" if piece.get("by") is None else f"{styles.names[piece['by']]}: "
        if "hidden" in piece:
            known = ", ".join(piece.get("known", ()))
            return Text(f"{by}hidden", "dim") + Text(f" ({known})" * bool(known))
        if declared.get("drawn"):
            return Text(styles.entries[piece["kind"]]["title"])
        corners = glanced_corners(styles, piece)
        card = card_of(styles, piece["kind"], piece["level"])
        names = {one["name"] for one in card["corners"] if one["is_stat"]}
        notes = ", ".join(one["words"] for one in unusual(piece) if one["name"] not in names)
        label = styles.label(piece, piece["by"] if by else zone["owner"])
        after = in_brief(styles, corners) + f" ({notes})" * bool(notes)
        return Text(by, "dim") + styles.beside_glyph(piece["kind"], label) + after

    whole = whole or zone.get("lies", STACKED) != STACKED
    if zone.get("lies") == BEFORE_PLAYERS or (declared.get("ordered") and len(pieces) > 1):
        is_open = declared["is_open"] or zone["lies"] != STACKED
        return _in_order([*map(named, pieces)], is_open=is_open, whole=whole)
    names = [named(piece) for piece in seen]
    counts, texts = Counter(name.plain for name in names), {name.plain: name for name in names}
    if len(counts) > _AT_A_GLANCE and not whole and declared.get("is_open", True):
        return [Text(f"{len(pieces)} pieces"), Text(f"(look {spaced(zone['name'])})", "dim")]
    times = styles.symbol("\N{MULTIPLICATION SIGN}", "x")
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


def _fact(fact: Json) -> Text:
    if fact["sort"] in ("number", "value"):
        return Text.assemble(
            f"{spaced(fact.get('title') or fact['name'])} ", (fact["value"], "bold")
        )
    return Text(fact["words"], "italic" if fact["sort"] == "flag" else "bold italic")


def _shapes(styles: Styles) -> list[list[Text]]:
    """Those of the entries, each under its name."""
    shapes = [
        [Text(styles.titles.shown(kind)), *styles.drawing(shape)]
        for kind, entry in styles.entries.items()
        for shape in entry["faces"][0]["drawings"]
    ]
    return shapes if len(shapes) <= _SHAPES else []


def _patterns(styles: Styles) -> Sequence[Text]:
    """Entries that stand for a row of others are what a player looks for on a board."""
    patterns = [
        Text(f"{styles.titles.shown(kind)} ") + styles.pattern(row)
        for kind, entry in styles.entries.items()
        for row in entry["faces"][0]["patterns"]
    ]
    return patterns if len(patterns) <= _PATTERNS else ()


def _track(styles: Styles, track: Sequence[Json]) -> Iterator[Text]:
    faint = styles.ink("#909090", styles.ground).removeprefix("bold ")
    for number, (space, drawn) in enumerate(zip(track, styles.rules["track"], strict=True), 1):
        things = [*map(_fact, unusual(space))]
        for piece in space["pieces"]:
            things.append(styles.token(piece["kind"], piece["owner"]) + Text(styles.label(piece)))
            things += map(_fact, unusual(piece))
        if things or len(track) <= _WHOLE_TRACK:
            body = Text(" ").join(things or [Text(styles.symbol("·", "."), faint)])
            label = f" {number:>{len(str(len(track)))}} "
            title = drawn["title"] and (
                f"{drawn['title']} ",
                styles.ink(drawn["color"], styles.ground),
            )
            yield Text.assemble(
                (label, faint), title, body, " ", style=f"#e8e8e8 on {styles.ground}"
            )
    if styles.rules["track_loops"]:
        yield Text("and round to 1", "dim")
