"""Well-known chess positions, with the published numbers of lines of play from each."""

from pathlib import Path
from tempfile import TemporaryDirectory

import rulekit

KINDS = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
CORNERS = {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}

# White is to move in each. The rows are as in a FEN, and are followed by the rights to castle.
COUNTS = {
    "the opening": ("", [20, 400, 8_902, 197_281]),
    "Kiwipete": (
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R KQkq",
        [48, 2_039, 97_862, 4_085_603],
    ),
    "pinned pawns": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", [14, 191, 2_812, 43_238]),
    "promotions": (
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 kq",
        [6, 264, 9_467, 422_333],
    ),
}


def state_at(fen):
    if not fen:
        return rulekit.load("chess").new_state(0)
    rows, _, rights = fen.partition(" ")
    lines = []
    for number, row in zip(range(8, 0, -1), rows.split("/"), strict=True):
        marks = "".join("." * int(mark) if mark.isdigit() else mark for mark in row)
        for column, mark in zip("abcdefgh", marks, strict=True):
            if mark != ".":
                owner = "White" if mark.isupper() else "Black"
                lines.append(f"put new {KINDS[mark.lower()]} owned by {owner} on {column}{number}")
    lines += [f"{CORNERS[right]}.castles = true" for right in rights]
    with TemporaryDirectory() as folder:
        path = Path(folder) / "position.yaml"
        path.write_text("\n  ".join(["rulekit: 1\nextends: chess\nsetup: |", *lines]))
        return rulekit.load(path).new_state(0)


def count_lines(state, depth):
    """How many lines of play there are of each length, up to `depth` moves."""
    moves = state.legal_moves()
    counts = [len(moves)] + [0] * (depth - 1)
    for move in moves if depth > 1 else ():
        after = state.clone()
        after.apply(move)
        for length, count in enumerate(count_lines(after, depth - 1), 1):
            counts[length] += count
    return counts
