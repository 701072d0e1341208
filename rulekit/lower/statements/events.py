"""Emits the records that people read. Searches leave them out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rulekit.check.terms import Term
from rulekit.check.types import CELL, PIECE, TARGET, Type, list_of
from rulekit.core import nodes as core
from rulekit.core.build import ONE, call, do, load, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import each, each_stored
from rulekit.lower.sites import Note

_PRIVATE = ("say", "wait", "mark", "turn", "cancel")  # they change nothing on the table


@contextmanager
def watching(code: Code) -> Iterator[None]:
    """What is emitted inside must leave the state, and the count of steps, as it was."""
    effort = code.effort
    with code.capture() as body:
        yield
    code.effort = effort
    if not code.unit.is_previewing:
        code.emit(core.Watch(tuple(body)))


def tell(
    code: Code,
    note: Note,
    values: Sequence[Expr] = (),
    *,
    after_setup: bool = False,
    untold: Expr | None = None,
) -> None:
    """Records an event for the log. With `after_setup`, not while the table is being laid.

    `untold` are the viewers that it is kept from, where `seen by` alone does not settle that.
    """
    if untold is None and note.kind in _PRIVATE and code.rules.has_private_blocks:
        untold = code.unit.register("untold")
    with watching(code), code.when(call("is_narrated") if after_setup else ONE):
        code.emit(do("begin_note", code.unit.note(note), code.site()))
        if untold is not None:
            code.emit(do("withhold", untold))
        for kind, value in zip(note.types, values, strict=False):
            tell_value(code, kind, value)


def highlight(code: Code, lines: Term) -> None:
    """Points out lines of cells. They are not even worked out unless somebody is watching."""
    note, count = Note("mark", (list_of(CELL),)), code.unit.register("noted")
    with watching(code):
        steps, noted = code.variable(code.unit.register("steps")), code.variable(count)
        each(code, lines, lambda line: tell(code, note, [line]))
        code.emit(store(code.unit.register("steps"), steps))
        code.branch(op("ne", count, noted), [do("pause", code.site())])


def tell_value(code: Code, kind: Type, value: Expr) -> None:
    site = code.site()
    if kind == TARGET:
        target = code.hold(value)
        code.emit(do("note_word", op("min", target, 0), site))
        with code.when(op("ge", target, 0)):
            tell_value(code, PIECE, target)
    elif kind == PIECE:
        code.emit(do("note_piece", value, call("viewers_of", value), site))
    elif (item := kind.item) is not None:
        code.emit(do("note_word", load(value), site))
        each_stored(code, value, lambda one: tell_value(code, item, one))
    else:
        code.emit(do("note_word", value, site))
