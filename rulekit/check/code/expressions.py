"""Checks an expression, and gives its term."""

from __future__ import annotations

from attrs import evolve

from rulekit.check.analysis.constants import fold
from rulekit.check.built_ins import FUNCTIONS, QUERY
from rulekit.check.code.calls import Call
from rulekit.check.code.convert import (
    fixed,
    is_something,
    listed,
    need,
    need_list,
    need_players,
    number,
    shared_type,
    typed,
    unify,
)
from rulekit.check.code.decks import deck_of
from rulekit.check.code.drawings import check_drawing
from rulekit.check.code.fields import field_names, read_field
from rulekit.check.code.formulas import use_definition, use_table
from rulekit.check.code.functions import check_call
from rulekit.check.code.lists import joined, without
from rulekit.check.code.members import (
    among,
    call_member,
    held_once,
    member,
    quality,
    refuse_brackets,
)
from rulekit.check.code.names import QUALITIES, RESERVED, resolve
from rulekit.check.scope import Scope, negate, operate
from rulekit.check.terms import (
    MISTAKE,
    Binder,
    Let,
    Op,
    Read,
    Stat,
    Term,
    Value,
    Var,
    conjuncts,
    query,
    row_of,
)
from rulekit.check.types import (
    CELL,
    ENTRY,
    FLAG,
    NOTHING,
    NUMBER,
    PIECE,
    PLAYER,
    SPACE,
    TARGET,
    UNKNOWN,
    ZONE,
    list_of,
)
from rulekit.source.diagnostics import suggest
from rulekit.source.nodes import Place
from rulekit.syntax import declarations as written
from rulekit.syntax import tree


def check_expression(scope: Scope, node: tree.Expr) -> Term:
    at = node.place
    if scope.letters and not isinstance(node, tree.Name):
        scope = evolve(scope, letters=False)
    match node:
        case tree.Name():
            return resolve(scope, node.name, at)
        case tree.Number():
            return number(node.value)
        case tree.Field():
            return member(scope, scope.term(node.subject), node.name, at)
        case tree.Call():
            return _call(scope, node)
        case tree.Binary():
            return _binary(scope, node)
        case tree.Unary(op="not"):
            return negate(typed(scope, node.operand, FLAG), at)
        case tree.Unary():
            return operate("-", at, number(0), typed(scope, node.operand, NUMBER))
        case tree.ListOf():
            return _list(scope, node)
        case tree.Drawing():
            return check_drawing(scope, node)
        case tree.Index():
            return _index(scope, node)
        case tree.Choice():
            return _choice(scope, node)
        case tree.Query():
            return fold(_query(scope, node))
        case tree.Quantified():
            return _quantified(scope, node)
        case tree.Can():
            return _can(scope, node)
        case tree.Given():
            value = scope.term(node.value)
            var = local(scope, node.name, value)
            body = scope.having(var.name, var).term(node.body)
            return Let(body.type, var, value, body)
        case tree.Text():
            message = "Quoted text can only be said, or given as a prompt or a reason."
            fix = "Names need no quotes. A field of prose needs a key that ends in `text`."
            return scope.fail(at, "wrong-type", message, fix)
    return MISTAKE


def local(scope: Scope, name: tree.Name, like: Term, *, changes: bool = False) -> Var:
    if name.name in RESERVED:
        message = f"`{name.name}` already has a meaning."
        scope.fail(name.place, "duplicate-name", message, "Pick another name.")
    return Var(like.type, name.name, changes)


def check_binders(scope: Scope, nodes: tuple[tree.Binder, ...]) -> tuple[Scope, tuple[Binder, ...]]:
    """Checks each `x in xs`, and gives the scope that knows them. Only the first may use chance."""
    binders, inner = [], scope
    for node in nodes:
        source = need_list(inner, inner.term(node.source), node.source.place)
        var = local(scope, node.name, Term(source.type.item or UNKNOWN))
        inner = evolve(inner, locals={**inner.locals, var.name: var}, chance=False)
        as_long_as = typed(inner, node.as_long_as, FLAG) if node.as_long_as else None
        where = conjuncts(typed(inner, node.where, FLAG)) if node.where else ()
        binders.append(Binder(var, source, where, as_long_as))
    return evolve(inner, chance=scope.chance), tuple(binders)


def _query(scope: Scope, node: tree.Query) -> Term:
    inner, binders = check_binders(scope, node.binders)
    item = evolve(inner, chance=False).term(node.item)
    return MISTAKE if item.type.is_unknown else query(item, *binders)


def _quantified(scope: Scope, node: tree.Quantified) -> Term:
    inner, (*outer, last) = check_binders(scope, node.binders)
    test = typed(evolve(inner, chance=False), node.test, FLAG)
    sought = negate(test, node.place) if node.word == "every" else test
    last = evolve(last, where=(*last.where, *conjuncts(sought)))
    found = fold(operate("exists", node.place, query(last.var, *outer, last)))
    return found if node.word == "some" else negate(found, node.place)


def _list(scope: Scope, node: tree.ListOf) -> Term:
    if not node.items:
        return Value(list_of(NOTHING), ())
    inner = evolve(scope, letters=True)
    items = [(inner.term(item), item.place) for item in node.items]
    _, terms = unify(scope, items, "The items of a list", mixing=True)
    return operate("list", node.place, *terms)


def _index(scope: Scope, node: tree.Index) -> Term:
    if isinstance(node.subject, tree.Name) and node.subject.name not in scope.locals:
        meaning = scope.checker.names.get(node.subject.name)
        if isinstance(meaning, written.Table):
            scope.checker.used.add(node.subject.name)
            return use_table(scope, meaning, node.keys, node.place)
    items = need_list(scope, scope.term(node.subject), node.subject.place)
    if len(node.keys) != 1 and not items.type.is_unknown:
        message = "An item of a list is picked by one number."
        return scope.fail(node.place, "wrong-arguments", message, "Write it as `list[1]`.")
    key, board = scope.term(node.keys[0]), scope.rules.board
    if key.type == CELL and items.type == list_of(CELL):
        return among(items, scope.lookup("twins", items.type, board.twins, key), node.place)
    return operate("item", node.place, items, need(scope, key, NUMBER, node.keys[0].place))


def _choice(scope: Scope, node: tree.Choice) -> Term:
    test = typed(scope, node.test, FLAG)
    sides = [(scope.term(side), side.place) for side in (node.then, node.otherwise)]
    kinds = {term.type for term, _ in sides}
    if list_of(PLAYER) in kinds and not kinds & {list_of(PIECE), list_of(TARGET)}:
        sides = [(need_players(scope, term, at), at) for term, at in sides]
    _, terms = unify(scope, sides, "Both sides of an `if`", mixing=True)
    return operate("if", node.place, test, *terms)


def _call(scope: Scope, node: tree.Call) -> Term:
    name, at, checker = node.name, node.place, scope.checker
    opens = name in FUNCTIONS and QUERY in FUNCTIONS[name].takes
    args = [
        _query(scope, one) if opens and isinstance(one, tree.Query) else scope.term(one)
        for one in node.arguments
    ]
    if node.subject is not None:
        return call_member(scope, scope.term(node.subject), name, args, at)
    checker.used.add(name)
    if scope.subject and name in field_names(checker, scope.subject.catalog):
        return read_field(scope, scope.subject, name, args, at)
    meaning = checker.names.get(name)
    if isinstance(meaning, written.Definition) and (meaning.parameters or name not in FUNCTIONS):
        return use_definition(scope, meaning, args, at)
    if name in FUNCTIONS:
        return check_call(Call(scope, name, at, args, [one.place for one in node.arguments]))
    if meaning is not None or name in checker.file.broken_names:
        return refuse_brackets(scope, resolve(scope, name, at), name, at)
    known = [word for word, one in checker.names.items() if isinstance(one, written.Definition)]
    fix = suggest(name, [*known, *FUNCTIONS])
    return scope.fail(at, "unknown-name", f"There is no definition or function `{name}`.", fix)


def _binary(scope: Scope, node: tree.Binary) -> Term:
    op, at = node.op, node.place
    if op in ("and", "or"):
        sides = [typed(scope, side, FLAG) for side in (node.left, node.right)]
        return operate("and" if op == "and" else "or", at, *sides)
    left = scope.term(node.left)
    if op == "is":
        return _is(scope, left, node)
    right = evolve(scope, letters=op in ("==", "!=")).term(node.right)
    pair = [(left, node.left.place), (right, node.right.place)]
    if left.type.is_unknown or right.type.is_unknown:
        return MISTAKE
    if op in ("==", "!="):
        same = _equal(scope, pair, at)
        return same if op == "==" else negate(same, at)
    if op == "in":
        return _contains(scope, right, left, node)
    if op == "or else":
        return _or_else(scope, pair, at)
    if op == ".." and left.type == CELL:
        corners = [
            fixed(scope, need(scope, term, CELL, place), place, "A corner") for term, place in pair
        ]
        cells = [corner for corner in corners if isinstance(corner, int)]
        return (
            Value(list_of(CELL), scope.rules.board.rectangle(*cells))
            if len(cells) == 2
            else MISTAKE
        )
    is_beside_zone = left.type != NUMBER and right.type == ZONE
    if op == "+" and (listed(scope, left, at) or right.type.item or is_beside_zone):
        return joined(scope, pair[0], pair[1], at)
    if op == "-" and listed(scope, left, at):
        return without(scope, pair[0], pair[1], at)
    kind = ENTRY if op[0] in "<>" and left.type == right.type == ENTRY else NUMBER
    numbers = [need(scope, term, kind, place) for term, place in pair]
    if op == "..":
        return operate("range", at, *numbers)
    return operate(op.replace(">", "<"), at, *(numbers[::-1] if ">" in op else numbers))


def _equal(scope: Scope, pair: list[tuple[Term, Place]], at: Place) -> Term:
    kind, sides = unify(scope, pair, "Things that are compared")
    if kind.item is not None and kind.item.item is not None:
        return scope.fail(at, "wrong-type", "Lists of lists cannot be compared.")
    return operate("same list" if kind.item else "==", at, *sides)


def _is(scope: Scope, left: Term, node: tree.Binary) -> Term:
    word, at = node.right, node.right.place
    inner = evolve(scope, letters=True)
    if isinstance(word, tree.Name) and word.name not in scope.locals:
        if found := quality(scope, left, word.name, at):
            return found
        meaning = scope.checker.names.get(word.name)
        if isinstance(meaning, written.Definition) and meaning.parameters:
            scope.checker.used.add(word.name)
            return need(scope, use_definition(scope, meaning, [left], at), FLAG, at)
        flags = scope.checker.flags()
        right = resolve(inner, word.name, at, (*scope.rules.keywords, *flags, *QUALITIES))
    else:
        right = inner.term(word)
    if (left.type, right.type) == (PLAYER, ENTRY) and scope.checker.file.decks:
        left = deck_of(scope, left, at)
    return _equal(scope, [(left, node.left.place), (right, at)], node.place)


def _contains(scope: Scope, container: Term, sought: Term, node: tree.Binary) -> Term:
    at = node.place
    if sought.type == PIECE and container.type in (ZONE, SPACE):

        def is_in(zone: Term) -> Term:
            there = operate("==", at, operate("place", at, sought), zone)
            return operate("and", at, there, is_something(zone, at))

        return held_once(container, is_in)
    if sought.type == PIECE and container.type == list_of(ZONE):
        sought = need(scope, sought, ZONE, at)
    items = need_list(scope, container, node.right.place)
    item = items.type.item or UNKNOWN
    kind = sought.type if item == NOTHING else shared_type(item, sought.type)
    if kind is None or kind.item is not None:
        message = f"This is {sought.type}, which cannot be looked for in {items.type}."
        return scope.fail(node.left.place, "wrong-type", message)
    items = need(scope, items, list_of(kind), at)
    return operate("contains", at, items, need(scope, sought, kind, at))


def _or_else(scope: Scope, pair: list[tuple[Term, Place]], at: Place) -> Term:
    kind, (value, fallback) = unify(scope, pair, "Both sides of `or else`", mixing=True)
    picked = row_of(value).lowers == "pick"
    if not (kind.may_be_nothing or picked or isinstance(value, Value)):
        fix = "Put `or else` straight after `first(...)`, `highest(...)` or the like."
        return scope.fail(pair[0][1], "wrong-type", f"This is {kind}, and never nothing.", fix)
    if isinstance(value, Value) and not kind.may_be_nothing:
        return value
    return operate("or else", at, value, fallback)


def prohibition(scope: Scope, node: tree.Can) -> tuple[Stat, Term] | None:
    """The prohibition that `can` or `cannot` speaks of, and its holder."""
    verb, prohibitions = node.verb.name, scope.rules.prohibitions
    holder = typed(scope, node.subject, PIECE if node.passive else PLAYER)
    if stat := prohibitions.get(f"be {verb}" if node.passive else verb):
        return stat, holder
    if node.passive:
        message, fix = f"A piece cannot be `{verb}`.", "Write `be moved` or `be removed`."
        scope.fail(node.verb.place, "unknown-name", message, fix)
    else:
        unknown_verb(scope, node.verb)
    return None


def unknown_verb(scope: Scope, verb: tree.Name) -> None:
    verbs = [move.verb.name for move in scope.checker.file.moves]
    scope.unknown(verb, f"There is no move `{verb.name}`.", verbs)


def is_allowed(stat: Stat, holder: Term, at: Place) -> Term:
    return operate("==", at, Read(NUMBER, stat, holder), number(0))


def _can(scope: Scope, node: tree.Can) -> Term:
    found, at = prohibition(scope, node), node.place
    if found is None or found[1].type.is_unknown:
        return MISTAKE
    stat, holder = found
    if node.passive:
        return held_once(
            holder,
            lambda piece: operate("and", at, is_something(piece, at), is_allowed(stat, piece, at)),
        )
    moves = scope.checker.file.moves
    numbers = tuple(index for index, move in enumerate(moves) if move.verb.name == node.verb.name)
    return Op(FLAG, "has move", (holder, Value(list_of(NUMBER), numbers)), at)
