"""Runs states on a compiled game. A state owns its words; a machine only borrows them."""

from __future__ import annotations

import threading
from array import array
from typing import TypeAlias

from rulekit.engines import Engine, Machine, start
from rulekit.lower import Compiled

Words: TypeAlias = "array[int]"

_EXPORTS = (
    "new_game", "advance", "choose", "list_options", "list_refusals", "sample", "survey",
    "hidden_position", "arrange", "expectation", "measure", "standing_of", "rewind",
    "survey_piece", "known_decisions", "ask_selection",
)  # fmt: skip


class Session:
    """One thread's machine, and the state that it holds."""

    def __init__(self, compiled: Compiled, machine: Machine) -> None:
        self.machine = machine
        self.holding: Words | None = None  # with its options listed
        self._layout = layout = compiled.layout
        self._state, self._top = layout.at["STATE"], layout.register("top")
        self._noted, self._checking = layout.register("noted"), layout.register("invariants_on")
        self._options = layout.register("options")
        self._is_checking = False

    def load(self, words: Words) -> None:
        if self.holding is not words:
            self.holding = None
            self.machine.write(self._state, words)
            self.machine.call("list_options")
            self.holding = words

    def run(self, name: str, *arguments: int, check: bool = False) -> int:
        """Calls an export that leaves the machine's state changed."""
        if check != self._is_checking:
            self.machine.write(self._checking, [int(check)])
            self._is_checking = check
        self.holding = None
        self.machine.write(self._noted, (0,))
        return self.machine.call(name, *arguments)

    def keep(self) -> Words:
        """The state that a run has left, with its options listed."""
        top = self.machine.read(self._top, 1)[0]
        self.holding = self.machine.read(self._state, top - self._state)
        return self.holding

    def events(self) -> Words:
        return self.machine.read(self._layout.at["EVENTS"], self.machine.read(self._noted, 1)[0])

    def options(self) -> Words:
        count = self.machine.read(self._options, 1)[0]
        return self.machine.read(self._layout.at["OPTIONS"], count * self._layout.option_size)


class Sessions:
    """Compiles on first use, and gives each thread a machine of its own."""

    def __init__(self, compiled: Compiled, engine: Engine) -> None:
        self._compiled, self._engine = compiled, engine
        self._first: Machine | None = None
        self._lock, self._local = threading.Lock(), threading.local()

    def current(self) -> Session:
        session: Session | None = getattr(self._local, "session", None)
        if session is None:
            with self._lock:
                if self._first is None:
                    program = self._compiled.program()
                    machine = self._first = start(
                        program, _EXPORTS, engine=self._engine, watched=True
                    )
                else:
                    machine = self._first.fork()
            session = self._local.session = Session(self._compiled, machine)
        return session
