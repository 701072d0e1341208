import pytest

import rulekit
from rulekit.lab.measuring.targets import check_targets
from rulekit.source import Report


def check(game):
    report = Report()
    return check_targets(game.rules, report), report.diagnostics


@pytest.mark.parametrize(
    ("target", "kind"),
    [
        ("first seat wins: 45%..55%", "seat"),
        ("Second  Seat wins: 0.4..0.6", "seat"),
        ("Bob wins: 30%..", "wins"),
        ("draws: ..10%", "draws"),
        ("unfinished: ..1%", "unfinished"),
        ("decisions: 2..4", "decisions"),
        ("real_choices: 1..", "real choices"),
        ("lead changes: 1..", "lead changes"),
        ("comebacks: 10%..", "comebacks"),
        ("ended by Higher total: 90%..", "ending"),
        ("total: 5..9", "measure"),
        ("tied: ..20%", "measure"),
        ("take: 2..", "move"),
        ("take ace: ..1", "move"),
        ("losses: ..5%", "losses"),
        ("worth of take ace: -5%..20%", "worth"),
        ("worth of ace: ..20%", "worth"),
        ("worth of cards: 5%..", "worth"),
    ],
)
def test_a_target_names_what_the_lab_measures(dice, target, kind):
    ((_, quantity),), problems = check(dice(f"targets:\n  {target}\n"))
    assert (quantity.kind, problems) == (kind, ())


@pytest.mark.parametrize(
    ("target", "code", "words"),
    [
        ("frist seat wins: 45%..55%", "unknown-target", "Did you mean `first seat wins`?"),
        ("take aec: 1..", "unknown-target", "Did you mean `take ace`?"),
        ("worth of aec: 1%..", "unknown-target", "Did you mean `worth of ace`?"),
        ("worth of ace: 5..20", "bad-target", "5%..20%"),
        ("fun: 1..", "unknown-target", "`measures`"),
        ("first seat wins: 45..55", "bad-target", "45%..55%"),
        ("decisions: 10%..20%", "bad-target", "Leave out the `%`"),
    ],
)
def test_a_target_that_makes_no_sense_is_located(dice, target, code, words):
    game = dice(f"targets:\n  {target}\n")
    resolved, (problem,) = check(game)
    assert (resolved, problem.code, problem.place) == ([], code, game.rules.targets[0].title.place)
    assert words in str(problem)
    with pytest.raises(rulekit.RuleError, match=code):
        rulekit.balance(game)


def test_a_target_for_an_empty_seat_is_passed_over(tmp_path):
    path = tmp_path / "pigs.yaml"
    path.write_text("rulekit: 1\nextends: pig\ntargets:\n  third seat wins: 20%..40%\n")
    assert check(rulekit.load(path, players=2)) == ([], ())
    assert len(check(rulekit.load(path, players=3))[0]) == 1


def test_a_target_can_be_added_from_the_command_line(dice_file):
    game = rulekit.load(dice_file(), overrides=["targets.worth of take ace=..20%"])
    ((target, quantity),), _ = check(game)
    assert (quantity.verb, target.high) == ("take", 0.2)
