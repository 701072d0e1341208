"""The size of the pieces that lie on the links of a grid, which are printed as sticks."""

from __future__ import annotations

from math import dist

from rulekit.check import actions
from rulekit.check.analysis.possible import Possible
from rulekit.check.terms import Apply, Let, Op, Query, Term, Value, Var
from rulekit.game.words import Json
from rulekit.present.geometry import boards

_THICKNESS, _GAP = 0.24, 0.16  # of a cell; the gap keeps two that lie in line apart


def sticks(possible: Possible) -> dict[int, Json]:
    """The `width` and `height` of each kind that lies on such links, and on no cell."""
    rules, board = possible.rules, possible.rules.board
    elsewhere = possible.kinds_at([*board.cells, *rules.spaces])
    lengths: dict[int, float] = {}
    for part, drawn in zip(board.parts, boards(rules), strict=True):
        if part.kind != "map" and drawn["links"]:
            kinds = possible.kinds_at(set(board.places_of(part)) - set(part.cells))
            length = min(dist(one["path"][0], one["path"][-1]) for one in drawn["links"].values())
            lengths |= {kind: length for kind in kinds if kind and kind not in elsewhere}
    statements, spans = list(rules.actions()) if lengths else [], dict.fromkeys(lengths, 1)
    names: dict[Term, Term] = {
        one.var: one.value for one in statements if isinstance(one, actions.Bind)
    }
    for one in statements:
        if isinstance(one, actions.Make | actions.Put):
            what = one.kind if isinstance(one, actions.Make) else one.piece
            for kind in spans.keys() & possible.values(what, {}):
                spans[kind] = max(spans[kind], _span(one.where, names))
    return {
        kind: {"width": round(spans[kind] * length - _GAP, 2), "height": _THICKNESS}
        for kind, length in lengths.items()
    }


def _span(where: Term, names: dict[Term, Term]) -> int:
    """How many places are named, where that can be told without playing; otherwise 1."""
    match where:
        case Value(value=tuple(items)) | Op(op="list", args=items):
            return len(items)
        case Op(op="if"):
            return max(_span(side, names) for side in where.args[1:])
        case Apply():
            return _span(where.formula.body, names)
        case Let():
            return _span(where.body, names | {where.var: where.value})
        case Query(binders=[binder]) if not binder.where and not binder.as_long_as:
            return _span(binder.source, names)
        case Var() if where in names:
            return _span(names[where], names)
    return 1
