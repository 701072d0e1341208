"""Finds the functions that exports can reach, and decides which calls are pasted in place."""

from __future__ import annotations

from collections import Counter
from typing import Any

from attrs import frozen

from rulekit.core import nodes as core
from rulekit.core.walking import PARTS
from rulekit.engines.kernels import KERNELS

# Sizes count nodes. Compiling takes more than twice as long for a function twice the size, and
# uses one core, so pasting stops when the caller is large.
_TINY = 16  # hardly more than the call: pasted everywhere
_SMALL = 120  # pasted into loops
_COPIES = 300  # what pasting one function at all of its other calls may add to the program
_LARGE = 2500


@frozen
class Plan:
    pasted: frozenset[str]  # the callees whose code goes in place of their calls
    size: int  # with that code


@frozen
class _Survey:
    size: int
    calls: Counter[str]
    repeated: frozenset[str]  # the callees that are called in a loop


def plan(program: core.Program, exports: tuple[str, ...], watched: bool) -> dict[str, Plan]:
    """A plan for each reachable function. Pasting never goes round a cycle of calls."""
    surveys: dict[str, _Survey] = {}
    callees_first: list[str] = []

    def visit(name: str) -> None:
        if name not in surveys:
            surveys[name] = _survey(program.functions[name], watched)
            for callee in surveys[name].calls:
                visit(callee)
            callees_first.append(name)

    uses = Counter(exports)
    for name in exports:
        visit(name)
    for survey in surveys.values():
        uses.update(survey.calls)
    plans: dict[str, Plan] = {}
    for name in callees_first:
        survey = surveys[name]
        size, pasted = survey.size, set()
        planned = (callee for callee in survey.calls if callee in plans and callee not in KERNELS)
        for callee in sorted(planned, key=lambda callee: plans[callee].size):
            one = plans[callee].size
            added = one * survey.calls[callee]
            pays = one * (uses[callee] - 1) <= _COPIES or (
                callee in survey.repeated and one <= _SMALL and added <= _COPIES
            )
            if one <= _TINY or (pays and size + added <= _LARGE):
                size += added
                pasted.add(callee)
        plans[name] = Plan(frozenset(pasted), size)
    return plans


def _survey(function: core.Function, watched: bool) -> _Survey:
    once: list[Any] = list(function.body)
    looped: list[Any] = []
    calls: tuple[list[str], list[str]] = [], []
    for nodes, callees in zip((once, looped), calls, strict=True):
        for node in nodes:  # which grows as it is read
            kind = type(node)
            if kind in PARTS and (watched or kind is not core.Watch):
                (looped if kind is core.Loop else nodes).extend(PARTS[kind](node))
            if kind is core.Call:
                callees.append(node.function)
    return _Survey(len(once) + len(looped), Counter(calls[0] + calls[1]), frozenset(calls[1]))
