"""Random core programs give the same results, traps and memory on both engines."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from rulekit.core import nodes as core
from rulekit.core.nodes import Binary, Cond, Const, Local, Set, Unary
from rulekit.engines import start

NUMBERS = [0, 0, 1, 1, -1, 2, 3, 7, 8, -9, 63, 64, 2**31, 2**32 + 1, 2**63 - 1, -(2**63)]
FRACTIONS = [0.0, -0.0, 0.1, 1.0, -2.5, 1e300, 5e-324]
TESTS = ["eq", "ne", "lt", "le", "gt", "ge"]
WHOLE = ["wadd", "wmul", "div", "rem", "min", "max", "and", "or", "xor", "shl", "shr", *TESTS]
INTS, FLOATS = ["a", "é b", "$c"], ["x", "y"]
WORDS, FUEL = 64, 64  # floats have the words from 65


class Maker:
    """Makes functions at random. Every loop and call uses up fuel, so all of them end."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.results = {"main": "int"} | {f: self.pick(["int", "float", None]) for f in "fghij"}
        self.callees = []

    def program(self):
        functions = {}
        for name, result in reversed(self.results.items()):
            recursive = self.random.random() < 0.2
            self.callees = list(self.results if recursive else functions)
            self.result, self.depth = result, self.pick([0, 1, 2, 3])
            body = (
                *(self.burn(core.Fail(Const(0))) if recursive else ()),
                Set("$c", Const(5)),
                Set("y", Const(0.5)),
                *self.body(self.depth, (), True),
                self.leave(),
            )
            parameters = ("a", "é b") if name == "main" else ("a", "x", "é b")
            body = (Set("x", Const(1.5)), *body) if name == "main" else body
            functions[name] = core.Function(name, parameters, body, result, frozenset(FLOATS))
        return core.Program(functions, (*self.random.choices(NUMBERS, k=WORDS), 60), 80)

    def burn(self, stop):
        fuel = core.Load(Const(FUEL))
        return (
            core.If(Binary("le", fuel, Const(0)), (stop,)),
            core.Store(Const(FUEL), 0, Binary("sub", fuel, Const(1))),
        )

    def leave(self):
        return core.Return(self.result and self.value(self.result, self.depth))

    def small(self, depth):
        masked = Binary("and", self.value("int", depth), Const(7))
        return self.pick([masked, Const(self.random.randrange(8))])

    def call(self, name, depth):
        kinds = ["int", "int"] if name == "main" else ["int", "float", "int"]
        return core.Call(name, tuple(self.value(kind, depth) for kind in kinds))

    def value(self, kind, depth):
        whole = kind == "int"
        if depth <= 0:
            constant = Const(self.pick(NUMBERS if whole else FRACTIONS))
            return self.pick([constant, Local(self.pick(INTS if whole else FLOATS))])

        def part(of=kind):
            return self.value(of, depth - self.pick([1, 1, 2]))

        makers = [
            lambda: Cond(part("int"), part(), part()),
            lambda: core.Seq(self.body(depth - 1, (), False), part()),
            lambda: core.Load(self.small(depth - 1), 3 if whole else 65, not whole),
            *(
                lambda name=name: self.call(name, depth - 1)
                for name in self.callees
                if self.results[name] == kind
            ),
        ]
        if whole:
            makers += [
                *[lambda: Binary(self.pick(WHOLE), part(), part())] * 3,
                lambda: Binary(self.pick(["add", "sub", "mul"]), self.small(0), self.small(0)),
                lambda: Binary("f" + self.pick(TESTS), part("float"), part("float")),
                lambda: Unary(
                    self.pick(["not", "count_bits", "low_bit", "drop_low", "bit_length"]), part()
                ),
                lambda: Unary("not", part()),
                lambda: Unary("to_int", part("float")),
                lambda: Cond(part(), part(), Const(0)),
                lambda: Cond(part(), Const(1), part()),
            ]
        else:
            makers += [
                lambda: Binary(self.pick(["fadd", "fsub", "fmul", "fdiv"]), part(), part()),
                lambda: Unary("to_float", part("int")),
                lambda: Unary("sqrt", part()),
            ]
        return self.pick(makers)()

    def body(self, depth, jumps, may_return):
        count = self.pick([0, 1, 1, 2, 4])
        return tuple(self.statement(depth, jumps, may_return) for _ in range(count))

    def statement(self, depth, jumps, may_return):
        def inner(*more):
            return self.body(depth - 1, jumps + more, may_return)

        def number():
            return self.value("int", depth)

        label = self.pick("pq")
        leave, again = core.Break(label), core.Continue(label)
        makers = [
            lambda: Set(self.pick(INTS), number()),
            lambda: Set(self.pick(FLOATS), self.value("float", depth)),
            lambda: core.Store(self.small(depth), self.random.randrange(50), number()),
            lambda: core.Store(self.small(depth), 65, self.value("float", depth), True),
            lambda: core.Copy(self.small(0), self.small(0), self.pick([self.small(0), Const(21)])),
        ]
        if jumps:
            makers.append(lambda: self.pick(jumps))
        if may_return and depth < self.depth:
            makers.append(self.leave)
        if depth > 0:
            makers += [
                *[lambda: core.If(number(), inner(), self.pick([(), inner()]))] * 3,
                lambda: core.If(Binary("eq", number(), Const(3)), (core.Fail(number(), number()),)),
                lambda: core.Switch(number(), tuple(inner() for _ in range(self.pick([0, 2, 4])))),
                lambda: core.Loop(label, (*self.burn(leave), *inner(leave, again))),
                lambda: core.Block(label, inner(leave)),
                lambda: core.Watch(inner()),
            ]
            if self.callees:
                makers.append(lambda: core.Do(self.call(self.pick(self.callees), depth - 1)))
        return self.pick(makers)()


def outcomes(program, engine, watched, arguments):
    machine = start(program, ["main"], engine=engine, watched=watched)
    try:
        result = machine.call("main", *arguments)
    except core.Trap as trap:
        result = trap.args
    # The bits of a NaN are not defined, and no program can see them.
    floats = memoryview(machine.read(65, 8)).cast("B").cast("d")
    return result, machine.read(0, 65), [each.hex() for each in floats]


@settings(max_examples=settings().max_examples * 8)
@given(st.integers(0, 2**32), st.booleans(), st.tuples(*[st.sampled_from(NUMBERS)] * 2))
def test_the_engines_agree(seed, watched, arguments):
    program = Maker(seed).program()
    reference = outcomes(program, "interpreter", watched, arguments)
    assert outcomes(program, "native", watched, arguments) == reference


def test_the_emitted_text_is_always_the_same(in_new_process):
    programs = [Maker(seed).program() for seed in range(20)]
    script = """
from rulekit.engines.emitter import emit
for each in program:
    print(emit(each, ("main",), True))
"""
    first, second = (in_new_process(script, programs, PYTHONHASHSEED=seed) for seed in "12")
    assert first == second
    assert first.count("(module") == 20
