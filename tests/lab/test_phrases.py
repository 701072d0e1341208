import pytest

from rulekit.lab.showing.phrases import doing, listed


@pytest.mark.parametrize(
    ("verb", "words"),
    [
        ("cast", "casting X"),
        ("write", "writing X"),
        ("drop", "dropping X"),
        ("add", "adding X"),
        ("buy", "buying X"),
        ("equip", "equipping X"),
        ("summon", "summoning X"),
        ("free", "freeing X"),
        ("tie", "tying X"),
        ("lay_down", "`lay_down` with X"),
    ],
)
def test_a_use_is_named_as_a_sentence_would(verb, words):
    assert doing(verb, "X") == words


def test_a_long_list_is_cut_short():
    assert [listed("abcd"[:n], 3) for n in (1, 2, 4)] == ["a", "a and b", "a, b and 2 more"]
