"""Turns one core function into nested Python closures.

A statement's closure gives None to go on, or the signal of a jump, which each enclosing closure
passes up until it reaches its target. A result waits in the last slot of the frame.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulekit.core import nodes as core
from rulekit.engines import operators
from rulekit.engines.machine import check_range
from rulekit.engines.operators import Code, Frame

_RETURN = object()


class LazyFunction:
    """A function that is compiled when first run. `run` takes the arguments as a new list."""

    run: Code

    def __init__(self, compile_it: Callable[[], Code]) -> None:
        def first_run(arguments: Frame) -> Any:
            self.run = compile_it()
            return self.run(arguments)

        self.run = first_run


class Closures:
    def __init__(
        self, memory: list[Any], callee: Callable[[str], LazyFunction], watched: bool
    ) -> None:
        self._memory = memory
        self._callee = callee
        self._watched = watched
        self._slots: dict[str, int] = {}
        self._signals: dict[core.Break | core.Continue, object] = {}

    def function(self, function: core.Function) -> Code:
        for name in function.parameters:
            self._slot(name)
        statements, last = function.body, None
        if statements and isinstance(ending := statements[-1], core.Return):
            statements, last = statements[:-1], ending.value
        body, result = self._body(statements), self._value(last or core.Const(0))
        rest = [0] * (len(self._slots) - len(function.parameters) + 1)
        if not statements and len(rest) == 1:
            return result

        def run(f: Frame) -> Any:
            f += rest
            return f[-1] if body(f) else result(f)

        return run

    def _slot(self, name: str) -> int:
        return self._slots.setdefault(name, len(self._slots))

    def _signal(self, jump: core.Break | core.Continue) -> object:
        return self._signals.setdefault(jump, object())

    def _value(self, expr: core.Expr) -> Code:
        match expr:
            case core.Const(value=constant):
                return lambda f: constant
            case core.Local():
                slot = self._slot(expr.name)
                return lambda f: f[slot]
            case core.Load():
                return self._load(expr.address, expr.offset)
            case core.Binary():
                return self._binary(expr)
            case core.Unary():
                op, operand = operators.UNARY[expr.op], self._value(expr.operand)
                return (lambda f: not operand(f)) if expr.op == "not" else lambda f: op(operand(f))
            case core.Cond():
                return self._cond(expr)
            case core.Call():
                return self._call(expr)
            case core.Seq():
                body, value = self._body(expr.body), self._value(expr.value)
                return lambda f: body(f) or value(f)

    def _load(self, address: core.Expr, offset: int) -> Code:
        memory = self._memory
        if isinstance(address, core.Const):
            fixed = int(address.value) + offset
            return lambda f: memory[fixed]
        if isinstance(address, core.Local):
            slot = self._slot(address.name)
            return lambda f: memory[f[slot] + offset]
        where = self._value(address)
        return lambda f: memory[where(f) + offset]

    def _binary(self, expr: core.Binary) -> Code:
        name = operators.SAME_AS.get(expr.op, expr.op)
        op, left = operators.BINARY[name], self._value(expr.left)
        a = self._slot(expr.left.name) if isinstance(expr.left, core.Local) else None
        if isinstance(expr.right, core.Const):
            constant = expr.right.value
            if constant > 0 or name not in ("div", "rem"):
                if a is not None and name in operators.LOCAL_CONST:
                    return operators.LOCAL_CONST[name](a, constant)
                if name in operators.CODE_CONST:
                    return operators.CODE_CONST[name](left, constant)
            if a is not None:
                return lambda f: op(f[a], constant)
            return lambda f: op(left(f), constant)
        if isinstance(expr.right, core.Local):
            b = self._slot(expr.right.name)
            if a is not None and name in operators.LOCAL_LOCAL:
                return operators.LOCAL_LOCAL[name](a, b)
            return (lambda f: op(left(f), f[b])) if a is None else lambda f: op(f[a], f[b])
        right = self._value(expr.right)
        if a is not None:
            return lambda f: op(f[a], right(f))
        if name in operators.CODE_CODE:
            return operators.CODE_CODE[name](left, right)
        return lambda f: op(left(f), right(f))

    def _cond(self, expr: core.Cond) -> Code:
        test, then, otherwise = map(self._value, (expr.test, expr.then, expr.otherwise))
        if isinstance(expr.otherwise, core.Const):
            no = expr.otherwise.value
            return lambda f: then(f) if test(f) else no
        if isinstance(expr.then, core.Const):
            yes = expr.then.value
            return lambda f: yes if test(f) else otherwise(f)
        return lambda f: then(f) if test(f) else otherwise(f)

    def _call(self, call: core.Call) -> Code:
        callee = self._callee(call.function)
        arguments = [self._value(each) for each in call.arguments]
        match arguments:
            case []:
                return lambda f: callee.run([])
            case [a]:
                return lambda f: callee.run([a(f)])
            case [a, b]:
                return lambda f: callee.run([a(f), b(f)])
            case [a, b, c]:
                return lambda f: callee.run([a(f), b(f), c(f)])
        return lambda f: callee.run([each(f) for each in arguments])

    def _body(self, body: core.Body) -> Code:
        return _in_turn(
            [
                self._statement(each)
                for each in body
                if self._watched or not isinstance(each, core.Watch)
            ]
        )

    def _statement(self, statement: core.Stmt) -> Code:
        match statement:
            case core.Set():
                return self._set(self._slot(statement.name), statement.value)
            case core.Store():
                return self._store(statement)
            case core.If():
                return self._if(statement)
            case core.Do():
                call = self._call(statement.call)
                return lambda f: None if call(f) else None  # noqa: RUF034  (drops the result)
            case core.Loop():
                return self._loop(statement)
            case core.Block():
                body, leave = self._body(statement.body), self._signal(core.Break(statement.label))
                return lambda f: None if (signal := body(f)) is leave else signal
            case core.Break() | core.Continue():
                jump = self._signal(statement)
                return lambda f: jump
            case core.Return():
                return self._return(self._value(statement.value or core.Const(0)))
            case core.Switch():
                value = self._value(statement.value)
                cases = dict(enumerate(map(self._body, statement.cases)))
                return lambda f: cases.get(value(f), _nothing)(f)
            case core.Copy():
                return self._copy(statement)
            case core.Fail():
                return self._fail(statement)
            case core.Watch():
                return self._body(statement.body)
        raise TypeError(f"no engine runs {statement}")

    def _set(self, slot: int, expr: core.Expr) -> Code:
        match expr:
            case core.Const(value=constant):

                def run(f: Frame) -> None:
                    f[slot] = constant

            case core.Local(name=name):
                source = self._slot(name)

                def run(f: Frame) -> None:
                    f[slot] = f[source]

            case core.Binary(op="add", left=core.Local(name=name), right=core.Const(value=step)):
                source = self._slot(name)

                def run(f: Frame) -> None:
                    f[slot] = f[source] + step

            case _:
                value = self._value(expr)

                def run(f: Frame) -> None:
                    f[slot] = value(f)

        return run

    def _store(self, store: core.Store) -> Code:
        memory, offset, value = self._memory, store.offset, self._value(store.value)
        if isinstance(store.address, core.Const):
            fixed = int(store.address.value) + offset

            def run(f: Frame) -> None:
                memory[fixed] = value(f)

        elif isinstance(store.address, core.Local):
            slot = self._slot(store.address.name)

            def run(f: Frame) -> None:
                address = f[slot] + offset  # first, as the value may change it
                memory[address] = value(f)

        else:
            where = self._value(store.address)

            def run(f: Frame) -> None:
                address = where(f) + offset
                memory[address] = value(f)

        return run

    def _if(self, statement: core.If) -> Code:
        test, then = self._value(statement.test), self._body(statement.then)
        if not statement.otherwise:
            return lambda f: then(f) if test(f) else None
        otherwise = self._body(statement.otherwise)
        return lambda f: then(f) if test(f) else otherwise(f)

    def _loop(self, loop: core.Loop) -> Code:
        leave = self._signal(core.Break(loop.label))
        again = self._signal(core.Continue(loop.label))
        statements = loop.body
        done: Code = _nothing
        match statements[:1]:
            case (core.If(test=test, then=(core.Break(label=loop.label),), otherwise=()),):
                statements, done = statements[1:], self._value(test)
        body = self._body(statements)

        def run(f: Frame) -> object:
            while not done(f):
                signal = body(f)
                if signal is not None and signal is not again:
                    return None if signal is leave else signal
            return None

        return run

    def _return(self, value: Code) -> Code:
        def run(f: Frame) -> object:
            f[-1] = value(f)
            return _RETURN

        return run

    def _copy(self, copy: core.Copy) -> Code:
        memory = self._memory
        target, source, count = map(self._value, (copy.target, copy.source, copy.count))

        def run(f: Frame) -> None:
            to, start, words = target(f), source(f), count(f)
            # A slice would quietly change the length of memory.
            check_range(to, words, len(memory))
            check_range(start, words, len(memory))
            memory[to : to + words] = memory[start : start + words]

        return run

    def _fail(self, fail: core.Fail) -> Code:
        site, detail = self._value(fail.site), self._value(fail.detail)

        def run(f: Frame) -> None:
            raise core.Trap(int(site(f)), int(detail(f)))

        return run


def _nothing(f: Frame) -> Any:
    return None


def _in_turn(steps: list[Code]) -> Code:
    """Runs statements until one jumps."""
    match steps:
        case []:
            return _nothing
        case [a]:
            return a
        case [a, b]:
            return lambda f: a(f) or b(f)
        case [a, b, c]:
            return lambda f: a(f) or b(f) or c(f)
        case [a, b, c, d]:
            return lambda f: a(f) or b(f) or c(f) or d(f)

    def run(f: Frame) -> object:
        for step in steps:
            if signal := step(f):
                return signal
        return None

    return run
