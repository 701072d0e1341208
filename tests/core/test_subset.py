"""Python written for the core means, on both engines, what it means to Python."""

import importlib.util
from textwrap import dedent

import pytest

from rulekit.core.nodes import Binary, Const, Function, Load, Local, Program, Return, Trap
from rulekit.core.subset import Library, SubsetError, record_fields
from rulekit.engines import start

PLAIN = """
LIMIT = 3 * 4 - 2
HALF: float = 1 / 2

def arithmetic(a: int, b: int) -> int:
    "A docstring."
    c = -a + (~b ^ 5) * 3 - (a & b | 9) + (a << 3) + (abs(b) >> 1)
    c //= 7
    return c + a % 5 + min(a, b, 2) * max(a, +b) + a // (abs(b) + 1) + int(True)

def logic(a: int, b: int) -> int:
    inside = -3 < a + 1 <= b * 2 != 4
    either = bool(a or b) + bool(a and b and not inside) * 2
    return either + 4 * inside + (8 if a > b else 16 if a == b else False)

def loops(a: int, b: int) -> int:
    total = i = 0
    for i in range(a, b):
        b -= 1
        if i == 2:
            continue
        elif i > LIMIT:
            break
        for j in range(i, -2, -3):
            total += j
        i += 100
    while a > 0:
        a -= 1
        if a % 2:
            continue
        total += a
    for _ in range(3):
        total *= 2
    return total * 1000 + i

def swaps(a: int, b: int) -> int:
    while True:
        if b == 0:
            return a
        a, b = b, a % b

def scaled(x: float, by: int) -> float:
    return x * by if by else 1

def fractions(a: int, b: int) -> int:
    x: float = a
    x += scaled(b, a) * HALF
    if x:
        x = -x / 3
    return int(100 * (abs(x) + min(x, b) + max(1.5, a / 4, float(b)))) + (a < x <= 9)
"""

MEMORY = """
from rulekit.core.prelude import *

class Node(Record):
    "A docstring."
    score: float
    next: "Node"
    items: Ints
    open: bool

ROW: Ints
WEIGHTS: Floats
FIRST: Node
EXTRA: bool
ABSENT: int
SECOND = Node(int(FIRST) + size_of(Node))
double: Callable[[int], int]
missing: Callable[[], bool]

def chain() -> int:
    FIRST.next = SECOND
    FIRST.next.items = ROW + 2
    SECOND.score = 2
    node, count = FIRST, 0
    while node:
        node.score += 0.25
        node.open = node == SECOND
        count += int(node.score * 4) + node.open
        node = node.next
    items = SECOND.items
    items[-1], items[0] = 7, double(4)
    WEIGHTS[1] = sqrt(16)
    copy(ROW + 3, ints(int(ROW) + 1), 2)
    return count + int(floats(int(WEIGHTS))[1])

def bump() -> int:
    ROW[0] += 1
    return ROW[0]

def order() -> bool:
    ROW[ROW[0]] = bump() * 10
    ROW[bump()] += 5
    ROW[bump()] = ROW[0]
    return 0 < bump() < 5

def bits(a: int) -> int:
    big = wrapping_add(wrapping_mul(a, 0xFFFFFFFFFFFFFFFF), 0x8000000000000000)
    return (big >> 60) * 1000 + count_bits(a) * 100 + low_bit(drop_low(a))

def flags(a: int) -> int:
    if (EXTRA and missing()) or (a and EXTRA):
        return ABSENT
    if WATCHED:
        a += 10
    if WATCHED and a > 50:
        fail(3, a)
    if not EXTRA:
        return unknown() if EXTRA else a
    return unknown()

def item(i: int) -> int:
    return ROW[i - 1]
"""
SUPPLIED = {"ROW": 10, "WEIGHTS": 20, "FIRST": 30, "EXTRA": 0}
DOUBLE = Function("double", ("n",), (Return(Binary("mul", Local("n"), Const(2))),), "int")


@pytest.fixture(params=["interpreter", "native"])
def engine(request):
    return request.param


@pytest.fixture
def save(tmp_path):
    def save(text, name="code.py"):
        (tmp_path / name).write_text(dedent(text).lstrip("\n"))
        return tmp_path / name

    return save


def run(path, engine, watched=False):
    library = Library([path], SUPPLIED)
    functions = {name: library.function(name) for name in library.names}
    exports = [name for name in library.names if name != "scaled"]
    program = Program({"double": DOUBLE, **functions}, (), 64)
    return start(program, exports, engine=engine, watched=watched)


@pytest.mark.parametrize("name", ["arithmetic", "logic", "loops", "swaps", "fractions"])
def test_means_what_python_means(save, engine, name):
    path = save(PLAIN)
    spec = importlib.util.spec_from_file_location("plain", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    machine = run(path, engine)
    for a in range(-7, 15):
        for b in (-9, -1, 0, 1, 2, 6, 20):
            assert machine.call(name, a, b) == getattr(module, name)(a, b), (a, b)


def test_records_and_rows(save, engine):
    machine = run(save(MEMORY), engine)
    assert machine.call("chain") == 1 + 9 + 1 + 4
    assert list(machine.read(10, 5)) == [0, 7, 8, 7, 8]


def test_order_of_evaluation_is_pythons(save, engine):
    machine = run(save(MEMORY), engine)
    assert machine.call("order") == 1
    assert list(machine.read(10, 4)) == [4, 10, 5, 2]


def test_bits(save, engine):
    assert run(save(MEMORY), engine).call("bits", 0b10110) == 7302


def test_flags_and_watching(save, engine):
    path = save(MEMORY)
    assert run(path, engine).call("flags", 45) == 45
    watched = run(path, engine, watched=True)
    assert watched.call("flags", 1) == 11
    with pytest.raises(Trap) as caught:
        watched.call("flags", 45)
    assert (caught.value.site, caught.value.detail) == (3, 55)


def test_a_constant_row_is_the_offset(save):
    body = Library([save(MEMORY)], SUPPLIED).function("item").body
    assert body == (Return(Load(Binary("sub", Local("i"), Const(1)), 10)),)


def test_record_fields(save):
    assert record_fields(save(MEMORY), "Node") == {"score": 0, "next": 1, "items": 2, "open": 3}


def test_files_share_one_namespace(save):
    first = save("from b import N\ndef f() -> int:\n    return N + 1", "a.py")
    second = save("N = 4\nelsewhere: Callable[[], int]", "b.py")
    library = Library([first, second], {})
    assert library.names == ("f",)
    assert library.function("f").body == (Return(Const(5)),)
    for name in ("N", "elsewhere", "other"):
        with pytest.raises(KeyError):
            library.function(name)
    with pytest.raises(SubsetError, match=r"c\.py:1: N is already defined at .*b\.py:1"):
        Library([second, save("N = 5", "c.py")], {})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("return [a]", "2: the core cannot run `[a]`"),
        ("assert a", "2: the core cannot run `assert a`"),
        ("return 0x1FFFFFFFFFFFFFFFF", "2: the core cannot run"),
        ("return a ** 2", "2: the core has no such operator for int"),
        ("a = 1.5", "2: expected int, not float"),
        ("return b", "2: b has no value here"),
        ("return a[0]", "2: int has no items"),
        ("return a.size", "2: int has no field size"),
        ("return g(a)", "2: there is no function g"),
        ("return f()", "2: f takes 1 arguments"),
        ("return", "2: expected int, not None"),
        ("b: str = 1", "2: str is not a type of the core"),
        ("for i in range(0, 9, a): pass", "2: the step of a range must be a constant"),
        ("if a: return 1", "1: f can end without a result"),
        ("return N\nN = N + 1", "3: N is defined by itself"),
        ("return N\nN = f(1)", "3: N is not a constant"),
        ("return 1\nprint(1)", "3: a module holds functions, records and constants"),
    ],
)
def test_anything_else_is_a_located_error(save, line, message):
    path = save(f"def f(a: int) -> int:\n    {line}")
    with pytest.raises(SubsetError) as caught:
        Library([path], {}).function("f")
    assert str(caught.value).startswith(f"{path}:{message}")
