"""The vector loops of the native engine give exactly what their plain versions give."""

import struct
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from rulekit.core.nodes import Call, Const, Do, Function, Load, Local, Program
from rulekit.core.subset import KERNELS_FILE, Library
from rulekit.engines import start

OTHER = 100


@cache
def machine(engine):
    library = Library([KERNELS_FILE], {})
    functions = {name: library.function(name) for name in library.names}
    arguments = Const(0), Const(OTHER), Load(Const(2 * OTHER), 0, True), Local("count")
    functions["add"] = Function("add", ("count",), (Do(Call("add_scaled", arguments)),))
    program = Program(functions, (), 3 * OTHER)
    return start(program, ["first_difference", "add", "add_rows"], engine=engine, watched=False)


@given(st.sets(st.integers(0, 59), max_size=3), st.integers(0, 60), st.integers(0, 60))
def test_the_first_difference_is_found(changed, begin, stop):
    expected = min((index for index in changed if begin <= index < stop), default=stop)
    for engine in ("native", "interpreter"):
        machine(engine).write(0, range(60))
        machine(engine).write(OTHER, [n + (n in changed) * 2**40 for n in range(60)])
        assert machine(engine).call("first_difference", 0, OTHER, begin, stop) == expected


@given(st.lists(st.floats(-1e6, 1e6), min_size=49, max_size=49), st.sampled_from([0, 8, 16]))
def test_a_scaled_row_is_added(numbers, count):
    target, source, factor = numbers[:24], numbers[24:48], numbers[48]
    expected = [a + b * factor for a, b in zip(target[:count], source, strict=False)]
    for engine in ("native", "interpreter"):
        for address, row in ((0, target), (OTHER, source), (2 * OTHER, [factor])):
            machine(engine).write_floats(address, row)
        machine(engine).call("add", count)
        found = machine(engine).read(0, 24).tobytes()
        assert found == struct.pack("24d", *expected, *target[count:])


@given(
    st.lists(st.floats(-1e6, 1e6), min_size=64, max_size=64),
    st.lists(st.tuples(st.integers(0, 32), st.floats(-9, 9)), max_size=5),
)
def test_several_rows_are_added(numbers, rows):
    expected, table = numbers[:16], numbers[16:]
    for offset, factor in rows:
        expected = [a + b * factor for a, b in zip(expected, table[offset:], strict=False)]
    for engine in ("native", "interpreter"):
        machine(engine).write_floats(0, numbers)
        machine(engine).write(OTHER, [offset for offset, _ in rows])
        machine(engine).write_floats(2 * OTHER, [factor for _, factor in rows])
        machine(engine).call("add_rows", 0, 16, OTHER, 2 * OTHER, len(rows))
        assert machine(engine).read(0, 16).tobytes() == struct.pack("16d", *expected)
