"""Random-play figures from separate implementations of the three games, and ours beside them."""

from pathlib import Path
from statistics import fmean, variance

from attrs import frozen

import rulekit
from tests.games.shipped import FILES

COUNTED = Path(__file__).parent / "counted"
BATCHES = 100  # a figure's standard error comes from its spread between batches

# The rule file, the number of games behind the figures, and the figures with their known digits.
REFERENCE = {
    "duel": (
        FILES["duel"],
        1_000_000,
        {
            "first seat wins": "0.002938",
            "second seat wins": "0.002920",
            "draws": "0.994142",
            "decisions": "83.99",
            "decisions, sd": "7.27",
            "cast heal": "0.723",
            "cast burn": "0.685",
            "cast frostfire": "1.399",
            "cast flood": "0.681",
            "cast scour": "1.418",
            "cast cultivate": "1.391",
            "cast desecrate": "1.453",
            "cast flow": "1.415",
        },
    ),
    "runebags": (
        COUNTED / "runebags.yaml",
        200_000,
        {
            "first seat wins": "0.49162",
            "second seat wins": "0.49079",
            "draws": "0.01759",
            "decisions": "232.8",
            "decisions, sd": "43.7",
            "rounds": "8.414",
            "drawn rounds": "3.096",
            "passes": "8.50",
            "points from lines": "5.294",
            "points from Berkana": "0.438",
            "points from Odal": "0.060",
            "points from Eihwaz": "0.064",
            "play basic": "72.24",
            "play neutral": "6.98",
            "play inguz": "14.42",
            "play jera": "17.27",
            "play algiz": "1.795",
            "play ansuz": "1.816",
            "play dagaz": "1.753",
            "play hagalz": "3.550",
            "play isa": "1.292",
            "play laguz": "3.523",
            "play nauthiz": "0.724",
            "play raido": "1.372",
            "play teiwaz": "3.305",
        },
    ),
    "elements": (
        COUNTED / "elements.yaml",
        1_000_000,
        {
            "first seat wins": "0.464556",
            "second seat wins": "0.464702",
            "draws": "0.070742",
            "turns of the cards": "40.49",
            "turns of the cards, sd": "5.47",
            "passes": "2.181",
            "ends by Majority": "0.849",
            "over in the first pass": "0.191",
        },
    ),
}


@frozen
class Figure:
    name: str
    reference: str
    ours: float
    z: float  # the difference, in standard errors


def batch_figures(game, games, seed):
    result = rulekit.simulate(game, games, seed=seed, jobs=1)
    assert (result["games"], result["unfinished"]) == (games, 0)
    counts = {
        "first seat wins": result["wins"][0],
        "second seat wins": result["wins"][1],
        "draws": result["draws"],
        **{f"ends by {title}": count for title, count in result["endings"].items()},
    }
    figures = {name: count / games for name, count in counts.items()} | result["moves"]
    for name, spread in {"decisions": result["decisions"], **result["measures"]}.items():
        figures |= {name: spread["mean"], f"{name}, sd": spread["sd"]}
    return figures


def compare(name, games):
    """The standard error counts our games, the reference's games, and its rounding."""
    file, reference_games, references = REFERENCE[name]
    game = rulekit.load(file)
    batches = [batch_figures(game, games // BATCHES, seed) for seed in range(BATCHES)]
    for title, reference in references.items():
        values = [batch[title] for batch in batches]
        last_digit = 10 ** -len(reference.partition(".")[2])
        squared = variance(values) / BATCHES * (1 + games / reference_games) + last_digit**2 / 12
        ours = fmean(values)
        yield Figure(title, reference, ours, (ours - float(reference)) / squared**0.5)
