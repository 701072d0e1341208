"""Writes core functions as fragments of WebAssembly text, which can be pasted in place of a call.

A fragment takes its arguments from the stack, as a call does. It numbers its locals above those of
all that is pasted into it, and its labels only hide the caller's, so pasting renames nothing.
"""

from __future__ import annotations

from attrs import frozen

from rulekit.core import nodes as core
from rulekit.engines import instructions
from rulekit.engines.inlining import Plan
from rulekit.engines.instructions import BINARY, GIVES_FLOAT, TESTS, TO_BYTES, UNARY

_BRANCH_COST = 6  # in nodes: doing this many needlessly beats a branch that may be mispredicted


@frozen
class Fragment:
    text: str
    ints: int  # how many locals it needs
    floats: int
    calls: frozenset[str]  # the functions that it really calls


class Fragments:
    def __init__(self, program: core.Program, plans: dict[str, Plan], watched: bool) -> None:
        self.program = program
        self.plans = plans
        self.watched = watched
        self.labels = {name: f"$F{number}" for number, name in enumerate(plans)}
        self._written: dict[tuple[str, bool | None], Fragment] = {}

    def of(self, name: str, exit_when: bool | None = None) -> Fragment:
        """The fragment for a function. With `exit_when`, it jumps to $exit on that truth."""
        key = name, exit_when
        if key not in self._written:
            self._written[key] = _Writer(self, self.program.functions[name], exit_when).fragment()
        return self._written[key]


class _Writer:
    def __init__(
        self, fragments: Fragments, function: core.Function, exit_when: bool | None
    ) -> None:
        self._fragments = fragments
        self._function = function
        self._exit_when = exit_when
        self._pasted = fragments.plans[function.name].pasted
        inner = [fragments.of(name) for name in self._pasted]
        self._ints = max((each.ints for each in inner), default=0)
        self._floats = max((each.floats for each in inner), default=0)
        self._calls = {name for each in inner for name in each.calls}
        self._locals: dict[str, str] = {}
        self._breaks: dict[str, str] = {}
        self._continues: dict[str, str] = {}
        self._label_count = 0
        self._returns_early = False
        self._words: list[str] = []
        self._put = self._words.append

    def fragment(self) -> Fragment:
        function, body = self._function, self._function.body
        start = "".join(f"local.set {self._local(name)} " for name in function.parameters[::-1])
        if body and isinstance(body[-1], core.Return):
            self._body(body[:-1])
            self._result(body[-1].value)
        else:
            self._body(body)
            self._put("unreachable" if function.result else "")
        text = " ".join(self._words)
        if self._returns_early:
            leaves = function.result and self._exit_when is None
            result = _result_type(function.result == "float") if leaves else ""
            text = f"block $return {result} {text} end"
        return Fragment(start + text, self._ints, self._floats, frozenset(self._calls))

    def _local(self, name: str) -> str:
        if name not in self._locals:
            if name in self._function.floats:
                self._locals[name], self._floats = f"$f{self._floats}", self._floats + 1
            else:
                self._locals[name], self._ints = f"$i{self._ints}", self._ints + 1
        return self._locals[name]

    def _open(self, construct: str = "block", result: str = "") -> str:
        self._label_count += 1
        label = f"$L{self._label_count}"
        self._put(f"{construct} {label} {result}")
        return label

    def _value(self, expr: core.Expr) -> None:
        put = self._put
        match expr:
            case core.Local():
                put("local.get " + self._local(expr.name))
            case core.Const():
                number = expr.value
                put(
                    f"f64.const {number.hex()}"
                    if type(number) is float
                    else f"i64.const {number:d}"
                )
            case core.Binary():
                self._value(expr.left)
                right = expr.right
                if expr.op in ("div", "rem") and type(right) is core.Const and right.value > 0:
                    put(instructions.by_constant(expr.op, int(right.value)))
                else:
                    self._value(right)
                    put(BINARY[expr.op])
            case core.Load():
                offset = self._address(expr.address, expr.offset)
                put(f"{'f64' if expr.is_float else 'i64'}.load offset={offset}")
            case core.Call():
                self._call(expr)
            case core.Cond():
                self._cond(expr)
            case core.Unary(op="not"):
                self._test(expr, True)
                put("i64.extend_i32_u")
            case core.Unary():
                self._value(expr.operand)
                put(UNARY[expr.op])
            case core.Seq():
                self._body(expr.body)
                self._value(expr.value)

    def _address(self, address: core.Expr, offset: int) -> int:
        """Leaves a byte address, and gives the offset in bytes to use with it."""
        if type(address) is core.Const:
            self._put("i32.const 0")
            # A wild address in a branch that is never taken must still compile.
            return min(8 * (int(address.value) + offset) % 2**64, 2**32 - 8)
        self._value(address)
        self._put(TO_BYTES)
        return 8 * offset

    def _call(self, call: core.Call) -> None:
        for argument in call.arguments:
            self._value(argument)
        if call.function in self._pasted:
            self._put(self._fragments.of(call.function).text)
        else:
            self._calls.add(call.function)
            self._put("call " + self._fragments.labels[call.function])

    def _cond(self, cond: core.Cond) -> None:
        if self._can_select(cond.test, cond.then, cond.otherwise):
            self._test(cond.test, True)
            self._put("local.set $t")
            self._value(cond.then)
            self._value(cond.otherwise)
            self._put("local.get $t select")
            return
        end = self._open(result=_result_type(self._is_float(cond.then)))
        self._branch(cond.test, self._open(), False)
        self._value(cond.then)
        self._put(f"br {end} end")
        self._value(cond.otherwise)
        self._put("end")

    def _can_select(self, test: core.Expr, *sides: core.Expr) -> bool:
        """Whether to work out both sides. That is no gain when the test branches anyway."""
        return type(test) is not core.Cond and sum(map(self._cost, sides)) <= _BRANCH_COST

    def _cost(self, expr: core.Expr) -> int:
        """What evaluating it costs: over _BRANCH_COST if it is slow, or unsafe when not needed."""
        match expr:
            case core.Const() | core.Local():
                return 1
            case core.Load(address=core.Const(value=address)):
                if 0 <= address + expr.offset < self._fragments.program.size:
                    return 2
            case core.Binary() if expr.op not in ("div", "rem", "fdiv"):
                left = self._cost(expr.left)
                return left if left > _BRANCH_COST else 1 + left + self._cost(expr.right)
        return _BRANCH_COST + 1

    def _is_float(self, expr: core.Expr) -> bool:
        match expr:
            case core.Const():
                return type(expr.value) is float
            case core.Local():
                return expr.name in self._function.floats
            case core.Load():
                return expr.is_float
            case core.Binary() | core.Unary():
                return expr.op in GIVES_FLOAT
            case core.Call():
                return self._fragments.program.functions[expr.function].result == "float"
            case core.Cond(then=inner) | core.Seq(value=inner):
                return self._is_float(inner)

    def _test(self, expr: core.Expr, when: bool) -> None:
        """Leaves an i32: 1 if the truth of `expr` is `when`, else 0."""
        if type(expr) is core.Binary and expr.op in TESTS:
            self._value(expr.left)
            self._value(expr.right)
            self._put(TESTS[expr.op][not when])
        elif type(expr) is core.Unary and expr.op == "not":
            self._test(expr.operand, not when)
        else:
            self._value(expr)
            self._put("i64.const 0 i64.ne" if when else "i64.eqz")

    def _branch(self, test: core.Expr, label: str, when: bool) -> None:
        """Jumps to the label if the truth of `test` is `when`."""
        match test:
            case core.Cond():
                self._branch_on_cond(test, label, when)
            case core.Const():
                self._put(f"br {label}" if bool(test.value) == when else "")
            case core.Unary(op="not"):
                self._branch(test.operand, label, not when)
            case core.Seq():
                self._body(test.body)
                self._branch(test.value, label, when)
            case core.Call() if test.function in self._pasted:
                over = self._open()
                self._put("block $exit")
                for argument in test.arguments:
                    self._value(argument)
                self._put(self._fragments.of(test.function, when).text)
                self._put(f"br {over} end br {label} end")
            case _:
                self._test(test, when)
                self._put("br_if " + label)

    def _branch_on_cond(self, cond: core.Cond, label: str, when: bool) -> None:
        # `picks` is the truth of the test that picks `second`, which is the constant, if any.
        first, second, picks = cond.then, cond.otherwise, False
        if type(first) is core.Const:
            first, second, picks = second, first, True
        if type(second) is core.Const and bool(second.value) == when:
            self._branch(cond.test, label, picks)
            self._branch(first, label, when)
            return
        end = self._open()
        if type(second) is core.Const:
            self._branch(cond.test, end, picks)
            self._branch(first, label, when)
        else:
            self._branch(cond.test, self._open(), picks)
            self._branch(first, label, when)
            self._put(f"br {end} end")
            self._branch(second, label, when)
        self._put("end")

    def _body(self, body: core.Body) -> None:
        put = self._put
        for statement in body:
            match statement:
                case core.Set():
                    self._value(statement.value)
                    put("local.set " + self._local(statement.name))
                case core.If():
                    self._if(statement)
                case core.Store():
                    offset = self._address(statement.address, statement.offset)
                    self._value(statement.value)
                    put(f"{'f64' if statement.is_float else 'i64'}.store offset={offset}")
                case core.Do():
                    self._call(statement.call)
                    if self._fragments.program.functions[statement.call.function].result:
                        put("drop")
                case core.Loop() | core.Block():
                    self._labelled(statement)
                case core.Break() | core.Continue():
                    put("br " + self._target(statement))
                case core.Return():
                    self._result(statement.value)
                    self._returns_early = True
                    put("br $return")
                case core.Fail():
                    self._value(statement.site)
                    self._value(statement.detail)
                    put("global.set $detail global.set $site unreachable")
                case core.Switch():
                    self._switch(statement)
                case core.Copy():
                    self._copy(statement)
                case core.Watch():
                    self._body(statement.body if self._fragments.watched else ())
                case _:
                    raise TypeError(f"no engine runs {statement}")

    def _result(self, value: core.Expr | None) -> None:
        if value is not None and self._exit_when is not None:
            self._branch(value, "$exit", self._exit_when)
        elif value is not None:
            self._value(value)

    def _target(self, jump: core.Break | core.Continue) -> str:
        return (self._breaks if type(jump) is core.Break else self._continues)[jump.label]

    def _if(self, statement: core.If) -> None:
        test = statement.test
        if len(statement.then) == 1 and not statement.otherwise:
            match statement.then[0]:
                case core.Break() | core.Continue() as jump:
                    self._branch(test, self._target(jump), True)
                    return
                case core.Set(name=name, value=new) if self._can_select(
                    test, new, core.Local(name)
                ):
                    self._body((core.Set(name, core.Cond(test, new, core.Local(name))),))
                    return
        end = self._open()
        self._branch(test, self._open() if statement.otherwise else end, False)
        self._body(statement.then)
        if statement.otherwise:
            self._put(f"br {end} end")
            self._body(statement.otherwise)
        self._put("end")

    def _labelled(self, statement: core.Loop | core.Block) -> None:
        outer = self._breaks, self._continues
        self._breaks = {**self._breaks, statement.label: self._open()}
        if isinstance(statement, core.Loop):
            again = self._open("loop")
            self._continues = {**self._continues, statement.label: again}
            self._body(statement.body)
            self._put(f"br {again} end")
        else:
            self._body(statement.body)
        self._put("end")
        self._breaks, self._continues = outer

    def _switch(self, switch: core.Switch) -> None:
        end = self._open()
        labels = [self._open() for _ in switch.cases][::-1]
        self._value(switch.value)
        self._put(instructions.jump_table(labels, end))
        for case in switch.cases:
            self._put("end")
            self._body(case)
            self._put("br " + end)
        self._put("end")

    def _copy(self, copy: core.Copy) -> None:
        for address in (copy.target, copy.source):
            self._value(address)
            self._put(TO_BYTES)
        count = copy.count
        if type(count) is core.Const and 0 <= count.value <= instructions.UNROLLED_WORDS:
            self._put(instructions.unrolled_copy(int(count.value)))
        else:
            self._value(count)
            self._put(f"{TO_BYTES} memory.copy")


def _result_type(is_float: bool) -> str:
    return "(result f64)" if is_float else "(result i64)"
