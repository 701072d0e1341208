"""A save is noticed, however the system keeps its times."""

from types import SimpleNamespace

import pytest

from rulekit.source.watching import stamp


def file_with(**changes):
    status = {"st_mtime_ns": 1, "st_ctime_ns": 1, "st_size": 1, "st_ino": 1} | changes
    return SimpleNamespace(stat=lambda: SimpleNamespace(**status))


@pytest.mark.parametrize("changed", ["st_mtime_ns", "st_ctime_ns", "st_size", "st_ino"])
def test_any_one_sign_of_a_save_is_enough(changed):
    assert stamp(file_with()) == stamp(file_with())
    assert stamp(file_with()) != stamp(file_with(**{changed: 2}))
