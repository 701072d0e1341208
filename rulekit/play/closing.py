"""Hears that the window is closing, in time for the game to be saved."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

_CTRL_C = 0  # of Windows' console events


@contextmanager
def on_closing(
    stop: Callable[[int, FrameType | None], object], save: Callable[[], object]
) -> Iterator[None]:
    """Calls `stop` at Ctrl-C, and at any other request to end.

    Windows ends a process as soon as it has been told that its window is closing, before Python
    would run `stop`. So there, `save` is called first, from another thread.
    """
    with ExitStack() as restoring:
        is_main = threading.current_thread() is threading.main_thread()
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if is_main else ():
            number = getattr(signal, name, None)
            # `nohup` asks for a hang-up to be ignored.
            if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
                restoring.callback(signal.signal, number, signal.signal(number, stop))
        if sys.platform == "win32":
            import ctypes

            def hear(event: int) -> bool:
                if event != _CTRL_C:
                    save()
                return False  # Python's own handler comes next

            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(hear)
            register = ctypes.windll.kernel32.SetConsoleCtrlHandler
            register(handler, True)
            restoring.callback(register, handler, False)
        yield
