"""What a machine promises to Python, on both engines."""

import sys
from array import array
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulekit.core.nodes import (
    Binary,
    Call,
    Cond,
    Const,
    Copy,
    Do,
    Fail,
    Function,
    Load,
    Local,
    Program,
    Return,
    Store,
    Trap,
    Watch,
)
from rulekit.engines import MAX_WORDS, MemoryLimit, StackOverflow, start

N = Local("n")
DEEPER = Binary("add", Call("depth", (Binary("sub", N, Const(1)),)), Const(1))
FUNCTIONS = [
    Function("depth", ("n",), (Return(Cond(N, DEEPER, Const(0))),), "int"),
    Function("peek", ("n",), (Return(Load(N)),), "int"),
    Function("poke", ("n", "värde"), (Store(N, 0, Local("värde")),)),
    Function("refuse", ("n",), (Store(Const(0), 0, N), Fail(Const(7), N))),
    Function("watch", (), (Watch((Do(Call("poke", (Const(0), Const(9)))),)),)),
]
PROGRAM = Program({each.name: each for each in FUNCTIONS}, (1, -2, 3), 8)


@pytest.fixture
def machine(engine):
    return start(PROGRAM, PROGRAM.functions, engine=engine, watched=True)


def test_memory_is_shared_with_python(machine):
    machine.write(3, array("q", [4, 5]))
    machine.write(5, range(6, 7))
    assert machine.call("poke", 6, -(2**63)) == 0
    assert machine.read(0, 8) == array("q", [1, -2, 3, 4, 5, 6, -(2**63), 0])
    assert machine.call("peek", 4) == 5


def test_misuse_is_refused(machine):
    for error, attempt in [
        (IndexError, lambda: machine.read(7, 2)),
        (IndexError, lambda: machine.read(-1, 1)),
        (IndexError, lambda: machine.write(7, [1, 2])),
        (IndexError, lambda: machine.call("peek", 10**6)),
        (OverflowError, lambda: machine.write(0, [2**63])),
        (OverflowError, lambda: machine.call("peek", 2**64)),
        (TypeError, lambda: machine.call("peek")),
        (KeyError, lambda: machine.call("unknown")),
    ]:
        with pytest.raises(error):
            attempt()
    assert machine.call("peek", 0) == 1


def test_a_trap_leaves_the_machine_usable(machine):
    for detail in (-5, 2**40):
        with pytest.raises(Trap) as caught:
            machine.call("refuse", detail)
        assert (caught.value.site, caught.value.detail) == (7, detail)
        assert machine.call("peek", 0) == detail


def test_so_does_a_stack_overflow(machine):
    with pytest.raises(StackOverflow, match="nested too deeply"):
        machine.call("depth", 10**8)
    assert machine.call("depth", 1000) == 1000


def test_memory_grows_up_to_its_cap(machine):
    machine.reserve(300_000)
    machine.reserve(5)
    machine.call("poke", 299_999, 4)
    assert list(machine.read(299_998, 2) + machine.read(0, 2)) == [0, 4, 1, -2]
    with pytest.raises(MemoryLimit, match="1,024 MB"):
        machine.reserve(MAX_WORDS + 1)


def test_each_thread_has_a_fresh_fork(machine):
    def work(number):
        fork = machine.fork()
        for _ in range(200):
            fork.call("poke", 0, fork.call("peek", 0) + number)
        with pytest.raises(StackOverflow):
            fork.call("depth", -1)
        return fork.call("peek", 0)

    machine.write(0, [50])
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(work, [1, 2, 3])) == [201, 401, 601]
    assert machine.call("peek", 0) == 50


def test_only_a_watched_build_follows_a_watch(engine, machine):
    machine.call("watch")
    assert machine.call("peek", 0) == 9
    lacking = Program({"watch": PROGRAM.functions["watch"]}, (1,), 1)
    unwatched = start(lacking, ["watch"], engine=engine, watched=False)
    unwatched.call("watch")
    assert unwatched.read(0, 1)[0] == 1


def test_an_export_takes_no_floats(engine):
    program = Program({"f": Function("f", ("x",), (), None, frozenset("x"))}, (), 1)
    with pytest.raises(TypeError, match="float"):
        start(program, ["f"], engine=engine, watched=False)


@pytest.mark.parametrize("count", [0, 1, 4, 5, 31, 32, 33])
def test_copies_may_overlap(engine, count):
    copy = Function("copy", ("to", "n"), (Copy(Local("to"), N, Const(count)),))
    expected = list(range(40))
    program = Program({"copy": copy}, tuple(expected), 40)
    machine = start(program, ["copy"], engine=engine, watched=False)
    for to, source in [(3, 0), (1, 2)]:
        machine.call("copy", to, source)
        expected[to : to + count] = expected[source : source + count]
        assert list(machine.read(0, 40)) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
def test_native_runs_in_a_gigabyte_of_addresses(in_new_process):
    script = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from rulekit.engines import MAX_WORDS, MemoryLimit, start
first = start(program, ["peek", "poke"], engine="native", watched=False)
forks = [first.fork() for _ in range(50)]
first.reserve(10**7)
first.call("poke", 10**7 - 1, 6)
try:
    first.reserve(MAX_WORDS)
except MemoryLimit:
    print(first.read(10**7 - 1, 1)[0], first.call("peek", 1), forks[-1].call("peek", 2))
"""
    assert in_new_process(script, PROGRAM).split() == ["6", "-2", "3"]


def test_the_interpreter_does_not_load_wasmtime(in_new_process):
    script = """
from rulekit.engines import start
machine = start(program, ["depth"], engine="interpreter", watched=False)
print(machine.call("depth", 3), "wasmtime" in sys.modules)
"""
    assert in_new_process(script, PROGRAM).split() == ["3", "False"]
