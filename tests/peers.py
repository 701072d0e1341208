"""Other programs and libraries that some tests need, and that not every computer has."""

import os
from importlib import import_module

import pytest


def missing(reason):
    """Skips the test; but CI installs everything, so there it fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def peer(name):
    try:
        return import_module(name)
    except ImportError:
        missing(f'`{name}` is not installed. Where it has a wheel: pip install ".[peers]"')


def needs_a_terminal():
    if os.name == "nt":
        pytest.skip("needs a pseudo-terminal, which Windows does not have")
