"""Lists all that a script can rely on: names, flags, routes and JSON keys.

`released/surface.json` holds the answers of the first release, and is never written again.
"""

import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from click.testing import CliRunner

import rulekit
import rulekit.game
from rulekit.cli import cli

ACTIONS = ("hint", "move", "undo", "go-on", "save", "load", "follow", "try", "write", "new")
TABLES = {"runebags": ["done", "done", "play basic a"], "elements": [], "duel": ["write fire c7"]}
# Their keys are a game's own names.
_NAMED = ("cells", "entries", "stats", "statuses", "keywords", "moves", "endings", "measures")


def keys_in(data, path=""):
    """Each key with the way to it, as in `scene.view.zones.name`."""
    if isinstance(data, list):
        return {key for item in data for key in keys_in(item, path)}
    if not isinstance(data, dict):
        return set()
    is_named = path.rpartition(".")[2] in _NAMED and "title" not in data
    ways = ((f"{path}.{'*' if is_named else key}".lstrip("."), one) for key, one in data.items())
    return {key for way, one in ways for key in (way, *keys_in(one, way))}


def names():
    yield from (f"rulekit.{name}" for name in rulekit.__all__ if getattr(rulekit, name))
    yield from (f"rulekit.game.{name}" for name in rulekit.game.__all__)


def flags():
    for name in cli.list_commands(None):
        for parameter in cli.get_command(None, name).params:
            yield from (f"{name} {flag}" for flag in parameter.opts if flag.startswith("-"))


def printed_keys():
    for words in ("simulate pig --games 2 --jobs 1 --seed 1", "validate pig --quick"):
        printed = CliRunner().invoke(cli, [*words.split(), "--json"]).stdout
        yield from keys_in(json.loads(printed), words.split()[0])


@contextmanager
def table(*arguments):
    """Runs `rulekit play --web`, and gives its address. Ctrl-C stops it."""
    command = [sys.executable, "-m", "rulekit", "play", "--web", *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            found = (re.search(r"http://127\S+", line) for line in process.stdout)
            yield next(filter(None, found))[0]
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=60)


def ask(address, data=None):
    body = None if data is None else json.dumps(data).encode()
    request = Request(address, body, {"Content-Type": "application/json"})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
            return json.load(answer)
    except HTTPError as error:
        return json.load(error)  # a refusal is JSON, and a route that is missing is not


def served_keys():
    for game, moves in TABLES.items():
        with table(game, "--players", "human,human", "--seed", 1, "--port", 0) as address:
            for seat, move in [*enumerate(moves), (len(moves), None)]:
                seat = 0 if game == "duel" and move else seat % 2
                page = ask(f"{address}api/table?seat={seat}")
                yield from keys_in(page, f"table of {game}")
                if move:
                    ask(f"{address}api/move?seat={seat}", {"move": move, "stamp": page["stamp"]})
            if game == "duel":
                for action in ACTIONS:
                    data = {"stamp": ask(f"{address}api/table")["stamp"], "values": {}}
                    yield from keys_in({action: ask(f"{address}api/{action}", data)})
                yield from (f"saves: {name}" for name in ask(f"{address}api/saves"))
                yield from keys_in(ask(f"{address}api/download") | {"rules": 0}, "download")


def surface():
    return sorted({*names(), *flags(), *printed_keys(), *served_keys()})
