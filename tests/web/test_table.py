"""The server, through plain requests."""

import json
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulekit
from rulekit.game import read_save
from rulekit.source import InputError
from rulekit.web.server import listen
from tests.web.sitting import PATIENCE, Client, copy_of, edit, until


def history(server):
    return server.table.match.state.history


def test_a_foreign_host_origin_or_form_is_refused(serve):
    server = serve("tic-tac-toe")
    move = json.dumps({"move": "play a1", "stamp": server.look()["stamp"]})
    for headers in (
        {"Host": "elsewhere.example"},
        {"Host": f"elsewhere.example:{server.port}"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": f"http://127.0.0.1:{server.port + 1}"},
        {"Origin": "null"},
    ):
        assert server.request("/api/table", None, headers)[0] == 403
        assert server.request("/api/move", move, headers)[0] == 403
    assert server.request("/api/move", move, {"Content-Type": "text/plain"})[0] == 415
    assert history(server) == ()
    status, _, headers = server.request("/", None, {"Host": f"localhost:{server.port}"})
    assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]


def test_it_listens_on_loopback_and_says_when_a_port_is_taken():
    with listen(0) as taken:
        host, port = taken.getsockname()
        assert host == "127.0.0.1"
        with pytest.raises(InputError, match=f"Port {port} cannot be used"):
            listen(port)


def test_unusable_requests_are_refused_and_change_nothing(serve):
    server = serve("tic-tac-toe")
    server.play("play b2")
    before = server.raw()
    for action, data, words in [
        ("move", {"move": "play b2"}, "The cell is taken"),
        ("move", {"move": 7}, "no `move`"),
        ("move", {"move": "play a1", "stamp": "old"}, "has changed"),
        ("new", {"players": ["human", "mtcs"]}, "no bot `mtcs`"),
        ("new", {"players": ["human"]}, "for 2 players"),
        ("load", {"name": "../elsewhere.json"}, "no such saved game"),
        ("load", {"text": '{"rulekit_save": 1'}, "not a whole saved game"),
        ("try", {"values": {"speed": 2}}, "`speed` cannot"),
    ]:
        assert words in server.send(action, data)["refused"]
    for path, body, status in [
        ("/api/move", "[", 409),
        ("/api/table?frame=-1", None, 409),
        ("/api/dance", "{}", 404),
        ("/..%2Fapp.py", None, 404),
    ]:
        assert server.request(path, body)[0] == status
    assert server.raw() == before


def test_a_doubled_click_is_taken_once(serve):
    server = serve("connect-four")
    for action, moves in (("move", ("drop d",)), ("move", ("drop d",) * 2), ("undo", ("drop d",))):
        click = {"move": "drop d", "stamp": server.look()["stamp"]}
        assert ["refused" in server.send(action, click) for _ in range(2)] == [False, True]
        assert history(server) == moves


def test_undo_takes_back_the_dice(serve):
    server, rolls = serve("pig"), []
    for _ in range(4):
        server.play("roll")
        rolls.append(server.look()["scene"]["rolls"])
        server.send("undo")
    assert rolls[0] and rolls == [rolls[0]] * 4


def test_a_waiting_page_hears_of_a_move(serve):
    server = serve("tic-tac-toe")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(server.look, seat=1, version=server.look(seat=1)["version"])
        server.play("play b2")
        assert waiting.result(PATIENCE)["scene"]["changed"] == ["b2"]


def test_a_thinking_bot_blocks_nothing_and_is_called_off_by_undo(serve):
    server = serve("othello", "human,mcts:1000000")
    server.play("play d3")
    assert server.look()["scene"]["view"]["current_player"] == 1
    assert server.send("undo") == {}
    assert history(server) == ()


def test_a_round_stops_with_its_line_and_its_scores_before_it_is_cleared_away(serve):
    server = serve("runebags", overrides=["line_length=2", "runes.basic.in bag=60"])
    server.play("done", "done", "play basic a", "play basic g", "play basic b")
    scene = server.look(seat=0)["scene"]
    assert (scene["pause"], scene["lines"]) == ("Next round", [["a1", "b1"]])
    assert scene["summary"]["scores"] == [{"title": "Score", "values": [1, 0], "changes": [1, 0]}]
    assert scene["view"]["board"]["cells"]["b1"]["piece"]["owner"] == 0
    server.send("go-on", seat=0)
    assert server.look(seat=0)["scene"]["lines"] == []


def test_moves_past_a_snag_are_kept_until_somebody_plays_on(serve, tmp_path):
    file = copy_of("tic-tac-toe", tmp_path)
    server = serve(file)
    server.play("play a1", "play c3", "play b2")
    edit(file, "rows: 3", "rows: 2")
    assert "stops at move 2, `play c3`" in server.look_until(lambda page: page["snag"])["snag"]
    assert len(read_save(server.send("save")["path"]).moves) == 3
    server.play("play c2")
    edit(file, "rows: 2", "rows: 3")
    server.look_until(lambda page: page["scene"]["view"]["board"]["rows"] == 3)
    assert history(server) == ("play a1", "play c2")


def test_a_base_file_is_watched_even_while_it_is_missing(serve, tmp_path):
    base = copy_of("tic-tac-toe", tmp_path)
    (tmp_path / "mine.yaml").write_text("rulekit: 1\nextends: tic-tac-toe.yaml\nname: Mine\n")
    server = serve("mine.yaml")
    base.unlink()
    assert server.look_until(lambda page: page["mistakes"])["mistakes"][0]["code"] == "missing-file"
    edit(copy_of("tic-tac-toe", tmp_path), "columns: 3", "columns: 4")
    assert not server.look_until(lambda page: page["scene"]["view"]["board"]["columns"] == 4)[
        "mistakes"
    ]


def test_a_broken_drawing_is_a_mistake_like_any_other(serve, tmp_path):
    file, art = copy_of("tic-tac-toe", tmp_path), tmp_path / "marks.svg"
    art.write_text("<svg></svg>")
    edit(file, "players:", "art: marks.svg\nplayers:")
    server = serve(file)
    edit(art, "</svg>", "<g></svg>")
    assert server.look_until(lambda page: page["mistakes"])["mistakes"][0]["code"] == "bad-art"


def test_a_save_opens_under_its_own_rules_and_can_take_the_files(serve, tmp_path):
    file = copy_of("tic-tac-toe", tmp_path)
    server = serve(file)
    server.play("play b2")
    name = server.send("save")["path"]
    server.send("load", {"name": name})
    assert not server.look()["has_own_rules"]
    edit(file, "rows: 3", "rows: 4")
    server.look_until(lambda page: page["scene"]["view"]["board"]["rows"] == 4)
    server.send("load", {"name": name})
    page = server.look()
    assert page["has_own_rules"] and page["scene"]["view"]["board"]["rows"] == 3
    server.send("follow")
    assert server.look()["scene"]["view"]["board"]["rows"] == 4 and history(server) == ("play b2",)


def test_a_save_keeps_how_far_the_cards_were_turned(serve):
    server = serve("elements")
    for _ in range(3):
        server.send("go-on")
    scene, name = server.look()["scene"], server.send("save")["path"]
    server.send("new", {"players": ["human", "human"]})
    assert server.send("save")["path"] != name
    server.send("load", {"name": name})
    assert server.look()["scene"] == scene


def test_a_new_game_may_have_more_seats(serve):
    server = serve("pig")
    server.send("new", {"players": ["human"] * 4})
    assert len(server.look()["scene"]["view"]["players"]) == 4


def test_intervals_narrow_as_games_come_in_and_writing_replaces_a_set(serve, tmp_path):
    file = copy_of("pig", tmp_path)
    server = serve(file, overrides=["goal=25"])
    server.send("try", {"values": {"goal": 20}})
    page, widths = server.look(), []
    while not page["tuning"]["is_done"]:
        page = server.look(version=page["version"])
        for metric in page["tuning"]["metrics"][:1]:
            widths.append(metric["sides"][1]["high"] - metric["sides"][1]["low"])
    assert widths[-1] < 0.1 and widths[-1] < widths[0]
    server.send("write", {"values": {"goal": 20}})
    page = server.look_until(lambda page: page["tuning"]["parameters"][0]["value"] == 20)
    assert page["tuning"]["values"] == {}
    assert rulekit.load(file).rules.parameters["goal"].value == 20


def test_a_seat_with_its_own_value_has_its_own_control(serve, tmp_path):
    def values(page):
        return {one["name"]: one["value"] for one in page["tuning"]["parameters"][:2]}

    file = copy_of("duel", tmp_path)
    server = serve(file, overrides=["start_hp={South: 8}"])
    assert values(server.look()) == {"start_hp": 10, "start_hp.South": 8}
    server.send("write", {"values": {"start_hp.South": 7}})
    server.look_until(lambda page: values(page)["start_hp.South"] == 7)
    assert rulekit.load(file).rules.parameters["start_hp"].by_seat == (10, 7)


def test_a_lost_game_is_not_sent_as_a_draw(serve, tmp_path):
    (tmp_path / "solo.yaml").write_text(
        "rulekit: 1\nname: Solo\nplayers: [Ann]\n"
        'moves: {fall: {do: end "Down"}}\nendings: {Down: {}}'
    )
    server = serve(tmp_path / "solo.yaml", "human")
    server.play("fall")
    assert server.look()["scene"]["verdict"] == {"kind": "loss", "text": "Ann loses"}


def test_values_that_break_the_game_are_not_written(serve, tmp_path):
    file = copy_of("tic-tac-toe", tmp_path)
    edit(file, "board: {columns: 3", "params: {width: 3}\nboard: {columns: width")
    server, before = serve(file), file.read_bytes()
    server.send("try", {"values": {"width": 99}})
    assert "26" in until(lambda: server.look()["tuning"]["problem"])
    assert "26" in server.send("write", {"values": {"width": 99}})["refused"]
    assert file.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_the_command_saves_on_ctrl_c_and_resumes(tmp_path):
    def sit(move, *arguments):
        command = [sys.executable, "-m", "rulekit", "play", "tic-tac-toe", "--web", "--port", "0"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([*command, *arguments], cwd=tmp_path, text=True, **pipes) as process:
            try:
                client = Client(int(re.search(r"127.0.0.1:(\d+)/", process.stdout.readline())[1]))
                assert client.send("move", {"move": move}) == {}
            finally:
                process.send_signal(signal.SIGINT)
                out, errors = process.communicate(timeout=PATIENCE)
        assert process.returncode == 0 and "Traceback" not in errors
        return re.search(r"saved in (.*)\.$", out, re.MULTILINE)[1]

    name = sit("play b2", "--players", "human,human")
    assert read_save(tmp_path / sit("play a1", "--resume", name)).moves == ("play b2", "play a1")
