"""A game lowered to the core, with the tables that give its numbers their meaning."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from attrs import frozen

from rulekit.check.model import Rules
from rulekit.core.nodes import Function, Program
from rulekit.core.subset import KERNELS_FILE, Library
from rulekit.lower.layout import RUNTIME, Layout
from rulekit.lower.sites import Choice, Decision, Note, Site


@frozen
class _Linked(Mapping[str, Function]):
    """Generated functions, and library ones that are lowered only if they are reached."""

    generated: Mapping[str, Function]
    library: Library

    def __getitem__(self, name: str) -> Function:
        return self.generated[name] if name in self.generated else self.library.function(name)

    def __iter__(self) -> Iterator[str]:
        return iter((*self.generated, *self.library.names))

    def __len__(self) -> int:
        return len(self.generated) + len(self.library.names)


@frozen(eq=False)
class Compiled:
    rules: Rules
    layout: Layout
    functions: Mapping[str, Function]
    constants: tuple[int, ...]
    links: Mapping[str, int]  # the values of the names in `runtime/links.py`
    sites: tuple[Site, ...]
    notes: tuple[Note, ...]
    choices: tuple[Choice, ...]  # each move's is at the move's own index
    decisions: tuple[Decision, ...]  # decision N is at N - 1

    def program(
        self, files: Iterable[Path] = (), links: Mapping[str, int] | None = None
    ) -> Program:
        """Links the game with the run-time library, more `files` in the subset, and their `links`.

        Memory from `layout.size` on is theirs to reserve and use.
        """
        paths = [KERNELS_FILE, *sorted(RUNTIME.rglob("[a-z]*.py")), *files]
        library = Library(paths, {**self.links, **(links or {})})
        return Program(_Linked(self.functions, library), self.constants, self.layout.size)
