"""Makes room on Python's stack for deeply nested rules."""

from __future__ import annotations

import sys

# Lowering and both engines take several frames for each level of nesting, and the interpreter for
# each call of the core, so Python's usual 1,000 are too few.
_PYTHON_FRAMES = 10_000


def allow_deep_recursion() -> None:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_FRAMES))
