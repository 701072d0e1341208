"""The rule file on the disk: loads it, and notices when it or a file that it names changes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from attrs import Factory, define

from rulekit.engines import Engine
from rulekit.game import Game
from rulekit.present.pictures.loading import load_with_art
from rulekit.source import InputError, write_parameters
from rulekit.source.folders import read_file
from rulekit.source.watching import stamp


@define
class RuleFile:
    name: str
    overrides: tuple[str, ...] = ()
    engine: Engine = "native"
    _stamps: dict[Path, object] = Factory(dict)

    def load(self, seats: int | None) -> Game:
        """Raises RuleError."""
        # Files of the last load stay watched: a mistake may stop this one before it reaches them.
        self._stamps = {path: stamp(path) for path in self._stamps}
        game = load_with_art(self.name, self.overrides, seats, self.engine, self._read)
        game.sessions.current()  # compiles it, on the caller's thread
        return game

    def reload(self, seats: int) -> Game:
        """For as many seats as before, if the file still allows that."""
        try:
            return self.load(seats)
        except InputError as error:
            if error.diagnostics[0].code != "player-count":
                raise
            return self.load(None)

    def has_changed(self) -> bool:
        return any(stamp(path) != was for path, was in list(self._stamps.items()))

    def write(self, values: Mapping[str, str]) -> None:
        """A `--set` of a parameter that is written would hide the new value, so it is dropped."""
        write_parameters(self.name, dict(values))
        self.overrides = _after_writing(self.overrides, values)

    def _read(self, path: Path) -> bytes:
        self._stamps[path] = stamp(path)
        return read_file(path)


def _after_writing(overrides: Iterable[str], values: Mapping[str, str]) -> tuple[str, ...]:
    """Without those that set a written value. One that sets several values stays, overruled."""
    kept = []
    overruled: dict[str, str] = {}
    for override in overrides:
        name, _, value = override.partition("=")
        path = name.strip().replace(" ", "_").removeprefix("params.")
        name = re.sub(r"\.value\b", "", path)
        is_mapping = value.lstrip().startswith("{")
        if is_mapping:
            overruled |= {one: new for one, new in values.items() if one.split(".")[0] == name}
        if is_mapping or name not in values:
            kept.append(override)
    return (*kept, *(f"{name}={value}" for name, value in overruled.items()))
