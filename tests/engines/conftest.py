"""Fixtures for the tests of the engines."""

import os
import pickle
import subprocess
import sys

import pytest


@pytest.fixture(params=["interpreter", "native"])
def engine(request):
    return request.param


@pytest.fixture
def in_new_process():
    """Runs a script that finds the program in `program`, and gives what it prints."""

    def run(script, program, **environment):
        opening = "import pickle, sys; program = pickle.load(sys.stdin.buffer)\n"
        return subprocess.check_output(
            [sys.executable, "-c", opening + script],
            input=pickle.dumps(program),
            env=os.environ | environment,
        ).decode()

    return run
