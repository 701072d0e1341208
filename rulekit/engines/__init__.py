"""The two engines that run the core: the interpreter, which is the reference, and WebAssembly."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Literal

from rulekit.core.nodes import Program
from rulekit.engines.machine import Machine, MemoryLimit, StackOverflow
from rulekit.source.limits import MAX_WORDS

__all__ = ["MAX_WORDS", "Machine", "MemoryLimit", "StackOverflow", "start"]

# The interpreter takes several Python frames for each call of the core, and both engines for each
# level of nesting that they compile, so Python's usual 1,000 are too few.
_PYTHON_FRAMES = 10_000


def start(
    program: Program,
    exports: Iterable[str],
    *,
    engine: Literal["native", "interpreter"],
    watched: bool,
) -> Machine:
    """A machine on which `exports` can be called. Only what they can reach is compiled."""
    names = tuple(sorted(set(exports)))
    for name in names:
        function = program.functions[name]
        if function.result == "float" or function.floats.intersection(function.parameters):
            raise TypeError(f"{name} cannot be exported: it takes or gives a float")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_FRAMES))
    if engine == "interpreter":
        from rulekit.engines.interpreter import Interpreter

        return Interpreter(program, names, watched)
    from rulekit.engines.native import Native, compile_program

    return Native(program, names, compile_program(program, names, watched))
