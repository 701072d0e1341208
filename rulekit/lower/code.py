"""Builds the functions of one game, a statement at a time."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from attrs import Factory, define

from rulekit.check.actions import Actions, Change
from rulekit.check.memo import Memo
from rulekit.check.model import Rules
from rulekit.check.scope import report_circle
from rulekit.check.terms import Stat, Table, Term, Var
from rulekit.check.types import Constant
from rulekit.core import nodes as core
from rulekit.core.build import ZERO, do, expr, load, op, signed, store
from rulekit.core.nodes import Const, Expr, Load, Local, Stmt
from rulekit.lower.layout import Constants, Layout, fields_of
from rulekit.lower.sets.plans import Plan
from rulekit.lower.sites import PROBLEM_KINDS, Choice, Decision, Note, Problem, Site
from rulekit.source.diagnostics import Report
from rulekit.source.nodes import Place

# What a standing effect may run into, and is let off when only the log is asking.
_OF_VALUES = (Problem.DIVISION_BY_ZERO, Problem.NO_SUCH_ITEM, Problem.EMPTY_LIST, Problem.CIRCLE)


def _is_read(key: Hashable) -> bool:
    return isinstance(key, tuple) and key[:1] == ("read",)


@define
class Unit:
    """One game, as it is being lowered."""

    rules: Rules
    layout: Layout
    report: Report
    lower_value: Callable[[Code, Term], Expr]
    lower_block: Callable[[Code, Actions], None]
    constants: Constants = Factory(Constants)
    functions: dict[str, core.Function] = Factory(dict)
    sites: dict[Site, int] = Factory(dict)
    notes: dict[Note, int] = Factory(dict)
    choices: list[Choice] = Factory(list)
    decisions: list[Decision] = Factory(list)  # decision N is at N - 1
    features: set[str] = Factory(set)  # the flags of `links.py` that generated code turned on
    labels: int = 0
    is_previewing: bool = False  # statements are being lowered as `afterwards` plays them
    once: Memo = Factory(Memo)
    _names: dict[Hashable, str] = Factory(dict)  # of functions, from when each is begun
    _reading: list[tuple[Hashable, str]] = Factory(list)

    def site(self, place: Place, rule: str, starts: str = "") -> int:
        return self.sites.setdefault(Site(place, rule, starts), len(self.sites))

    def note(self, note: Note) -> int:
        return self.notes.setdefault(note, len(self.notes))

    def table(self, table: Table, change: Callable[[Constant], Constant] | None = None) -> int:
        """The address of a table's values, the last key running fastest."""

        def make() -> int:
            words = [
                self.constants.word(change(value) if change else value) for value in table.values()
            ]
            return self.constants.row(map(signed, words))

        return self.once((table, change), make)

    def function(
        self,
        key: Hashable,
        title: str,
        place: Place,
        parameters: int,
        build: Callable[..., Expr | None],
        past: int = 0,
    ) -> str:
        """The name of the function that `build(code, *parameters)` makes, once for each key.

        A key that is a string is the name.
        """
        if self.is_previewing and not isinstance(key, str) and not _is_read(key):
            key = "previewed", key
        if (key, past) in self._names:
            self._refuse_circle(key, place)
            return self._names[key, past]
        name = self._names[key, past] = (
            key if isinstance(key, str) else f"{title} {len(self._names)}"
        )
        code = Code(self, title, place, past=past)
        names = [code.fresh("given") for _ in range(parameters)]
        self._reading.append((key, title))
        result = build(code, *names)
        self._reading.pop()
        body = (*code.body, *([] if result is None else [core.Return(result)]))
        self.functions[name] = core.Function(
            name, tuple(one.name for one in names), body, None if result is None else "int"
        )
        return name

    def _refuse_circle(self, key: Hashable, place: Place) -> None:
        """What is read may not depend on itself, though what is done may.

        One holder's stat may depend on another's, so a circle through those is left to the game.
        """
        keys = [open_key for open_key, _ in self._reading]
        if key in keys and _is_read(key):
            ring = self._reading[keys.index(key) :]
            parts = (part for one, _ in ring if isinstance(one, tuple) for part in one)
            if not any(isinstance(part, Stat) and part.holder != "game" for part in parts):
                report_circle(self.report, [title for _, title in ring], place)

    def register(self, name: str) -> Load:
        return load(self.layout.register(name))


@define
class Code:
    """One function, as it is being built."""

    unit: Unit
    title: str
    place: Place
    past: int = 0  # added to the world's addresses, to read it as it was
    me: Expr = ZERO
    body: list[Stmt] = Factory(list)
    names: dict[Term, Expr] = Factory(dict)
    sets: dict[Expr, Plan] = Factory(dict)  # by the local for a list's address: its cells
    marks: dict[Var, Expr] = Factory(dict)  # where the piece of a name that changes is marked
    allocations: int = 0  # grows whenever code puts a list on the stack
    effort: int = 0  # grows with each loop and call, so that what repeats them counts steps
    unrolled: int = 0
    exits: list[str | Callable[[], None]] = Factory(list)  # loops' labels, and what leaving must do
    modify: Callable[[Change], None] | None = None  # in a standing effect: what a change means
    _changing: set[str] = Factory(set)
    _count: int = 0

    @property
    def rules(self) -> Rules:
        return self.unit.rules

    def value(self, term: Term) -> Expr:
        """Lowers a term to its value, or for a list to its address."""
        return self.unit.lower_value(self, term)

    def run(self, actions: Actions) -> None:
        self.unit.lower_block(self, actions)

    def emit(self, *statements: Stmt) -> None:
        self.body.extend(statements)

    def fresh(self, hint: str) -> Local:
        self._count += 1
        return Local(f"{hint}.{self._count}")

    def label(self) -> str:
        self.unit.labels += 1
        return f"label {self.unit.labels}"

    def variable(self, value: Expr | int, hint: str = "kept") -> Local:
        local = self.fresh(hint)
        self._changing.add(local.name)
        self.set(local, value)
        return local

    def set(self, local: Local, value: Expr | int) -> None:
        self.emit(core.Set(local.name, expr(value)))

    def hold(self, value: Expr) -> Expr:
        """The value as it is now, in a form that is cheap to use twice."""
        if isinstance(value, Const) or (
            isinstance(value, Local) and value.name not in self._changing
        ):
            return value
        local = self.fresh("held")
        self.set(local, value)
        return local

    def held(self, term: Term) -> Expr:
        return self.hold(self.value(term))

    @contextmanager
    def knowing(self, variables: Sequence[Var], values: Sequence[Expr]) -> Iterator[None]:
        around = self.names
        self.names = {**around, **dict(zip(variables, values, strict=True))}
        yield
        self.names = around

    @contextmanager
    def capture(self) -> Iterator[list[Stmt]]:
        """Sets aside the statements that are emitted inside."""
        around, self.body = self.body, []
        yield self.body
        self.body = around

    def expression(self, build: Callable[[], Expr]) -> Expr:
        with self.capture() as steps:
            result = build()
        return core.Seq(tuple(steps), result) if steps else result

    def branch(self, test: Expr, then: Sequence[Stmt], otherwise: Sequence[Stmt] = ()) -> None:
        if isinstance(test, Const):
            self.emit(*(then if test.value else otherwise))
        else:
            self.emit(core.If(test, tuple(then), tuple(otherwise)))

    @contextmanager
    def when(self, test: Expr) -> Iterator[None]:
        with self.capture() as body:
            yield
        self.branch(test, body)

    @contextmanager
    def block(self) -> Iterator[core.Break]:
        """Emits a block of what is emitted inside, and gives the statement that leaves it."""
        leave = core.Break(self.label())
        with self.capture() as body:
            yield leave
        self.emit(core.Block(leave.label, tuple(body)))

    @contextmanager
    def loop(self, *, bounded: bool = True) -> Iterator[core.Break]:
        leave, effort = core.Break(self.label()), self.effort
        tick = do("tick", self.site())
        with self.capture() as body:
            yield leave
        counts = not bounded or self.effort != effort
        self.emit(core.Loop(leave.label, (tick, *body) if counts else tuple(body)))
        self.effort += 1

    @contextmanager
    def counting(
        self, first: Expr | int, last: Expr | int, step: int = 1, *, bounded: bool = True
    ) -> Iterator[Expr]:
        """Emits a loop from `first` to `last`, both included, and gives its counter."""
        if isinstance(first, Const | Local) and first == last:
            yield self.hold(first)
            return
        counter, end = self.variable(first, "index"), self.hold(expr(last))
        with self.loop(bounded=bounded) as leave:
            self.branch(op("gt" if step > 0 else "lt", counter, end), [leave])
            self._changing.discard(counter.name)
            yield counter
            self.set(counter, op("add", counter, step))

    @contextmanager
    def releasing(self) -> Iterator[None]:
        """Frees the lists that are made inside."""
        before, top = self.allocations, self.unit.register("top")
        with self.capture() as body:
            yield
        if self.allocations == before:
            self.emit(*body)
        else:
            kept = self.hold(top)
            self.emit(*body, store(top, kept))

    def site(self, place: Place | None = None) -> int:
        return self.unit.site(place or self.place, self.title)

    def failure(self, problem: Problem, value: Expr | int = 0, place: Place | None = None) -> Stmt:
        detail = op("add", op("mul", value, PROBLEM_KINDS), int(problem))
        fail = core.Fail(Const(self.site(place)), detail)
        if problem in _OF_VALUES and self.rules.standings:
            return core.If(self.unit.register("is_telling"), (), (fail,))
        return fail

    def required(self, term: Term, problem: Problem) -> Expr:
        """The value of a term, which is a rule error if it is nothing."""
        value = self.held(term)
        self.branch(value, [], [self.failure(problem)])
        return value

    def each_holder(self, sort: str) -> AbstractContextManager[Expr]:
        """Emits a loop over all that can hold a stat of this sort."""
        holders = self.unit.layout.holders_of(sort)
        return self.counting(holders.start, holders.stop - 1)

    def world(self, name: str, index: Expr | int = 0) -> Load:
        return load(self.unit.layout.at[name] + self.past, index)

    def word_of(self, sort: str, holder: Expr, offset: int) -> Load:
        records = self.unit.layout.holders[sort]
        index = op("max", op("sub", holder, records.first), 0) if records.first else holder
        return load(records.start + offset + self.past, op("mul", index, records.size))

    def piece(self, piece: Expr, field: str) -> Load:
        return self.word_of("piece", piece, fields_of("Piece")[field])

    def stored(self, stat: Stat, holder: Expr) -> Load:
        return self.word_of(stat.holder, holder, self.unit.layout.stats[stat])
