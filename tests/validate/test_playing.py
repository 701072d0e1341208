import pytest

from rulekit import RuleError
from rulekit.game import read_save

LOOP = """
events:
  ping:
rules:
  Echo:
    when ping: if sticks == 5 then announce ping
"""
FAULTS = {
    "broken-invariant": ("invariants:\n  Never five: sticks != 5", (), "Never five"),
    "run-time": (
        "",
        [("sticks -= n", "|\n      sticks -= n\n      me.hp = 6 / (sticks - 5)")],
        "/",
    ),
    "no-move": ("", [("n <= sticks", "n <= sticks and sticks != 5")], "take"),
    "endless-rules": (
        LOOP,
        [("sticks -= n", "|\n      sticks -= n\n      announce ping")],
        "when ping",
    ),
}


@pytest.mark.parametrize("code", FAULTS)
def test_a_failure_is_shrunk_saved_and_written_as_a_test(check, told, code):
    more, changes, marked = FAULTS[code]
    validation = check(more, *changes, quick=False)
    [(found, text, message)], [finding] = told(validation), validation.findings
    assert found == code
    assert marked in finding.diagnostic.source_line and text
    assert "in a random game, after 2 moves" in message
    assert finding.moves == ("take 3", "take 3")
    with pytest.raises(RuleError) as replayed:
        list(read_save(finding.save).states(check=True))
    assert replayed.value.diagnostics[0].place == finding.diagnostic.place
    pasted = check(f"{more}\ntests:\n{finding.test}", *changes)
    assert [one[0] for one in told(pasted)] == [code]
    assert told(check(f"tests:\n{finding.test}")) == []


def test_moves_that_do_not_matter_are_left_out(check):
    more = """
        invariants:
          Two burns never meet: count(c in earned where c is burn) < 2
    """
    [finding] = check(more, base="rulekit: 1\nextends: duel\n", quick=False).findings
    assert len(finding.moves) <= 6
    assert all(move.startswith("write fire") for move in finding.moves[-1:])


@pytest.mark.parametrize("more", ["standing: 1 / (sticks - 5)", "measures: {odd: 1 / sticks}"])
def test_what_only_bots_and_reports_read_is_tried_too(check, told, more):
    validation = check(more, quick=False)
    assert [one[0] for one in told(validation)] == ["run-time"]
    assert [one[0] for one in told(check(f"{more}\ntests:\n{validation.findings[0].test}"))] == [
        "run-time"
    ]


def test_a_failure_before_any_move(check, told):
    [(code, _, message)] = told(check("setup: |\n  repeat: sticks = 3", quick=False))
    assert (code, "before any move" in message) == ("endless-rules", True)


def test_different_failures_are_told_in_one_run(check, told):
    more = "invariants:\n  Never five: sticks != 5\n  Never nine: sticks != 9"
    assert [text for _, text, _ in told(check(more, quick=False))] == ["Never nine", "Never five"]


def test_each_count_of_seats_is_played(check, told):
    more = "invariants:\n  Few: count(players) < 4"
    validation = check(more, ("[Ann, Bob]", "2..4"), quick=False)
    assert "for 4 players" in told(validation)[0][2]
    assert "players: 4" in validation.findings[0].test


def test_games_that_never_finish_are_a_warning(check, told):
    validation = check("limits: {decisions: 50}", ("sticks -= n", "me.hp = n"), quick=False)
    [(code, text, message)] = told(validation)
    assert (code, text, validation.count("error")) == ("never-finishes", "The last stick", 0)
    assert (
        f"{validation.games:,} of {validation.games:,} random games had not ended after 50"
        in message
    )


def test_rules_that_nothing_reaches(check):
    more = """
        events:
          boom:
        rules:
          Blast:
            when boom: sticks = 0
        procedures:
          tested: sticks = 0
          rare: sticks = 0
        tests:
          A long pile:
            given: sticks = 51
            moves: [take 1]
    """
    code = "|\n      sticks -= n\n      if sticks == 50: tested()\n      if sticks == 60: rare()"
    validation = check(more, ("sticks -= n", code), quick=False)
    assert [site.rule for site in validation.unreached] == ["Blast: when boom", "rare"]


def test_a_seed_fixes_what_is_found(check):
    more = "setup: sticks = 10 + roll(1000)\ninvariants:\n  Lucky: sticks != 500"
    tests = [check(more, quick=False, seed=seed).findings[0].test for seed in (1, 1, 2)]
    assert tests[0] == tests[1] != tests[2]


def test_a_save_that_cannot_be_written_loses_nothing_else(check, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    [finding] = check("invariants:\n  Never five: sticks != 5", quick=False).findings
    assert (finding.save, "take 3" in finding.test) == (None, True)


def test_one_game_that_takes_all_the_effort_is_unfinished(check, told):
    slow = ("sticks -= n", "repeat 100000 times do let same = n")
    [(code, _, message)] = told(check("", slow, quick=False))
    assert (code, "1 of 1 random games" in message) == ("never-finishes", True)


def test_options_with_the_same_text_are_shrunk_as_one(check):
    more = """
        zones: {left: {}, right: {}}
        catalogs: {cards: [ace]}
        setup: for zone in [right, left, right] do put new ace in zone
        invariants: {Never five: sticks != 5}
    """
    choice = ("n in 1..3", "card in right + left, n in [3, 3, 1]")
    [finding] = check(more, choice, quick=False).findings
    assert finding.moves == ("take ace 3", "take ace 3")
