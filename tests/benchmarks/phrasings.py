"""Connect Four on a larger board, and with its line written in other ways."""

from pathlib import Path

SHIPPED = Path(__file__).parents[2] / "games" / "classics" / "connect-four.yaml"

_LINES = "my_lines: line in lines(4) where every cell in line has cell.owner == me"
_BOARD = "board: {columns: 7, rows: 6}"
_DROP = "do: put new disc owned by me on first(cell in column where cell is empty)"
_ENDING = "    when: my_lines is not empty\n"
_SHOW = "    show: my_lines\n"


def _ending(test, definitions=_LINES):
    return {_ENDING: f"    when: |\n      {test}\n", _LINES: definitions, _SHOW: ""}


def _in_the_move(test, definitions=_LINES, kind="disc"):
    drop = f"""do: |
      let cell = first(c in column where c is empty)
      put new {kind} owned by me on cell
      if {test}:
        end "Four in a line\""""
    return {_DROP: drop, _ENDING: "", _LINES: definitions, _SHOW: ""}


_ALL_WAYS = {_BOARD: "board: {columns: 7, rows: 6, adjacent: all}"}
_TWO_KINDS = {
    "    disc: {glyph: ●}": "    disc: {four: [disc, disc, disc, disc]}\n"
    "    ring: {four: [ring, ring, ring, ring]}"
}
_STRETCH = "stretch(cell, way): count(c in ray(cell, way) while c.owner == me)"

# For each: what it replaces in the shipped file.
PHRASINGS = {
    "9 by 8": {_BOARD: "board: {columns: 9, rows: 8}"},
    "by count": _ending("some line in lines(4) has count(c in line where c.owner == me) == 4"),
    "by no cell": _ending("some line in lines(4) has no c in line has c.owner != me"),
    "by its first cell": _ending(
        "some line in lines(4) has first(line) is not empty\n"
        "      and every c in line has c.owner == first(line).owner"
    ),
    "through the cell": _in_the_move(
        "some line in lines(4, cell) has every c in line has c.owner == me"
    ),
    "by steps": _ALL_WAYS
    | _ending(
        "some cell in board, way in directions has\n"
        "      every n in 0..3 has step(cell, way, n).owner == me"
    ),
    "by rays": _ALL_WAYS
    | _ending(
        "some cell in board where cell.owner == me, way in directions has stretch(cell, way) >= 3",
        _STRETCH,
    ),
    "by rays from the cell": _in_the_move(
        "across(cell, left, right) or across(cell, down, up)\n"
        "          or across(cell, up_left, down_right) or across(cell, down_left, up_right)",
        f"{_STRETCH}\n  across(cell, a, b): stretch(cell, a) + 1 + stretch(cell, b) >= 4",
    ),
    "by runs": _ALL_WAYS
    | _TWO_KINDS
    | _in_the_move(
        "runs(mine.four, cell) is not empty", "mine: disc if me == Red else ring", "mine"
    ),
}


def phrased(name):
    """The text of that rule file."""
    text = SHIPPED.read_text(encoding="utf-8")
    for old, new in PHRASINGS[name].items():
        assert old in text, old
        text = text.replace(old, new)
    return text
