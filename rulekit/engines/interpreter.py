"""The reference engine: closures over a memory that is a Python list."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Sequence
from itertools import repeat
from typing import Any

from rulekit.core.nodes import Program
from rulekit.engines.closures import Closures, LazyFunction
from rulekit.engines.machine import MemoryLimit, StackOverflow, as_floats, as_words, check_range
from rulekit.source.limits import MAX_WORDS
from rulekit.source.stack import deep_stack


class Interpreter:
    def __init__(self, program: Program, exports: tuple[str, ...], watched: bool) -> None:
        self._program = program
        self._exports = exports
        self._watched = watched
        self._callees: dict[str, LazyFunction] = {}
        self._counts = {name: len(program.functions[name].parameters) for name in exports}
        self._memory: list[Any] = list(program.data)
        self.reserve(program.size)

    def call(self, name: str, *arguments: int) -> int:
        if len(arguments) != self._counts[name]:
            raise TypeError(f"{name} takes {self._counts[name]} arguments")
        try:
            with deep_stack:
                return int(self._callee(name).run(array("q", arguments).tolist()))
        except RecursionError:
            raise StackOverflow from None

    def read(self, address: int, count: int) -> array[int]:
        check_range(address, count, len(self._memory))
        words = self._memory[address : address + count]
        try:
            return array("q", words)
        except TypeError:
            packed = (struct.pack("d" if isinstance(each, float) else "q", each) for each in words)
            return array("q", b"".join(packed))

    def write(self, address: int, words: Sequence[int]) -> None:
        check_range(address, len(words), len(self._memory))
        self._memory[address : address + len(words)] = as_words(words)

    def write_floats(self, address: int, numbers: Sequence[float]) -> None:
        check_range(address, len(numbers), len(self._memory))
        self._memory[address : address + len(numbers)] = as_floats(numbers)

    def reserve(self, size: int) -> None:
        if size > MAX_WORDS:
            raise MemoryLimit(size)
        try:
            self._memory.extend(repeat(0, size - len(self._memory)))
        except MemoryError:
            raise MemoryLimit(size) from None

    def fork(self) -> Interpreter:
        # Closures are quicker for holding their memory, so each machine makes its own as it goes.
        return Interpreter(self._program, self._exports, self._watched)

    def _callee(self, name: str) -> LazyFunction:
        if name not in self._callees:
            closures = Closures(self._memory, self._callee, self._watched)
            self._callees[name] = LazyFunction(
                lambda: closures.function(self._program.functions[name])
            )
        return self._callees[name]
