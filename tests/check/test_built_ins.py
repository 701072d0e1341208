"""The table of built-ins is whole, and a row of it is enough for a new function."""

import ast
from pathlib import Path

import pytest

import rulekit
from rulekit.check.board import Board
from rulekit.check.built_ins import BUILT_INS, FUNCTIONS, BuiltIn, Core, Geometry, Library
from rulekit.check.code.functions import _SPECIAL
from rulekit.check.types import CELL, NUMBER, list_of
from tests.game import laws

GAME = """
rulekit: 1
name: Rows
players: [A, B]
board: {columns: 3, rows: 3}
stats: {game: {n: 6, at: c1}}
moves: {pass: {do: n += 1}}
endings: {Done: {when: n > 9}}
measures: {result: "%s"}
"""


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_has_a_type_for_each_value_and_a_way_to_be_lowered(name):
    row = FUNCTIONS[name]
    assert len(row.takes) == len(row.written.split(", ")) > row.optional
    assert row.lowers or name in _SPECIAL


def test_code_names_only_built_ins_that_have_a_row():
    where = {
        "is_op": slice(1, None),
        "operands": slice(1, 2),
        "operate": slice(1),
        "Op": slice(1, 2),
    }
    named = {
        argument.value
        for path in Path(rulekit.__file__).parent.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in where
        for argument in call.args[where[call.func.id]]
        if isinstance(argument, ast.Constant)
    }
    assert "piece at" in named
    assert named | set(_SPECIAL) <= set(BUILT_INS)


@pytest.mark.parametrize(
    ("row", "code", "result"),
    [
        (BuiltIn(NUMBER, Core("xor"), "a, b", (NUMBER, NUMBER)), "novel(n, 3)", 5),
        (BuiltIn(NUMBER, Library("nth_bit"), "a, b", (NUMBER, NUMBER)), "novel(n, 1)", 2),
        (BuiltIn(NUMBER, Geometry(Board.column_of), "cell", (CELL,)), "novel(at)", 3),
        (
            BuiltIn(
                list_of(NUMBER),
                Library("copy_list", ("site",)),
                "numbers",
                (list_of(NUMBER),),
                lies="stack",
            ),
            "sum(novel([n, 2]))",
            8,
        ),
    ],
)
def test_one_row_adds_a_function(monkeypatch, row, code, result):
    for table in (BUILT_INS, FUNCTIONS):
        monkeypatch.setitem(table, "novel", row)
    assert laws.game_of(GAME % code).new_state(0).read("measure", 0) == result
