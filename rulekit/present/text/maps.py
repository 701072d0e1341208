"""Draws places and the links between them in characters."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rich.text import Text

from rulekit.game.words import Json
from rulekit.present.colors import WHITE, legible
from rulekit.present.text.canvas import NARROW, ROOMY, TALL, Brush, Canvas, Look, fitted, lettered

_STEPS = {TALL: (8, 4), ROOMY: (6, 2), NARROW: (4, 2)}  # from one named row or column to the next
_MOST_ACROSS = {TALL: 6.0, ROOMY: 5.0, NARROW: 3.5}  # characters for the width of a place
_SQUASHES = {TALL: 0.45, ROOMY: 0.33, NARROW: 0.33}  # lines for each of those characters
_STRETCHES = (1, 1.25, 1.6, 2, 2.6, 3.4)
_LONGEST_NAME = 14
_BRAILLE, _DOTS = 0x2800, ((0, 1, 2, 6), (3, 4, 5, 7))
_ARROWS, _PLAIN_ARROWS = "→↘↓↙←↖↑↗", ">vvv<^^^"


def arrow(brush: Brush, degrees: float) -> str:
    """The nearest of eight, clockwise from the right."""
    return brush.symbol(_ARROWS, _PLAIN_ARROWS)[round(degrees / 45) % 8]


def network(brush: Brush, board: Json, room: int) -> list[Text]:
    """It is stretched downwards until every name has room. Failing that, it is a list."""
    if board["axes"]:
        across, down = _STEPS[room]
        steps = (_least_step([cell[key] for cell in board["cells"].values()]) for key in "xy")
        wide, high = next(steps) * (1 + (board["kind"] == "hexes")), next(steps)
        return _drawn(brush, board, room, across / wide, down / high) or _listed(brush, board)
    if len(board["cells"]) > 2 * brush.out.width:
        return _listed(brush, board)
    names = (len(cell["label"][:_LONGEST_NAME]) for cell in board["cells"].values())
    width = max(1, *(cell["x"] for cell in board["cells"].values()))
    scale = min(max(brush.out.width - max(names) - 4, 1) / width, _MOST_ACROSS[room])
    lines = max(scale, 3) * _SQUASHES[room]
    tries = (_drawn(brush, board, room, scale, lines * stretch) for stretch in _STRETCHES)
    return next(filter(None, tries), None) or _listed(brush, board)


def _least_step(values: Sequence[float]) -> float:
    return min((b - a for a, b in pairwise(sorted(set(values))) if b - a > 0.1), default=1)


def _spot(point: complex) -> tuple[int, int]:
    return math.floor(point.real + 0.51), math.floor(point.imag + 0.51)


def _drawn(brush: Brush, board: Json, room: int, across: float, down: float) -> list[Text] | None:
    """None if things would be on top of one another."""

    def scaled(x: float, y: float) -> complex:
        return complex(x * across, y * down)

    canvas, width = Canvas(), 2 if room == NARROW else 4
    cells, links = board["cells"], board["links"]
    spots = {name: _spot(scaled(one["x"], one["y"])) for name, one in (cells | links).items()}
    looks = {
        name: brush.look(name, one, brush.ground, width) for name, one in (cells | links).items()
    }
    is_hex = board["kind"] == "hexes"
    looks |= {name: lettered(looks[name], cell) for name, cell in cells.items() if is_hex}
    if not all(_place(canvas, *spots[name], looks[name]) for name in cells):
        return None
    dots: dict[tuple[int, int], int] = {}
    heads, traces = [], {}
    for name, link in sorted(links.items(), key=lambda pair: bool(looks[pair[0]].line)):
        bends = [scaled(*point) for point in link["path"][1:-1]]
        path = [complex(*spots[link["ends"][0]]), *bends, complex(*spots[link["ends"][1]])]
        passed = traces[name] = _trace(brush, canvas, dots, path, looks[name])
        heads += [(path, passed, looks[name])] * bool(link["arrow"])
    for path, passed, look in heads:
        way = path[-1] - path[-2]
        head = arrow(brush, math.degrees(cmath.phase(complex(way.real, 2 * way.imag))))
        style = f"bold {legible(look.line or WHITE, brush.ground)} on {brush.ground}"
        any(canvas.put(*spot, Text(head, style)) for spot in reversed(passed))
    for name in links:
        if not looks[name].is_blank:
            _place(canvas, *spots[name], looks[name])
        elif star := looks[name].star:
            canvas.put(*spots[name], star)
    spare = brush.out.width - 2 - max(x for x, _ in spots.values())
    page = range(-(spare // 2), brush.out.width - 2 - spare // 2)
    if not all(
        _label(brush, canvas, spots[name], one["label"], page) for name, one in cells.items()
    ):
        return None
    unwritten = [
        f"{title_of(board, name)}: {looks[name].note}"
        for name in links
        if looks[name].note and not _note(brush, canvas, spots[name], traces[name], looks[name])
    ]
    for axis in board["axes"]:
        (x, y), label = _spot(scaled(axis["x"], axis["y"])), axis["text"]
        if "first" in axis:
            label = f"{axis['first']:>3}" if is_hex else f"{label:>2}"
            x = min(spots.values())[0] - 3 - len(label)
        elif is_hex:
            continue
        else:
            y = min(y for _, y in spots.values()) - 1
        canvas.put(x, y, Text(label, brush.faint(brush.ground, 0.55)))
    lines = canvas.lines(brush.ground)
    return lines + [
        line for one in unwritten for line in Text(one).wrap(brush.out, lines[0].cell_len)
    ]


def title_of(board: Json, name: str) -> str:
    """A place as its map writes it, or a link as its two ends."""
    if link := board["links"].get(name):
        return "-".join(title_of(board, end) for end in link["ends"])
    return str(board["cells"][name]["label"] or board["cells"][name]["own_name"])


def _note(
    brush: Brush,
    canvas: Canvas,
    middle: tuple[int, int],
    passed: Sequence[tuple[int, int]],
    look: Look,
) -> bool:
    """Writes a link's words across its line, as near to its middle as there is room."""
    text = Text(
        look.note, f"italic {legible(look.line or '#b0a890', brush.ground)} on {brush.ground}"
    )
    size = text.cell_len
    nearest = sorted(
        passed, key=lambda spot: abs(spot[0] - middle[0]) + 2 * abs(spot[1] - middle[1])
    )
    starts = ((x - size // 2, y) for x, y in nearest[: len(nearest) // 2 + 1])
    return any(canvas.is_free(x - 1, y, size + 2) and canvas.put(x, y, text) for x, y in starts)


def _place(canvas: Canvas, x: int, y: int, look: Look) -> bool:
    """Its body, with the glyph at this spot and no blanks to hide a line."""
    body = look.body
    start = len(body.plain) - len(body.plain.lstrip())
    body = body[start : len(body.plain.rstrip())]
    x -= (body.cell_len > 2) + (body.cell_len > 4)
    has_room = canvas.put(x, y, fitted(body, body.cell_len, look.ground))
    if look.star:
        canvas.put(x - 1, y, fitted(look.star, 1, look.ground))
    return has_room


def _label(brush: Brush, canvas: Canvas, place: tuple[int, int], name: str, page: range) -> bool:
    """Writes a name beside its place, where it hides least and stays on the page."""
    text = Text(name, f"{legible('#d8d8d8', brush.ground, 4)} on {brush.ground}")
    text.truncate(_LONGEST_NAME, overflow="crop" if brush.out.options.ascii_only else "ellipsis")
    size, (x, y) = text.cell_len, place
    spots = [(x + gap, y) for gap in (2, 3)] + [(x - gap - size, y) for gap in (1, 2)]
    spots += [(x - back, y + down) for back in (size // 2, 0, size - 1) for down in (1, -1)]
    free = [
        (a, b)
        for a, b in spots
        if a in page and a + size - 1 in page and canvas.is_free(a - 1, b, size + 2)
    ]
    best = min(free, key=lambda spot: canvas.sketched(spot[0], spot[1], size), default=None)
    return not size or (best is not None and canvas.put(*best, text))


def _trace(
    brush: Brush,
    canvas: Canvas,
    dots: dict[tuple[int, int], int],
    path: Sequence[complex],
    look: Look,
) -> list[tuple[int, int]]:
    """Draws a link, and gives the spots that it passes. A slanting one is made of Braille dots."""
    style = brush.faint(brush.ground, 0.4)
    if look.line:
        style = f"bold {legible(look.line, brush.ground)} on {brush.ground}"
    way, passed = path[-1] - path[0], dict[tuple[int, int], None]()
    strokes = brush.symbol("━┃" if look.line else "─│", "=|" if look.line else "-|")
    for point in _points(path):
        passed[spot := _spot(point)] = None
        if len(path) == 2 and not (way.real and way.imag):
            stroke = strokes[bool(way.imag)]
        else:
            within = point + 0.51 + 0.51j - complex(*spot)
            dots[spot] = dots.get(spot, 0) | 1 << _DOTS[int(within.real * 2)][int(within.imag * 4)]
            stroke = brush.symbol(chr(_BRAILLE + dots[spot]), ".")
        canvas.sketch(*spot, stroke, style)
    return list(passed)


def _points(path: Sequence[complex]) -> Iterator[complex]:
    for start, end in pairwise(path):
        way = end - start
        count = math.ceil(max(2 * abs(way.real), 4 * abs(way.imag), 1))
        yield from (start + way * step / count for step in range(count + 1))


def _listed(brush: Brush, board: Json) -> list[Text]:
    """Each place, with those that it leads to."""
    onwards: dict[str, list[Text]] = {name: [] for name in board["cells"]}
    for name, link in board["links"].items():
        look, (start, end) = brush.look(name, link, brush.ground, 4), link["ends"]
        for here, there in ((start, end), (end, start))[: 1 if link["arrow"] else 2]:
            held = Text() if look.is_blank else look.body
            note = f" ({look.note})" if look.note else ""
            onwards[here].append(Text(title_of(board, there)) + held + note)
    lines: list[Text] = []
    for name, cell in board["cells"].items():
        look = brush.look(name, cell, brush.ground, 4)
        head = Text.assemble(
            fitted(look.body, 4, look.ground), " ", (title_of(board, name), "bold")
        )
        lines += (head + Text(": ") + Text(", ").join(onwards[name])).wrap(
            brush.out, brush.out.width
        )
    return lines
