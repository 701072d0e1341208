"""The two engines that run the core: the interpreter, which is the reference, and WebAssembly."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias

from rulekit.core.nodes import Program
from rulekit.core.recursion import allow_deep_recursion
from rulekit.engines.machine import Machine, MemoryLimit, StackOverflow
from rulekit.source.limits import MAX_WORDS

__all__ = ["MAX_WORDS", "Engine", "Machine", "MemoryLimit", "StackOverflow", "start"]

Engine: TypeAlias = Literal["native", "interpreter"]


def start(
    program: Program,
    exports: Iterable[str],
    *,
    engine: Engine,
    watched: bool,
) -> Machine:
    """A machine on which `exports` can be called. Only what they can reach is compiled."""
    names = tuple(sorted(set(exports)))
    for name in names:
        function = program.functions[name]
        if function.result == "float" or function.floats.intersection(function.parameters):
            raise TypeError(f"{name} cannot be exported: it takes or gives a float")
    allow_deep_recursion()
    if engine == "interpreter":
        from rulekit.engines.interpreter import Interpreter

        return Interpreter(program, names, watched)
    from rulekit.engines.native import Native, compile_program

    return Native(program, names, compile_program(program, names, watched))
