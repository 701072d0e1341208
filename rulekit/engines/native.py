"""The fast engine: the emitted WebAssembly, compiled and run by wasmtime."""

from __future__ import annotations

import atexit
import ctypes
import os
import sys
from array import array
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any
from weakref import WeakKeyDictionary

import wasmtime
from wasmtime import _ffi, _managed

from rulekit.core.nodes import Program, Trap
from rulekit.engines.emitter import emit, pages
from rulekit.engines.machine import MemoryLimit, StackOverflow, as_floats, as_words, check_range
from rulekit.source.limits import MAX_WORDS

# wasmtime's own Func takes twenty microseconds to check types that never change, so calls go
# straight to its C interface. That is why pyproject.toml holds wasmtime to one major version.
_call_unchecked = _ffi.dll["wasmtime_func_call_unchecked"]
_call_unchecked.restype = ctypes.POINTER(_ffi.wasmtime_error_t)
_SLOT = ctypes.sizeof(_ffi.wasmtime_val_raw_t) // 8  # the words that it takes for each argument
_STACK_BYTES = 2**20  # for the deepest rules; half of what Python itself has on Windows
_FIRST_PROCESS = os.getpid()
# A module runs only on the engine that compiled it, which may be that of a parent process.
_ENGINES: WeakKeyDictionary[wasmtime.Module, wasmtime.Engine] = WeakKeyDictionary()

# A game that outlives wasmtime's own modules would print a traceback as Python shuts down.
atexit.register(setattr, _managed.Managed, "__del__", lambda _: None)


def compile_program(program: Program, exports: tuple[str, ...], watched: bool) -> wasmtime.Module:
    if program.size > MAX_WORDS:
        raise MemoryLimit(program.size)
    engine = _engine(is_forked=os.getpid() != _FIRST_PROCESS)
    module = wasmtime.Module(engine, emit(program, exports, watched))
    _ENGINES[module] = engine
    return module


@cache
def _engine(*, is_forked: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    # The compiler's threads do not survive a fork, and a child would wait for them for ever.
    config.parallel_compilation = not is_forked
    _ffi.wasmtime_config_max_wasm_stack_set(config.ptr(), _STACK_BYTES)
    if _address_space_is_limited():
        # Bounds checks cost nothing only when each memory reserves 4 GiB of addresses. Each
        # compiler thread would also reserve a heap of its own.
        config.memory_reservation = 0
        config.memory_guard_size = 2**16
        config.memory_reservation_for_growth = 2**20
        config.parallel_compilation = False
    return wasmtime.Engine(config)


def _address_space_is_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


class Native:
    """Has a Store of its own, as two threads on one Store would crash the process."""

    def __init__(self, program: Program, exports: tuple[str, ...], module: wasmtime.Module) -> None:
        self._program = program
        self._exports = exports
        self._module = module
        self._size = max(program.size, len(program.data))
        self._store = wasmtime.Store(_ENGINES[module])
        try:
            instance = wasmtime.Instance(self._store, module, [])
        except wasmtime.WasmtimeError as error:  # with no imports, only memory can be lacking
            raise MemoryLimit(self._size) from error
        self._items: Any = instance.exports(self._store)
        self._trap = ctypes.POINTER(_ffi.wasm_trap_t)()
        self._entries = {name: self._entry(number) for number, name in enumerate(exports)}
        self._view_memory()
        self.write(0, program.data)

    def call(self, name: str, *arguments: int) -> int:
        run, slots, count, has_result = self._entries[name]
        if len(arguments) != count:
            raise TypeError(f"{name} takes {count} arguments")
        index = 0
        for argument in arguments:
            slots[index] = argument
            index += _SLOT
        if error := run():
            raise wasmtime.WasmtimeError._from_ptr(error)
        if self._trap:
            raise self._failure()
        return slots[0] if has_result else 0

    def read(self, address: int, count: int) -> array[int]:
        check_range(address, count, self._size)
        words = array("q")
        words.frombytes(self._bytes[address * 8 : (address + count) * 8])
        return words

    def write(self, address: int, words: Sequence[int]) -> None:
        check_range(address, len(words), self._size)
        self._words[address : address + len(words)] = as_words(words)

    def write_floats(self, address: int, numbers: Sequence[float]) -> None:
        check_range(address, len(numbers), self._size)
        self._bytes.cast("d")[address : address + len(numbers)] = as_floats(numbers)

    def reserve(self, size: int) -> None:
        if size <= self._size:
            return
        if size > MAX_WORDS:
            raise MemoryLimit(size)
        try:
            self._items["memory"].grow(self._store, pages(size) - pages(self._size))
        except wasmtime.WasmtimeError as error:
            raise MemoryLimit(size) from error
        self._size = size
        self._view_memory()

    def fork(self) -> Native:
        return Native(self._program, self._exports, self._module)

    def _view_memory(self) -> None:
        """Takes a new view of memory, which may move when `reserve` makes it grow."""
        self._bytes = memoryview(self._items["memory"].get_buffer_ptr(self._store)).cast("B")
        self._words = self._bytes.cast("q")

    def _entry(self, number: int) -> tuple[Callable[[], Any], array[int], int, bool]:
        function = self._program.functions[self._exports[number]]
        count = len(function.parameters)
        slots = array("q", [0] * _SLOT * max(count, 1))
        run = partial(
            _call_unchecked,
            self._store._context(),
            ctypes.byref(self._items[str(number)]._func),
            ctypes.c_void_p(slots.buffer_info()[0]),
            ctypes.c_size_t(max(count, 1)),
            ctypes.byref(self._trap),
        )
        return run, slots, count, function.result is not None

    def _failure(self) -> Exception:
        pointer = ctypes.pointer(self._trap.contents)
        ctypes.memset(ctypes.byref(self._trap), 0, ctypes.sizeof(self._trap))
        with wasmtime.Trap._from_ptr(pointer) as trap:
            code = trap.trap_code
        if code == wasmtime.TrapCode.UNREACHABLE:
            return Trap(*(self._items[name].value(self._store) for name in ("site", "detail")))
        if code == wasmtime.TrapCode.STACK_OVERFLOW:
            return StackOverflow()
        # The emitted code has no other way to trap.
        return IndexError(f"an address lies outside a memory of {self._size} words")
