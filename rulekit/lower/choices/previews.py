"""Lowers `afterwards`: keeps a copy of the state, plays the move, reads a value, and goes back."""

from __future__ import annotations

from rulekit.check.analysis.constants import Evaluator
from rulekit.check.model import Move
from rulekit.check.terms import Op
from rulekit.core.build import do
from rulekit.core.nodes import Expr
from rulekit.lower.choices.positions import note_position
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import snapshot
from rulekit.lower.sets.bound import free_names
from rulekit.lower.statements.names import keep_pieces
from rulekit.lower.statements.routines import run_routine


def preview(code: Code, term: Op) -> Expr:
    move = code.rules.moves[Evaluator().value(term.args[1], {})]
    if term.type.item:
        return _previewed(code, move, term)
    with code.releasing():
        return _previewed(code, move, term)


def _previewed(code: Code, move: Move, term: Op) -> Expr:
    unit, (test, _, *given) = code.unit, term.args
    # No move is previewed inside itself, so each has one place for its copy.
    kept = unit.layout.at["KEPT"] + unit.layout.kept_size * code.rules.previewed_moves.index(move)
    values = [code.held(one) for one in given]
    if code.rules.lasting and move.routine in code.rules.lasting.making:
        for name in free_names(test):
            if name.type.has_pieces:
                keep_pieces(code, name.type, code.value(name))
    code.emit(do("begin_preview", kept, code.past))
    around = code.past, unit.is_previewing
    code.past, unit.is_previewing = 0, True
    note_position(code, values[0])
    code.emit(run_routine(code, move.effect, values))
    unit.is_previewing = around[1]
    result = code.variable(snapshot(code, test), "afterwards")
    code.past = around[0]
    code.emit(do("end_preview", kept))
    return result
