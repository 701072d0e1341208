"""Notices when files are saved."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from pathlib import Path

_PAUSE = 0.2  # seconds


def stamp(path: Path) -> object:
    """Differs after a save. On Windows ctime does not, and a copy may keep the old mtime."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino


class Watcher:
    """Polls, which also works on shared drives, and with editors that save by renaming."""

    def __init__(self) -> None:
        self._stamps: dict[Path, object] = {}

    def note(self, path: Path) -> None:
        """Call it before reading the file, so that a save during a check is not missed."""
        self._stamps.setdefault(path, stamp(path))

    def wait(self, find: Callable[[], Iterable[Path]]) -> None:
        """Returns once a noted file has changed or `find` gives another, and all are at rest."""

        def stamps() -> dict[Path, object]:
            return {path: stamp(path) for path in (*self._stamps, *find())}

        last = self._stamps
        while (now := stamps()) == self._stamps or now != last:
            last = now
            time.sleep(_PAUSE)
