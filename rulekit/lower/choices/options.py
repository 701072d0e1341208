"""Lists the options of a move or a choice. Its guards also say why a move is refused."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import evolve

from rulekit.check.actions import Guard
from rulekit.check.analysis.constants import Evaluator
from rulekit.check.model import Move
from rulekit.check.terms import (
    Binder,
    Lookup,
    Op,
    Query,
    Term,
    Value,
    conjuncts,
    is_op,
    is_safe,
    mentions,
)
from rulekit.core import nodes as core
from rulekit.core.build import (
    ONE,
    ZERO,
    both,
    call,
    cond,
    either,
    expr,
    has_bit,
    load,
    negate,
    op,
    store,
)
from rulekit.core.nodes import Expr, Local
from rulekit.lower.choices.labels import is_in_sight
from rulekit.lower.choices.late import IS_ROUGH, listing_guards
from rulekit.lower.code import Code, Unit
from rulekit.lower.expressions.lists import each_bound, each_row
from rulekit.lower.expressions.sifting import passing_bits
from rulekit.lower.sets.cells import narrow
from rulekit.lower.sets.plans import Words
from rulekit.lower.sets.words import each_word, row_at, using
from rulekit.lower.sites import Choice, Problem
from rulekit.source import limits

_ALL_DIFFERENT = ("range", "distinct", "group", "around", "lines", "placements", "matches")
_BUNDLED_BOARD = 16  # cells; fewer options are listed sooner than one is picked out of a bundle


def add_choice(
    unit: Unit, verb: str, binders: Sequence[Binder], text: str = "", *, goes_on: bool = False
) -> int:
    names, types = tuple(one.var.name for one in binders), tuple(one.var.type for one in binders)
    secret = unit.layout.secrecy.flows.unspoken if unit.rules.screens else ()
    unspoken = tuple(index for index, one in enumerate(binders) if one.var in secret)
    unit.choices.append(Choice(verb, names, types, text, unspoken, goes_on))
    return len(unit.choices) - 1


def _hoisted(binders: Sequence[Binder], guards: Sequence[Guard]) -> tuple[list[Term], list[Binder]]:
    """Asks each test as soon as what it needs is chosen. Gives those that need nothing, too."""
    levels: list[list[Term]] = [[] for _ in range(len(binders) + 1)]
    for test in (test for guard in guards for test in conjuncts(guard.test)):
        needed = (index for index, binder in enumerate(binders, 1) if mentions(test, binder.var))
        # One that can fail may count on an earlier test, or on there being something to choose.
        levels[max(needed, default=0) if is_safe(test) else -1].append(test)
    pairs = zip(binders, levels[1:], strict=True)
    return levels[0], [evolve(binder, where=(*binder.where, *tests)) for binder, tests in pairs]


def _each_allowed(
    code: Code,
    binders: Sequence[Binder],
    guards: Sequence[Guard],
    rows: Callable[[list[Binder]], None],
) -> None:
    first, rest = _hoisted(binders, guards)
    with code.releasing(), code.block() as leave:
        for test in first:
            code.branch(code.value(test), [], [leave])
        rows(rest)


def _repeats(term: Term) -> bool:
    """Whether two items of a list may be written in the same way."""
    match term:
        case Value(value=tuple(items)):
            return len(set(items)) < len(items)
        case Query(item=item, binders=(binder,)) if item is binder.var:
            return _repeats(binder.source)
        case Lookup(table=table):
            return any(_repeats(Value(term.type, items)) for items in table.values())
    return term.type.has_pieces or not is_op(term, *_ALL_DIFFERENT)


def write_option(code: Code, at: Local, words: Sequence[Expr | int]) -> None:
    """Where it is only asked whether there is any option, the first one ends the listing."""
    after = op("add", at, code.unit.layout.option_size)
    with code.when(op("ge", at, code.unit.register("options_end"))):
        for excuse in ("peeking", "is_rough"):
            code.branch(code.unit.register(excuse), [core.Return(after)])
        code.emit(code.failure(Problem.TOO_MANY_OPTIONS))
    code.emit(*(store(load(at, index), word) for index, word in enumerate(words)))
    code.set(at, after)


def _write_bundle(code: Code, at: Local, choice: int, values: Sequence[Expr], items: Words) -> None:
    """Writes as one row the options that differ only in their last value, given as a bit set."""
    code.unit.features.add("HAS_BUNDLES")
    layout, end = code.unit.layout, code.unit.register("options_end")
    if layout.set_words == 1:
        last = code.hold(items(ZERO))
        count: Expr = core.Unary("count_bits", last)
    else:
        last = count = total = code.variable(0, "options")
        row = code.hold(op("mul", op("sub", at, layout.at["OPTIONS"]), layout.bundle_stride))

        def write(index: Expr) -> None:
            word = code.hold(items(index))
            code.emit(store(row_at(layout.at["BUNDLES"], row, index), word))
            code.set(total, op("add", total, core.Unary("count_bits", word)))

        each_word(code, write)
    with code.when(last):
        code.emit(store(end, op("sub", end, op("mul", op("sub", count, 1), layout.option_size))))
        write_option(code, at, [~choice, *values, last])


def _write_bundles(
    code: Code, at: Local, choice: int, values: Sequence[Expr], last: Binder
) -> bool:
    """Writes the options for the last value as a bundle, if its tests can be put to all at once."""
    cells, rest = narrow(code, last)
    if cells and not rest:
        with using(code, cells) as (items,):
            _write_bundle(code, at, choice, values, items)
        return True
    if word := passing_bits(code, last, cells, rest):
        _write_bundle(code, at, choice, values, lambda index: cond(index, 0, word))
    return word is not None


def list_options(
    code: Code,
    choice: int,
    binders: Sequence[Binder],
    guards: Sequence[Guard],
    chooser: Term,
    player: Expr,
    at: Local,
) -> None:
    """Writes the options from `at` on, moving it along. Like things are offered once.

    `player` is the value of `chooser`.
    """
    pieces = (binder for binder in binders if binder.var.type.has_pieces)
    seen = {one.var: is_in_sight(code.rules, one.source, chooser) for one in pieces}
    if not all(seen.values()):
        code.unit.features.add("CHOICES_NEED_SIGHT")

    def rows(rest: list[Binder]) -> None:
        if not rest:
            write_option(code, at, [choice, *(code.value(binder.var) for binder in binders)])
            return
        if is_large and len(rest) == 1:
            values = [code.value(one.var) for one in binders[:-1]]
            if _write_bundles(code, at, choice, values, rest[0]):
                return
        if not _repeats(rest[0].source):
            each_bound(code, rest[0], lambda: rows(rest[1:]))
        else:
            count, start = code.variable(0, "offered"), code.hold(at)
            each_bound(code, rest[0], lambda: once(rest, count, start))

    def once(rest: list[Binder], count: Local, start: Expr) -> None:
        name, later = rest[0].var, rest[1:]
        value = code.value(name)
        codes, coded = (
            code.unit.layout.at[table] + len(rest) * limits.MAX_OPTIONS
            for table in ("CODES", "CODED")
        )
        key = value
        if name.type.has_pieces:
            key = code.hold(call("seen_code" if seen[name] else "piece_code", value, player))
        index = code.hold(call("find_word", codes, count, key))
        is_due = is_new = code.hold(op("eq", index, count))
        # Pieces that are written alike may yet differ in what they let the player go on to choose.
        may_differ = name.type.has_pieces and any(
            mentions(term, name) for binder in later for term in binder.terms
        )
        if may_differ:
            is_due = either(is_new, negate(call("is_twin", value, load(coded, index))))
        with code.when(is_due):
            before = code.hold(at)
            rows(later)
            with code.when(both(is_new, op("ne", at, before))):
                code.emit(store(load(codes, count), key))
                if may_differ:
                    code.emit(store(load(coded, count), value))
                code.set(count, op("add", count, 1))
            if may_differ:
                with code.when(negate(is_new)):
                    code.set(at, call("drop_repeats", start, before, at, player))

    is_large = code.rules.board.size >= _BUNDLED_BOARD
    _each_allowed(code, binders, guards, rows)


def _move_function(
    code: Code, purpose: str, index: int, count: int, build: Callable[..., Expr]
) -> str:
    move = code.rules.moves[index]

    def with_me(inner: Code, me: Expr, *rest: Expr) -> Expr:
        with inner.knowing(move.routine.parameters[:1], [me]):
            return build(inner, move, me, *rest)

    code.effort += 1
    return code.unit.function(
        ("read", purpose, index), move.title, move.routine.place, count, with_me, code.past
    )


def list_move(code: Code, index: int, player: Expr, start: Expr) -> Expr:
    """Writes a move's options, and gives the address after them. Its choice is its index."""

    def build(inner: Code, move: Move, me: Expr, given: Expr) -> Expr:
        inner.branch(op("gt", given, inner.unit.register("options_end")), [core.Return(given)])
        at = inner.variable(given, "at")
        guards = listing_guards(inner.unit, move)
        with inner.knowing([IS_ROUGH], [inner.unit.register("is_rough")]):
            list_options(inner, index, move.binders, guards, move.routine.parameters[0], me, at)
        return at

    return call(_move_function(code, "list", index, 2, build), player, start)


def has_move(code: Code, term: Op) -> Expr:
    def build(inner: Code, move: Move, me: Expr) -> Expr:
        inner.branch(op("eq", me, 0), [core.Return(ZERO)])
        if inner.rules.skips_dropouts:
            inner.branch(has_bit(inner.world("OUT"), me), [core.Return(ZERO)])
        found = inner.variable(0, "found")

        def rows(rest: list[Binder]) -> None:
            with inner.block() as leave:
                each_row(inner, rest, lambda: inner.emit(core.Set(found.name, ONE), leave))

        _each_allowed(inner, move.binders, move.guards, rows)
        return found

    player, result = code.held(term.args[0]), expr(0)
    for index in Evaluator().value(term.args[1], {}):
        result = either(result, call(_move_function(code, "has", index, 1, build), player))
    return result


def list_refusals(code: Code, index: int, player: Expr, start: Expr) -> Expr:
    """Writes each thing that could be chosen but is refused: an option, and then its reason."""
    layout = code.unit.layout
    size = layout.option_size + 1

    def build(inner: Code, move: Move, me: Expr, given: Expr) -> Expr:
        at = inner.variable(given, "at")

        def row() -> None:
            inner.branch(op("ge", at, layout.at["OPTIONS"] + limits.MAX_OPTIONS * size), [full])
            with inner.block() as judged:
                for guard in move.guards:
                    with inner.when(negate(inner.value(guard.test))):
                        words = [expr(index), *(inner.value(binder.var) for binder in move.binders)]
                        inner.emit(*(store(load(at, n), word) for n, word in enumerate(words)))
                        inner.emit(store(load(at, size - 1), inner.value(guard.reason)))
                        inner.set(at, op("add", at, size))
                        inner.emit(judged)

        with inner.releasing(), inner.block() as full:
            each_row(inner, move.binders, row)
        return at

    return call(_move_function(code, "refusals", index, 2, build), player, start)
