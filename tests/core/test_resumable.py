"""The pass that makes decisions resumable, on hand-written core."""

import pytest

from rulekit.core import nodes as core
from rulekit.core.build import do, expr, load, op, store
from rulekit.core.resumable import Registers, make_resumable
from rulekit.engines import start

BLOCK, FRAME, TOP, HALTED, TRAIL = (load(address) for address in range(1, 6))
STACK, STACK_END = 8, 64
REGISTERS = Registers(BLOCK, FRAME, TOP, HALTED, STACK_END, core.Fail(expr(7)))
N, KEPT, PAUSE = core.Local("n"), core.Local("kept"), core.Pause()


def note(digit):
    return store(TRAIL, op("add", op("mul", TRAIL, 10), digit))


@pytest.fixture(params=["native", "interpreter"])
def begin(request):
    """Enters `root(n)`, of functions that each take one value."""

    def begin(n, **bodies):
        functions = {name: core.Function(name, ("n",), body) for name, body in bodies.items()}
        done = make_resumable(functions, ["root"], REGISTERS)
        program = core.Program(done, (0, 0, 0, STACK), STACK_END)
        machine = start(program, ["enter root", "resume"], engine=request.param, watched=False)
        machine.call("enter root", n)
        return machine

    return begin


def trails(machine, count):
    """The trail after each resume, with the state moved to a new machine every time."""
    found = []
    for _ in range(count):
        words, machine = machine.read(0, STACK_END), machine.fork()
        machine.write(0, words)
        machine.call("resume")
        found.append(machine.read(TRAIL.offset, 1)[0])
    return found


def test_locals_last_across_pauses_in_a_loop(begin):
    body = (
        core.If(op("gt", KEPT, N), (core.Break("loop"),)),
        core.Set("kept", op("add", KEPT, 1)),
        core.If(op("eq", KEPT, 2), (core.Continue("loop"),)),
        PAUSE,
        note(KEPT),
    )
    machine = begin(2, root=(core.Set("kept", expr(0)), core.Loop("loop", body), note(9)))
    assert trails(machine, 3) == [0, 1, 139]


def test_each_call_of_a_recursion_has_its_own_frame(begin):
    deeper = core.If(op("gt", N, 1), (do("root", op("sub", N, 1)),), (PAUSE,))
    machine = begin(3, root=(core.Set("kept", op("mul", N, 2)), note(N), deeper, note(KEPT)))
    assert trails(machine, 2) == [321, 321246]


@pytest.mark.parametrize(("n", "expected"), [(0, [19]), (1, [2, 239]), (2, [0, 9]), (5, [9])])
def test_a_switch_pauses_in_some_cases_only(begin, n, expected):
    cases = ((note(1),), (note(2), PAUSE, note(3)), (PAUSE, core.Return(), note(4)))
    machine = begin(n, root=(do("inner", N), note(9)), inner=(core.Switch(N, cases),))
    assert trails(machine, len(expected)) == expected


def test_a_halt_in_a_plain_function_stops_every_caller(begin):
    machine = begin(
        1,
        root=(PAUSE, do("middle", N), note(3)),
        middle=(do("inner", N), note(2)),
        inner=(note(1), core.If(N, (core.Halt(),)), note(4)),
    )
    assert trails(machine, 2) == [0, 1]


def test_only_what_can_pause_is_cut_up():
    plain = core.Function("plain", (), (note(1),))
    waits = core.Function("waits", (), (PAUSE,))
    root = core.Function("root", (), (do("plain"), do("waits")))
    done = make_resumable({"root": root, "plain": plain, "waits": waits}, ["root"], REGISTERS)
    assert set(done) == {"plain", "resume", "enter root"} and done["plain"] == plain


def test_a_full_stack_is_an_error(begin):
    with pytest.raises(core.Trap) as caught:
        begin(0, root=(do("root", N), PAUSE)).call("resume")
    assert caught.value.site == 7
