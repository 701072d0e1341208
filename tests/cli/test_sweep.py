"""`rulekit sweep`."""

import csv

from tests.terminal.driving import (
    in_empty_folder,  # noqa: F401
    run,
)

SWEEP = "sweep", "elements", "--vary", "top_rank=4..10", "--games", 300, "--seed", 1


def test_a_table_and_a_chart():
    text = run(*SWEEP).stdout
    rows = [line.split() for line in text.splitlines() if " to " in line and "(" in line]
    assert [row[0] for row in rows] == ["4", "6", "8", "10"]
    assert rows[0][-1] == "missed"
    assert "█" in text


def test_csv_is_printed_when_it_names_no_file():
    rows = list(csv.DictReader(run(*SWEEP, "--csv").stdout.splitlines()))
    lengths = [float(row["turns of the cards"]) for row in rows]
    assert len(lengths) == 4 and lengths == sorted(lengths)


def test_an_unknown_parameter_gets_the_nearest_name():
    assert "`top_rank`" in run("sweep", "elements", "--vary", "top_rnak=4..8", status=2).stderr
