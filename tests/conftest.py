"""Settings shared by every test."""

import os
import shutil
import signal
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from rulekit.core.recursion import allow_deep_recursion

# rulekit raises the limit when it first compiles, and Hypothesis warns if that happens in a test.
allow_deep_recursion()

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=15,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=1000)
settings.load_profile("quick")


def pytest_configure(config):
    """Tests train bots of their own, and leave the user's alone. Workers inherit the folder."""
    if not hasattr(config, "workerinput"):
        folder = os.environ["RULEKIT_CACHE"] = tempfile.mkdtemp(prefix="rulekit-tests-")
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.fixture
def brief_practice(monkeypatch):
    """For tests of the lab that need learners, but not good ones."""
    monkeypatch.setattr("rulekit.lab.playing.panel._EFFORT", 2e7)
    monkeypatch.setattr("rulekit.lab.playing.panel._MOST_GAMES", 128)
