"""The constants for stacks, footprints and boards with secrets: see `runtime/boards/links.py`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from rulekit.check.analysis.viewers import sure_viewers
from rulekit.check.board import HEX_STEPS, SQUARE_STEPS, Part, Point
from rulekit.check.model import Rules
from rulekit.check.terms import Formula, Value, is_op
from rulekit.check.types import CELL, DIRECTION, ENTRY, FLAG, NUMBER, PIECE, PLACE, PLAYER, list_of
from rulekit.check.uses import terms_in_play
from rulekit.lower.code import Code
from rulekit.lower.sites import ADRIFT, CELL_CLEAR, CELL_HELD, CELL_UNKNOWN, Note
from rulekit.lower.statements.secrets import everyone

_Matrix: TypeAlias = tuple[int, int, int, int]

_SPAN = 256  # more than any shape is wide, however it is turned


def has_spots(rules: Rules) -> bool:
    """Whether events say of each piece which cells it covers, and who cannot tell where it is."""
    return rules.has_footprints or bool(rules.screens)


def sight_rows(rules: Rules) -> Iterator[tuple[Formula | None, int]]:
    """Each row of SIGHTS: who sees, and the `owner` that this is asked for."""
    for part in rules.board.parts if rules.hidden_boards else ():
        owners = (0, *rules.seats)
        yield from ((rules.screens.get(part), part.owner or owner) for owner in owners)
        yield from ((rules.backs.get(part), owner or part.owner) for owner in owners)


def fixed_viewers(code: Code, seen_by: Formula | None, owner: int) -> int:
    """Who sees something, or -1 if that can change."""
    if seen_by is None:
        return everyone(code)
    seats, may_change = sure_viewers(seen_by, owner, code.rules.seats)
    # Whether spectators see what every seat sees depends on how that is written.
    bits = sum(1 << seat for seat in seats if seat)
    return -1 if may_change or bits | 1 == everyone(code) else bits


def link_boards(code: Code) -> dict[str, int]:
    rules, unit, row = code.rules, code.unit, code.unit.constants.row
    board, is_hidden = rules.board, bool(rules.hidden_boards)
    parts = board.parts if is_hidden or rules.has_footprints else ()
    surfaces = {part: row(_surface(code, part)) for part in parts}
    cells = range(board.size + 1) if parts else ()
    by_cell = {place: surfaces[part] for part in parts for place in board.places_of(part)}
    points = {cell: y * _SPAN + x for part in parts for (x, y), cell in _points(part).items()}
    spot = (list_of(CELL), NUMBER) * has_spots(rules)
    return {
        "HAS_STACKS": board.has_stacks,
        "HAS_FOOTPRINTS": rules.has_footprints,
        "HAS_HIDDEN_BOARDS": is_hidden,
        "HAS_SCREENS": bool(rules.screens),
        "HAS_SPOTS": has_spots(rules),
        "HAS_SHAPES": is_hidden and rules.has_footprints,
        "SURFACE_OF": row(by_cell.get(cell, 0) for cell in cells),
        "SCREENED": unit.constants.word(tuple(surfaces[part] for part in rules.screens)),
        "SIGHTS": row(fixed_viewers(code, *sight) for sight in sight_rows(rules)),
        "POINT_OF": row(points.get(cell, 0) for cell in cells),
        "SPAN": _SPAN,
        "ADRIFT": ADRIFT,
        "CELL_UNKNOWN": CELL_UNKNOWN,
        "CELL_CLEAR": CELL_CLEAR,
        "CELL_HELD": CELL_HELD,
        "FIRST_LINK": board.first_link,
        "MAY_STAND": row([row(cells) for cells in _may_stand(code)]),
        "NOTE_PUT": unit.note(Note("put", (PIECE, PLACE, PLACE, *spot))),
        "NOTE_REMOVE": unit.note(Note("remove", (PIECE, PLACE, *spot))),
        "NOTE_BLOCKED": unit.note(Note("blocked", (PLAYER, FLAG))),
        "NOTE_HIDE": unit.note(Note("hide", (PIECE, PLACE))),
        "NOTE_LOOK": unit.note(Note("look", (CELL, NUMBER, FLAG, ENTRY))),
    }


def _points(part: Part) -> dict[Point, int]:
    """Its cells by their points, counted from 0."""
    left, bottom = (min((point[axis] for point in part.points), default=0) for axis in (0, 1))
    return {(x - left, y - bottom): cell for (x, y), cell in part.points.items()}


def _surface(code: Code, part: Part) -> list[int]:
    rules, constants, points = code.rules, code.unit.constants, _points(part)
    places = rules.board.places_of(part)
    width, height = (max((point[axis] + 1 for point in points), default=0) for axis in (0, 1))
    before = list(rules.screens).index(part) if part in rules.screens else 0
    lines = [(x, 0, y, 0) for x, y in _line_steps(rules, part)]
    return [
        places[0],
        constants.word(places),
        part in rules.screens,
        rules.board.parts.index(part) * 2 * (len(rules.players) + 1),
        code.unit.layout.at["LOST"] + before * (rules.piece_limit + 1),
        *(constants.word(tuple(map(constants.row, turns))) for turns in (_turns(part), lines)),
        width,
        height,
        constants.row(points.get((x, y), 0) for y in range(height) for x in range(width)),
    ]


def _turns(part: Part) -> list[_Matrix]:
    """Every way to turn and mirror a shape. Each gives x and y from the old x and y."""
    is_hex, found = part.kind == "hexes", [(1, 0, 0, 1)]
    for _ in range(5 if is_hex else 3):
        a, b, c, d = found[-1]
        found.append((-c, -d, a + c * is_hex, b + d * is_hex))
    return [*found, *((c, d, a, b) for a, b, c, d in found)] if part.points else []


def _line_steps(rules: Rules, part: Part) -> list[Point]:
    """The ways that a straight piece may lie: diagonally only if the rules speak of that."""
    if part.kind != "squares" or not rules.hidden_boards:
        return list(HEX_STEPS.values()) if part.kind == "hexes" else []

    def slants(value: object) -> bool:
        if isinstance(value, tuple):
            return any(map(slants, value))
        return any(all(step) for way, step in SQUARE_STEPS.items() if way == value)

    may_slant = any(
        is_op(term, "lines", "runs")
        or (
            isinstance(term, Value)
            and DIRECTION in (term.type, term.type.item)
            and slants(term.value)
        )
        for term in terms_in_play(rules)
    )
    return [step for step in SQUARE_STEPS.values() if may_slant or not all(step)]


def _may_stand(code: Code) -> Iterator[list[int]]:
    rules = code.rules
    if rules.screens:
        possible = code.unit.layout.secrecy.flows.possible
        kinds = [possible.kinds_at([cell]) for cell in range(rules.board.size + 1)]
        yield from ([int(kind in here) for here in kinds] for kind in range(len(rules.entries) + 1))
