"""Lowers one function of the Python subset to the core, statement by statement."""

from __future__ import annotations

import ast

from attrs import define

from rulekit.core.build import combine, negate
from rulekit.core.nodes import (
    Block,
    Body,
    Break,
    Const,
    Continue,
    Copy,
    Do,
    Expr,
    Fail,
    Function,
    If,
    Load,
    Local,
    Loop,
    Return,
    Set,
    Stmt,
    Store,
    Watch,
)
from rulekit.core.subset.expressions import Expressions
from rulekit.core.subset.names import Signature, is_remark
from rulekit.core.subset.values import Value, is_quiet
from rulekit.core.walking import nodes_in

_UNROLLED = 250  # nodes: a loop over a fixed range is written out if it comes to no more


@define
class _Loop:
    label: str
    skip: Break | Continue  # what `continue` becomes
    broken: bool = False
    skipped: bool = False


class Statements:
    def __init__(self, expressions: Expressions, signature: Signature) -> None:
        self._lower = expressions
        self._signature = signature
        self._loops: list[_Loop] = []
        self._reachable = True

    def function(self, node: ast.FunctionDef) -> Function:
        parameters = tuple(each.arg for each in node.args.args)
        types = self._lower.locals
        types.update(zip(parameters, self._signature.parameters, strict=True))
        body = self._body(node.body)
        result = self._signature.result
        if self._reachable and result != "None":
            raise self._lower.error(node, f"{node.name} can end without a result")
        return Function(
            node.name,
            parameters,
            body,
            None if result in ("None", "NoReturn") else "float" if result == "float" else "int",
            frozenset(name for name, kind in types.items() if kind == "float"),
        )

    def _body(self, nodes: list[ast.stmt]) -> Body:
        """Leaves out what cannot be reached: it may name things that this build lacks."""
        out: list[Stmt] = []
        self._reachable = True
        for node in nodes:
            if self._reachable and not is_remark(node):
                self._statement(node, out)
        return tuple(out)

    def _statement(self, node: ast.stmt, out: list[Stmt]) -> None:
        lower = self._lower
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=sources)):
                if len(targets) != len(sources):
                    raise lower.error(node, "the two sides differ in length")
                values = [self._kept(lower.value(source), out) for source in sources]
                for target, value in zip(targets, values, strict=True):
                    self._assign(target, value, out)
            case ast.Assign(targets=targets):
                value = lower.value(node.value)
                value = self._kept(value, out) if len(targets) > 1 else value
                for target in targets:
                    self._assign(target, value, out)
            case ast.AnnAssign(target=ast.Name(id=name)):
                kind = lower.names.type(lower.path, node.annotation)
                if node.value:
                    out.append(Set(name, lower.typed(node.value, kind)))
                if lower.locals.setdefault(name, kind) != kind:
                    raise lower.error(node, f"{name} is already {lower.locals[name]}")
            case ast.AugAssign():
                self._update(node, out)
            case ast.Expr(value=ast.Call(func=ast.Name(id=name), keywords=[]) as call):
                out.append(self._call(name, call))
            case ast.If():
                out.extend(self._branch(node))
            case ast.While(orelse=[]):
                out.extend(self._while(node))
            case ast.For(
                iter=ast.Call(func=ast.Name(id="range"), args=limits, keywords=[]), orelse=[]
            ) if 1 <= len(limits) <= 3:
                self._for(node, limits, out)
            case ast.Break() if self._loops:
                self._loops[-1].broken, self._reachable = True, False
                out.append(Break(self._loops[-1].label))
            case ast.Continue() if self._loops:
                self._loops[-1].skipped, self._reachable = True, False
                out.append(self._loops[-1].skip)
            case ast.Return():
                result, self._reachable = self._signature.result, False
                if node.value is None and result != "None":
                    raise lower.error(node, f"expected {result}, not None")
                out.append(Return(lower.typed(node.value, result) if node.value else None))
            case _:
                first_line = ast.unparse(node).splitlines()[0]
                raise lower.error(node, f"the core cannot run `{first_line}`")

    def _kept(self, value: Value, out: list[Stmt]) -> Value:
        """The value as it is now, whatever is assigned later."""
        if isinstance(value.expr, Const):
            return value
        return Value(self._lower.temporary(value, out), value.type)

    def _assign(self, target: ast.expr, value: Value, out: list[Stmt]) -> None:
        lower = self._lower
        if isinstance(target, ast.Name):
            kind = lower.locals.setdefault(target.id, value.type)
            out.append(Set(target.id, lower.convert(target, value, kind)))
            return
        word, kind = lower.word_at(target)
        # Python works out the value first, and the core the address.
        if not _commute(word.address, value.expr):
            value = self._kept(value, out)
        out.append(_store(word, lower.convert(target, value, kind)))

    def _update(self, node: ast.AugAssign, out: list[Stmt]) -> None:
        lower = self._lower
        change = lower.value(node.value)
        if isinstance(node.target, ast.Name):
            value = lower.operate(node, node.op, lower.value(node.target), change)
            self._assign(node.target, value, out)
            return
        word, kind = lower.word_at(node.target)
        if not isinstance(word.address, Const | Local):
            address = lower.temporary(Value(word.address, "int"), out)
            word = Load(address, word.offset, word.is_float)
        value = lower.operate(node, node.op, Value(word, kind), change)
        out.append(_store(word, lower.convert(node, value, kind)))

    def _call(self, name: str, node: ast.Call) -> Stmt:
        lower = self._lower
        match name, node.args:
            case "copy", [target, source, count]:
                return Copy(lower.address(target), lower.address(source), lower.typed(count, "int"))
            case "fail", [site, detail]:
                self._reachable = False
                return Fail(lower.typed(site, "int"), lower.typed(detail, "int"))
        call, result = lower.call(name, node)
        self._reachable = result != "NoReturn"
        return Do(call)

    def _branch(self, node: ast.If) -> Body:
        match node:
            case ast.If(test=ast.Name(id="WATCHED"), orelse=[]):
                return self._watch(node.body)
            case ast.If(
                test=ast.BoolOp(op=ast.And(), values=[ast.Name(id="WATCHED"), *rest]), orelse=[]
            ):
                return self._watch([ast.If(ast.BoolOp(ast.And(), rest), node.body, [])])
        test = self._lower.test(node.test)
        if isinstance(test, Const):
            return self._body(node.body if test.value else node.orelse)
        then = self._body(node.body)
        goes_on = self._reachable
        otherwise = self._body(node.orelse)
        self._reachable |= goes_on
        return (If(test, then, otherwise),)

    def _watch(self, nodes: list[ast.stmt]) -> Body:
        body = self._body(nodes)
        self._reachable = True
        return (Watch(body),)

    def _while(self, node: ast.While) -> Body:
        test = self._lower.test(node.test)
        if test == Const(0):
            return ()
        label = f"while.{len(self._loops)}"
        loop = _Loop(label, Continue(label))
        body = self._inside(loop, node.body)
        if isinstance(test, Const):
            self._reachable = loop.broken
            return (Loop(label, body),)
        return (Loop(label, (If(negate(test), (Break(label),)), *body)),)

    def _for(self, node: ast.For, limits: list[ast.expr], out: list[Stmt]) -> None:
        lower = self._lower
        given = [lower.typed(limit, "int") for limit in limits]
        start, stop = given[:2] if len(given) > 1 else (Const(0), given[0])
        step = given[2] if len(given) > 2 else Const(1)
        if not isinstance(step, Const) or not step.value:
            raise lower.error(node, "the step of a range must be a constant other than 0")
        # A counter of its own leaves the loop's name as Python would, during the loop and after.
        counter = lower.temporary(Value(start, "int"), out)
        stop = self._kept(Value(stop, "int"), out).expr
        label = f"for.{len(self._loops)}"
        loop = _Loop(label, Break(f"{label}.pass"))
        head: list[Stmt] = []
        self._assign(node.target, Value(counter, "int"), head)
        body = self._inside(loop, node.body)
        if loop.skipped:
            body = (Block(loop.skip.label, body),)
        body = (*head, *body, Set(counter.name, combine("add", counter, step)))
        if isinstance(start, Const) and isinstance(stop, Const):
            passes = len(range(int(start.value), int(stop.value), int(step.value)))
            if passes * sum(1 for _ in nodes_in(body)) <= _UNROLLED:
                out.append(Block(label, body * passes))
                return
        is_over = combine("ge" if step.value > 0 else "le", counter, stop)
        out.append(Loop(label, (If(is_over, (Break(label),)), *body)))

    def _inside(self, loop: _Loop, nodes: list[ast.stmt]) -> Body:
        self._loops.append(loop)
        body = self._body(nodes)
        self._loops.pop()
        self._reachable = True
        return body


def _store(word: Load, value: Expr) -> Store:
    return Store(word.address, word.offset, value, word.is_float)


def _commute(a: Expr, b: Expr) -> bool:
    """Whether it makes no difference which is evaluated first."""
    return (is_quiet(a) and is_quiet(b)) or is_quiet(a, loads=False) or is_quiet(b, loads=False)
