"""Checks `hide`, and `show`: of pieces, cells, a secret stat, or one fact about a piece."""

from __future__ import annotations

from attrs import evolve

from rulekit.check import actions
from rulekit.check.actions import Actions, Fact
from rulekit.check.code.convert import as_lines, need_players
from rulekit.check.scope import Scope
from rulekit.check.statements.changes import each_piece
from rulekit.check.terms import (
    NO_VALUE,
    TRAITS,
    Binder,
    Formula,
    Let,
    Query,
    Read,
    Term,
    Var,
    is_op,
    operands,
    row_of,
    walk,
)
from rulekit.check.types import CELL, COLUMN, DIRECTION, ENTRY, FLAG, NUMBER, PIECE, PLAYER, list_of
from rulekit.source.nodes import Place
from rulekit.syntax import tree

_TOLD_TYPES = (NUMBER, FLAG, PLAYER, ENTRY, COLUMN, DIRECTION)
_RELATIONS = ("is", "==", "!=", "<", "<=", ">", ">=")
_FORMS = "Write `show card.suit`, `show card is red` or `show card.rank > 7`."
_PIECE, _VALUE = "the piece", "the value"  # no name in a file has a space


def show(scope: Scope, node: tree.Show) -> Actions:
    at, what = node.place, node.what
    term = scope.term(what)
    to = need_players(scope, scope.term(node.to), node.to.place) if node.to else None
    if isinstance(term, Read) and term.stat in scope.rules.secret_stats:
        return (actions.ShowStat(at, term.stat, term.holder, to),)
    lines = as_lines(term, what.place)
    is_its_cell = term.type == CELL and isinstance(term, Read) and term.stat.holder == "piece"
    if scope.rules.hidden_boards and (cell := _asked_if_empty(term)):
        return (actions.ShowCell(at, cell, False, to),)
    if scope.rules.hidden_boards and lines and not (to and is_its_cell):
        return _show_cells(at, lines, to)
    if lines and not to:
        return (actions.Highlight(at, lines),)
    if term.type in _TOLD_TYPES or is_its_cell:
        return _show_fact(scope, node, term, to)
    return (each_piece(scope, what, lambda piece: actions.Show(at, piece, to)),)


def _asked_if_empty(term: Term) -> Term | None:
    return next(iter(operands((*operands(term, "not"), term)[0], "is empty")), None)


def _show_cells(at: Place, lines: Term, to: Term | None) -> Actions:
    """Tells what is on them, and marks them too unless that is only for some."""
    kept, line, cell = Var(lines.type, "lines"), Var(list_of(CELL), "line"), Var(CELL, "cell")
    each = (Binder(line, kept), Binder(cell, line))
    telling = actions.For(at, each, (actions.ShowCell(at, cell, True, to),))
    return (actions.Bind(at, kept, lines), telling, *([] if to else [actions.Highlight(at, kept)]))


def hide(scope: Scope, node: tree.Hide) -> Actions:
    if not scope.rules.pools:
        message = "`hide` takes back a `show`, but every piece in this game is always seen."
        fix = "Give the board `faces seen by`, or give it or a zone `seen by`."
        scope.fail(node.place, "not-allowed-here", message, fix)
    return (each_piece(scope, node.what, lambda piece: actions.Hide(node.place, piece)),)


def _show_fact(scope: Scope, node: tree.Show, whole: Term, to: Term | None) -> Actions:
    at = node.what.place
    # Whether a thing holds and whether it does not are the same news.
    what = node.what.operand if isinstance(node.what, tree.Unary) else node.what
    left, relation, right = what, "==", what
    if isinstance(what, tree.Binary) and what.op in _RELATIONS:
        left, relation, right = what.left, what.op, what.right
    elif isinstance(what, tree.Field) and whole.type == FLAG:
        left, relation, right = what.subject, "is", tree.Name(what.place, what.name)
    topic, subject = "", left
    if isinstance(left, tree.Field) and scope.term(left).type != PIECE:
        topic, subject = left.name, left.subject
    piece = scope.term(subject)
    if piece.type != PIECE:
        message = "Only pieces, cells, a stat with `seen by` or a fact about a piece can be shown."
        scope.fail(at, "wrong-type", message, f"{_FORMS} To tell anything else, use `say`.")
        return ()
    word = _quality(scope, relation, right)
    value = NO_VALUE if word else evolve(scope, letters=True).term(right)
    names = {_PIECE: Var(PIECE, "piece"), _VALUE: Var(value.type, "value")}
    it: tree.Expr = tree.Name(subject.place, _PIECE)
    asked = tree.Binary(
        at,
        relation,
        tree.Field(left.place, it, topic) if topic else it,
        right if word else tree.Name(right.place, _VALUE),
    )
    test = Formula("a fact", at, (*names.values(),), evolve(scope, locals=names).term(asked))
    if value.type == PIECE or value.type.item or not _is_of_the_piece_alone(test):
        message = "A fact that is shown must be about the piece alone, so that it stays true."
        scope.fail(at, "not-allowed-here", message, _FORMS)
    fact = Fact(test, topic * (topic != "kind"), word or relation, None if word else value.type)
    scope.rules.facts.append(fact)
    return (actions.ShowFact(node.place, piece, fact, value, to),)


def _quality(scope: Scope, relation: str, right: tree.Expr) -> str:
    """The word after `is`, unless it names a value that may change."""
    if relation != "is" or not isinstance(right, tree.Name) or right.name in scope.locals:
        return ""
    is_stat = isinstance(scope.checker.names.get(right.name), Read)
    return "" if is_stat or right.name in ("me", "opponent") else right.name


def _is_of_the_piece_alone(test: Formula) -> bool:
    own = set(test.parameters)
    for part in walk(test.body):
        if isinstance(part, Query):
            own.update(binder.var for binder in part.binders)
        elif isinstance(part, Let):
            own.add(part.var)
        elif isinstance(part, Var) and part not in own:
            return False
    return not any(
        (isinstance(part, Read) and part.stat.holder != "piece")
        or (row_of(part).reads and not is_op(part, *TRAITS))
        for part in walk(test.body, into_formulas=True)
    )
