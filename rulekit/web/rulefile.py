"""The rule file on the disk: loads it, and notices when it or a file that it names changes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from attrs import Factory, define

from rulekit.checkup.watching import stamp
from rulekit.engines import Engine
from rulekit.game import Game
from rulekit.pictures.loading import load_with_art
from rulekit.source import InputError, write_parameters
from rulekit.source.folders import read_file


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
        self.overrides = without(self.overrides, values)

    def _read(self, path: Path) -> bytes:
        self._stamps[path] = stamp(path)
        return read_file(path)


def without(overrides: Iterable[str], parameters: Iterable[str]) -> tuple[str, ...]:
    """The overrides that set none of these parameters."""
    paths = {path for name in parameters for path in (name, f"params.{name}")}
    paths |= {f"{path}.value" for path in paths}
    return tuple(
        one for one in overrides if one.partition("=")[0].strip().replace(" ", "_") not in paths
    )
