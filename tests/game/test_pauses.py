"""Marked cells, and the position at each pause."""

import pytest

import rulekit

GAME = """
rulekit: 1
name: Marks
players: 1
board: {columns: 3, rows: 1}
stats:
  game: {n: 0}
moves:
  go:
    do: |
      show SHOWN
      repeat 2 times:
        n += 1
        wait "Now {n}"
      n += 10
"""


def played(tmp_path, shown, engine="native"):
    (tmp_path / "marks.yaml").write_text(GAME.replace("SHOWN", shown))
    state = rulekit.load(tmp_path / "marks.yaml", engine=engine).new_state(1)
    state.apply("go")
    return state


@pytest.mark.parametrize(
    ("shown", "lines"),
    [
        ("b1", [["b1"]]),
        ("[c1, a1]", [["c1", "a1"]]),
        ("lines(2)", [["a1", "b1"], ["b1", "c1"]]),
        ("cell in board where cell is not empty", []),
        ("above(a1)", []),
    ],
)
def test_show_marks_a_cell_a_line_or_several(tmp_path, shown, lines):
    log = played(tmp_path, shown).log(None)
    assert [event["cells"] for event in log if event["kind"] == "mark"] == lines


@pytest.mark.parametrize("engine", ["native", "interpreter"])
def test_pauses_give_the_table_as_it_stood_and_leave_the_game_alone(tmp_path, engine):
    state = played(tmp_path, "b1", engine)
    seen = [(one.view(0)["stats"]["n"], one.log(0)[-1]["text"]) for one in state.pauses()]
    assert seen == [(0, "Marked: b1."), (1, "Now 1"), (2, "Now 2")]
    state.apply("go")
    assert state.view(0)["stats"]["n"] == 24
