"""A seat is sent its view and nothing more."""

import json

from rulekit.source import shipped_games
from tests.web.sitting import copy_of, edit, seeds_dealing_the_same_first_card


def everything_sent(server, seat):
    """The page, each frame of its slider, and the answer to each question that it may ask."""
    frames = range(server.look(seat=seat)["last_frame"] + 1)
    return [
        server.raw(seat=seat),
        *(server.raw(seat=seat, frame=frame) for frame in frames),
        server.request(f"/api/download?seat={seat}")[1],
    ]


def test_games_that_differ_in_the_deal_send_a_seat_the_same_bytes(serve):
    one, other = (serve("kuhn-poker", seed=seed) for seed in seeds_dealing_the_same_first_card())
    for moves in ([], ["pass", "bet"]):
        one.play(*moves)
        other.play(*moves)
        assert everything_sent(one, 0) == everything_sent(other, 0)
        assert everything_sent(one, 1) != everything_sent(other, 1)
    assert one.send("hint", seat=0)["text"] == other.send("hint", seat=0)["text"]
    assert b"9876543" not in b"".join(everything_sent(one, 0))
    assert one.request("/api/download")[0] == 409

    one.play("bet")
    assert json.loads(one.request("/api/download")[1])["seed"] == one.table.match.seed


def test_choices_in_a_secret_shop_change_nothing_that_the_other_seat_is_sent(serve):
    server = serve("runebags")
    for seat in (0, 1):
        other = 1 - seat
        before = everything_sent(server, other)
        offer = server.look(seat=seat)["options"]["legal"][0]["text"]
        server.play(offer, "remove basic")
        assert everything_sent(server, other) == before
        assert server.send("undo", seat=seat) == {}
        assert everything_sent(server, other) == before
        server.play("done")
    page = server.look(seat=0)
    assert page["last_frame"] == 3  # its own two choices, and the end of the shop
    hands = [zone["pieces"] for zone in page["scene"]["view"]["zones"] if zone["name"] == "hand"]
    assert [["kind" in piece for piece in hand] for hand in hands] == [[True] * 2, [False] * 2]


def test_a_bots_seat_cannot_be_taken_and_options_go_to_the_decider_alone(serve):
    server = serve("kuhn-poker", "human,random")
    page = server.look(seat=1)
    assert page["seat"] is None and page["options"] is None
    assert not any(
        "kind" in one for zone in page["scene"]["view"]["zones"] for one in zone["pieces"]
    )
    assert server.look(holder=1)["seat"] == 0
    for action in ("move", "hint"):
        assert server.send(action, {"move": "bet"}, seat=1) == {"refused": "It is not your move."}


def test_nothing_past_a_pause_is_sent(serve):
    one, other = serve("elements", seed=1), serve("elements", seed=2)
    assert everything_sent(one, 0) == everything_sent(other, 0)
    assert one.raw(frame=30) == one.raw()
    one.send("go-on")
    page = one.look()
    assert [len(zone["pieces"]) for zone in page["scene"]["view"]["zones"][1:3]] == [34, 34]
    assert (page["last_frame"], page["seed"], page["scene"]["view"]["result"]) == (1, None, None)


def test_dice_keep_a_game_from_being_downloaded(serve):
    assert not serve("pig").look()["may_download"]
    assert serve("duel").look()["may_download"]


def test_a_secret_move_that_new_rules_refuse_is_not_named_or_counted(serve, tmp_path):
    (tmp_path / "runebags.tests.yaml").write_bytes(
        shipped_games()["runebags"].with_suffix(".tests.yaml").read_bytes()
    )
    file = copy_of("runebags", tmp_path)
    server = serve(file)
    server.play("done")
    server.play(server.look(seat=1)["options"]["legal"][0]["text"], "remove jera")
    edit(file, "shop_removes: {value: 1", "shop_removes: {value: 0")
    snag = server.look_until(lambda page: page["snag"], seat=0)["snag"]
    assert snag.endswith("move 2: Black's choice can no longer be made.")
    assert "`remove jera`: You have no removes left." in server.look(seat=1)["snag"]


def test_a_failure_in_play_is_located_without_the_seed(serve, tmp_path):
    file = copy_of("pig", tmp_path)
    edit(file, "roll(6)", "roll(pot)")
    server = serve(file, seed=987_654_321)
    assert "went wrong" in server.send("move", {"move": "roll"})["refused"]
    [failure] = server.look()["failure"]
    assert "roll(pot)" in failure["source"]
    assert b"987654321" not in server.raw()
    server.play("stop")
    assert server.look()["failure"] == []
