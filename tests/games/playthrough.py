"""Writes one seeded game of each shipped file as text, so that a change of behaviour is a diff.

To accept a change: python -m tests.games.playthrough
"""

import random
from pathlib import Path

from tests.games.shipped import FILES, shipped, texts

FOLDER = Path(__file__).parent / "playthroughs"
SEED = 1


def whose(game, seat, name):
    return name if seat is None else f"{game.players[seat]}.{name}"


def piece_text(game, piece):
    if piece is None:
        return "-"
    return "?" if piece.get("hidden") else whose(game, piece["owner"], piece["kind"])


def facts(state):
    """What a spectator sees: each shown stat, status, cell and size of a zone."""
    game, view = state.game, state.view(None)
    shown = {stat.name for stat in game.rules.stats if stat.shown}
    found = {name: value for name, value in view["stats"].items() if name in shown}
    for seat, player in enumerate(view["players"]):
        stats = {name: value for name, value in player["stats"].items() if name in shown}
        stats |= {
            name: player["statuses"].get(name, {}).get("on", False) for name in game.rules.statuses
        }
        found |= {whose(game, seat, name): value for name, value in stats.items()}
    for name, cell in view["board"]["cells"].items() if view["board"] else ():
        found[name] = piece_text(game, cell["piece"])
    for zone in view["zones"]:
        found[whose(game, zone["owner"], zone["name"])] = len(zone["pieces"])
    return found


def lines(name):
    """A line for each decision: who, among how many options, the move, and what it changed."""
    game, picker = shipped(name), random.Random(SEED)
    state = game.new_state(SEED)
    before = facts(state)
    while not state.is_over:
        seat, options = state.current_player, sorted(texts(state))
        move = options[int(picker.random() * len(options))]
        state.apply(move)
        after = facts(state)
        changes = [f"{key}={value}" for key, value in after.items() if value != before[key]]
        yield " ".join([f"{game.players[seat]} ({len(options)}) {move}:", *changes])
        before = after
    yield f"{state.ending}: returns {list(state.returns)}"
    for zone in state.view(None)["zones"]:
        if zone["pieces"]:
            kinds = [piece.get("kind", "?") for piece in zone["pieces"]]
            kinds = kinds if game.rules.zones[zone["name"]].ordered else sorted(kinds)
            yield " ".join([whose(game, zone["owner"], zone["name"]) + ":", *kinds])


if __name__ == "__main__":
    for name in FILES:
        (FOLDER / f"{name}.txt").write_text("\n".join(lines(name)) + "\n", encoding="utf-8")
