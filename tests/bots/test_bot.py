import pytest

from rulekit.bots import Bot, parse_bot, seat_bots
from rulekit.source import InputError


@pytest.mark.parametrize("spec", ["random", "greedy", "mcts", "mcts:200", "trained", "trained:9"])
def test_a_bot_is_written_as_it_is_read(spec):
    assert str(parse_bot(spec)) == spec


def test_case_and_spaces_do_not_matter():
    assert parse_bot(" MCTS : 50 ") == Bot("mcts", 50)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("mtcs", "Did you mean `mcts`?"),
        ("", "There is no bot"),
        ("greedy:3", "takes no number"),
        ("mcts:", "not a number of simulations"),
        ("mcts:0", "from 1 to"),
        ("mcts:-4", "from 1 to"),
        ("mcts:1.5", "from 1 to"),
        ("mcts:" + "9" * 5000, "from 1 to"),
    ],
    ids=lambda value: value[:12],
)
def test_a_wrong_bot_is_refused_with_the_allowed_forms(spec, words):
    with pytest.raises(InputError) as caught:
        parse_bot(spec)
    assert words in str(caught.value)
    assert "`random`, `greedy`, `mcts`, or `mcts:200`" in str(caught.value)


def test_every_seat_gets_a_bot():
    assert seat_bots(None, 3) == (Bot("random"),) * 3
    assert seat_bots("greedy", 2) == (Bot("greedy"),) * 2
    assert seat_bots("mcts:5, random", 2) == seat_bots([Bot("mcts", 5), "random"], 2)
    with pytest.raises(InputError, match="3 seats, but 2 players"):
        seat_bots("random,random", 3)
