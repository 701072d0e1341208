"""Makes decisions resumable, and endings final, so that engines know neither Pause nor Halt.

Every function that can reach a Pause is cut into numbered blocks, which all go into one function:
a loop round a switch. A local that lives across blocks moves into its function's frame, on a stack
in the state. A frame is the block to return to, the caller's frame, and then those locals.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

import attrs
from attrs import Factory, define, frozen

from rulekit.core import nodes as core
from rulekit.core.build import ZERO, load, op, store
from rulekit.core.walking import inner_bodies, nodes_in, replace_statements, statements_in

_BLOCK, _FRAME, _LOOP = core.Local("block"), core.Local("frame"), "blocks"
_HEADER = 2
_SHORT = 32  # nodes
_DEEPEST = 6  # blocks pasted inside one another
_STOP = 0  # the block that hands back to Python


@frozen
class Registers:
    """The words of the state that hold the paused position."""

    block: core.Load
    frame: core.Load
    top: core.Load
    halted: core.Load
    stack_end: int
    overflow: core.Fail


def _reaching(functions: Mapping[str, core.Function], kind: type, seeds: Iterable[str]) -> set[str]:
    """The seeds, and the functions that hold a statement of this kind or call one that does."""
    waiting, callers = list(seeds), dict[str, list[str]]()
    for name, function in functions.items():
        for statement in statements_in(function.body):
            if isinstance(statement, kind):
                waiting.append(name)
            elif isinstance(statement, core.Do):
                callers.setdefault(statement.call.function, []).append(name)
    found = set()
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting.extend(callers.get(name, ()))
    return found


@frozen
class _Go:
    """A jump to a block of the same function."""

    block: int


def _jump_to(block: int) -> core.Body:
    return core.Set(_BLOCK.name, core.Const(block)), core.Continue(_LOOP)


def _pasted(
    bodies: Mapping[int, core.Body], entered: Iterable[int], chosen: set[int]
) -> dict[int, core.Body]:
    """The blocks that can still be reached, with the chosen ones in place of jumps to them."""
    needed = list(entered)

    def paste(path: tuple[int, ...]) -> core.Body:
        def change(statement: Any) -> core.Body:
            if isinstance(statement, _Go):
                if (
                    (block := statement.block) in chosen
                    and block not in path
                    and len(path) < _DEEPEST
                ):
                    return paste((*path, block))
                if block not in needed:
                    needed.append(block)
            return (statement,)

        return replace_statements(bodies[path[-1]], change)

    return {block: paste((block,)) for block in needed}  # which grows as it is read


@frozen
class _Enter:
    """A call to a function that can pause; written out once every frame's size is known."""

    function: str
    arguments: tuple[core.Expr, ...]
    back: int


@define
class _Cutter:
    registers: Registers
    pausing: set[str]
    blocks: list[list[Any]] = Factory(lambda: [[]])
    _entered: set[int] = Factory(set)  # the blocks that a call, a return or a resumption goes to
    _current: list[Any] = Factory(list)
    _exits: dict[str, tuple[int, int]] = Factory(dict)  # by label: where Continue and Break go

    def function(self, function: core.Function) -> range:
        first = self._new()
        self._current = self.blocks[first]
        self._entered.add(first)
        self._cut((*function.body, core.Return()))
        span = range(first, len(self.blocks))
        self._join(span)
        return span

    def _join(self, span: range) -> None:
        """A jump through the switch is slow, so blocks are pasted in place of jumps to them: short
        ones at every jump, and others where there is only one."""
        bodies = {block: tuple(self.blocks[block]) for block in span}
        entered = [block for block in span if block in self._entered]
        short = {block for block in span if sum(1 for _ in nodes_in(bodies[block])) <= _SHORT}
        bodies = _pasted(bodies, entered, short)
        nodes = nodes_in(chain(*bodies.values()))
        jumps = Counter(entered + [one.block for one in nodes if isinstance(one, _Go)])
        bodies = _pasted(bodies, entered, {block for block in jumps if jumps[block] == 1})
        for block in span:
            self.blocks[block] = list(bodies.get(block, ()))

    def _new(self) -> int:
        self.blocks.append([])
        return len(self.blocks) - 1

    def _move_to(self, block: int) -> None:
        self._current.append(_Go(block))
        self._current = self.blocks[block]

    def _pauses(self, body: core.Body) -> bool:
        return any(
            isinstance(one, core.Pause)
            or (isinstance(one, core.Do) and one.call.function in self.pausing)
            for one in statements_in(body)
        )

    def _jump(self, statement: core.Stmt) -> tuple[Any, ...]:
        match statement:
            case core.Continue(label) | core.Break(label) if label in self._exits:
                return (_Go(self._exits[label][isinstance(statement, core.Break)]),)
            case core.Return():
                return (
                    store(self.registers.top, _FRAME),
                    core.Set(_BLOCK.name, load(_FRAME, 0)),
                    core.Set(_FRAME.name, load(_FRAME, 1)),
                    core.Continue(_LOOP),
                )
        return (statement,)

    def _cut(self, body: core.Body) -> None:
        for statement in body:
            if not self._pauses((statement,)):
                self._current.extend(replace_statements((statement,), self._jump))
                continue
            after = self._new()
            match statement:
                case core.Pause():
                    self._current.extend(_leave(self.registers, core.Const(after)))
                    self._entered.add(after)
                case core.Do(call):
                    self._current.append(_Enter(call.function, call.arguments, after))
                    self._entered.add(after)
                case core.If():
                    then, otherwise = self._branches(inner_bodies(statement), after)
                    self._current.extend((core.If(statement.test, then, otherwise), _Go(after)))
                case core.Switch():
                    cases = self._branches(statement.cases, after)
                    self._current.extend((core.Switch(statement.value, cases), _Go(after)))
                case core.Loop() | core.Block():
                    again = self._new() if isinstance(statement, core.Loop) else after
                    self._exits[statement.label] = again, after
                    if again != after:
                        self._move_to(again)
                    self._cut(statement.body)
                    self._current.append(_Go(again))
                case _:
                    raise ValueError("a Watch cannot pause")
            self._current = self.blocks[after]

    def _branches(self, bodies: tuple[core.Body, ...], after: int) -> tuple[core.Body, ...]:
        """Cuts a statement that branches. Each branch stays in place as far as its first pause."""
        around, heads = self._current, []
        for body in bodies:
            self._current = head = list[Any]()
            self._cut(body)
            self._current.append(_Go(after))
            heads.append(tuple(head))
        self._current = around
        return tuple(heads)


def _leave(registers: Registers, block: core.Expr) -> core.Body:
    return store(registers.block, block), store(registers.frame, _FRAME), core.Return()


def _names(nodes: Iterable[object]) -> set[str]:
    """The locals that they read or set."""
    found: set[str] = set()
    for node in nodes_in(nodes):
        if isinstance(node, core.Local | core.Set):
            found.add(node.name)
        elif isinstance(node, _Enter):
            found |= _names(node.arguments)
    return found


def _push(
    registers: Registers, arguments: tuple[core.Expr, ...], size: int, back: core.Expr
) -> core.Body:
    """Starts a frame. Its other words are zeroed, so that equal positions are equal arrays."""
    held = [core.Local(f"argument {index}") for index in range(len(arguments))]
    words = [back, _FRAME, *held]
    words += [ZERO] * (size - len(words))
    fresh = core.Local("fresh")
    return (
        *(core.Set(name.name, value) for name, value in zip(held, arguments, strict=True)),
        core.Set(fresh.name, registers.top),
        core.If(op("gt", fresh, registers.stack_end - size), (registers.overflow,)),
        *(store(load(fresh, index), word) for index, word in enumerate(words)),
        store(registers.top, op("add", fresh, size)),
        core.Set(_FRAME.name, fresh),
    )


def make_resumable(
    functions: Mapping[str, core.Function], roots: Iterable[str], registers: Registers
) -> dict[str, core.Function]:
    """Gives `resume`, which runs to the next Pause, and `enter ROOT` for each root.

    Entering a root sets it up to run next; when it returns, `resume` stops, with the earlier
    frame restored. Functions that pause or halt have no result, and labels are unique.
    """
    roots = tuple(roots)
    pausing, halting = _reaching(functions, core.Pause, roots), _reaching(functions, core.Halt, ())

    def with_halts(name: str) -> core.Function:
        # In a function that is cut up, a Return would only leave its frame: Halt stays till later.
        leave = core.Halt() if name in pausing else core.Return()

        def change(statement: core.Stmt) -> core.Body:
            if isinstance(statement, core.Halt):
                return store(registers.halted, 1), leave
            if isinstance(statement, core.Do) and statement.call.function in halting - pausing:
                return statement, core.If(registers.halted, (leave,))
            return (statement,)

        function = functions[name]
        return (
            attrs.evolve(function, body=replace_statements(function.body, change))
            if name in halting
            else function
        )

    done = {name: with_halts(name) for name in functions}
    cutter = _Cutter(registers, pausing)
    spans = {name: cutter.function(done[name]) for name in functions if name in pausing}
    slots: dict[str, dict[str, int]] = {}
    for name, span in spans.items():
        parameters = done.pop(name).parameters
        uses = Counter(local for block in span for local in sorted(_names(cutter.blocks[block])))
        lasting = (
            local
            for local, count in uses.items()
            if count > 1 and local not in (_BLOCK.name, _FRAME.name)
        )
        slots[name] = {
            local: index
            for index, local in enumerate(dict.fromkeys((*parameters, *lasting)), _HEADER)
        }

    def enter(name: str, arguments: tuple[core.Expr, ...], back: core.Expr) -> core.Body:
        return _push(registers, arguments, _HEADER + len(slots[name]), back)

    def placed(node: Any, owner: str) -> Any:
        """The node with lasting locals in the frame, and calls written out."""
        own = slots[owner]
        match node:
            case core.Local(name):
                return load(_FRAME, own[name]) if name in own else node
            case core.Set(name, value) if name in own:
                return store(load(_FRAME, own[name]), placed(value, owner))
            case core.Halt():
                return core.Return()
            case _Go(block):
                return core.Block("jump", _jump_to(block))
            case _Enter(function, arguments, back):
                steps = enter(function, placed(arguments, owner), core.Const(back))
                return core.Block("call", (*steps, *_jump_to(spans[function].start)))
            case tuple() | list():
                return tuple(placed(part, owner) for part in node)
            case int() | str() | float() | core.Const() | None:
                return node
        return type(node)(*placed(attrs.astuple(node, recurse=False), owner))

    cases = [(store(registers.frame, _FRAME), core.Return())]
    for name, span in spans.items():
        cases.extend(placed(cutter.blocks[block], name) for block in span)
    start = core.Set(_FRAME.name, registers.frame)
    switch = core.Loop(_LOOP, (core.Switch(_BLOCK, tuple(cases)),))
    done["resume"] = core.Function(
        "resume", (), (start, core.Set(_BLOCK.name, registers.block), switch)
    )
    for root in roots:
        parameters = functions[root].parameters
        steps = enter(root, tuple(map(core.Local, parameters)), core.Const(_STOP))
        body = (start, *steps, *_leave(registers, core.Const(spans[root].start)))
        done[f"enter {root}"] = core.Function(f"enter {root}", parameters, body)
    return done
