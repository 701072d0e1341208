"""What Runebags hides and shows, which its own tests cannot say."""

import pytest

import rulekit
from tests.games.shipped import FILES, seen, shipped


def selling(rune, **params):
    """A game whose shops hold one kind of rune, twice."""
    runes = [entry.name for entry in shipped("runebags").rules.entries]
    stocks = {f"runes.{name}.in_shop": 2 * (name == rune) for name in runes}
    return rulekit.load(FILES["runebags"], stocks | params).new_state(0)


def test_both_offers_are_open():
    state = shipped("runebags").new_state(0)
    assert len(seen(state, 1, "offer", 0)) == 5
    assert len(seen(state, 1, "stock", 0)) == 31
    assert None not in seen(state, 1, "offer", 0) + seen(state, 0, "offer", 1)


def test_shopping_shows_only_when_both_are_done():
    state = selling("gebo")
    shopping = ["add gebo", "add gebo", "combine gebo", "remove basic", "done"]
    for move in shopping:
        state.apply(move)

    def told():
        return [one["move"] for one in state.log(1) if one["kind"] == "move" and one["seat"] == 0]

    assert (told(), len(seen(state, 1, "neutrals"))) == ([], 20)
    state.apply("done")
    assert (told(), len(seen(state, 1, "neutrals"))) == (shopping, 18)


@pytest.mark.parametrize(("rune", "is_open"), [("uruz", True), ("isa", False)])
def test_only_uruz_opens_a_hand(rune, is_open):
    no_others = {f"runes.{name}.in_bag": 0 for name in ("inguz", "jera")}
    state = selling(rune, **no_others, **{"runes.basic.in_bag": 1})
    for move in [f"add {rune}", "done", "done"]:
        state.apply(move)
    assert seen(state, 0, "hand", 1) == [None]
    state.apply(f"play {rune} a")
    assert seen(state, 0, "hand", 1) == ["basic" if is_open else None]
    assert seen(state, 1, "hand", 0) == [None]
