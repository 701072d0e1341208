"""Random play gives the reference figures. tests/benchmarks/figures.py plays many more games."""

import pytest

from tests.games.reference import REFERENCE, compare


@pytest.mark.parametrize("name", REFERENCE)
def test_each_figure_is_within_four_standard_errors(name):
    assert [figure for figure in compare(name, 10_000) if abs(figure.z) > 4] == []
