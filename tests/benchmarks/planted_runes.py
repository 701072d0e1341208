"""Faults planted in Runebags, which take too long for every run of the tests.

pytest tests/benchmarks/planted_runes.py
"""

from tests.lab import test_planted_faults as faults


def test_a_rune_that_scores_whenever_it_is_played_is_dominant(monkeypatch):
    monkeypatch.setattr("rulekit.lab.playing.panel._EFFORT", 2e9)
    planted = {"runes.mannaz.when played": "award(me, 1)"}
    report = faults.balance("runebags", 300, planted, "trained")
    assert "mannaz" in faults.subjects(report, "dominant")
    assert [row["level"] for row in report["entries"] if row["name"] == "mannaz"] == [1, 2]


def test_a_small_supply_of_points_misses_the_target_for_rounds():
    faults.test_a_bad_edit_misses_a_target("runebags", {"point_supply": 4}, "rounds")
