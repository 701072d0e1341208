"""Prints what `simulate` counted, each figure with its 95% interval."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.measuring.estimates import RISK, deviations, share
from rulekit.lab.showing.phrases import count_of
from rulekit.present.text.console import console
from rulekit.present.text.layout import Flow, show
from rulekit.present.text.styles import Styles

_BAR = 20


def show_simulation(game: Game, counted: Json) -> None:
    out, rules, games = console(), game.rules, counted["games"]
    styles = Styles(game, out)
    played = count_of(games, "game")
    about = f": {played} in {counted['seconds']:.2f} s, seed {counted['seed']}"
    out.print(Text.assemble((rules.name, "bold"), about))
    if not games:
        return

    def rate(label: Text | str, count: int) -> list[Text | str]:
        found = share(count, games)
        bar = Text(styles.symbol("█", "#") * round(_BAR * found.value), "cyan")
        return [
            label,
            f"{count:,}",
            f"{found.value:.1%}",
            f"{found.low:.1%} to {found.high:.1%}",
            bar,
        ]

    def average(label: str, figure: Json) -> list[Text | str]:
        mean, margin = figure["mean"], deviations(RISK) * figure["sd"] / math.sqrt(games)
        interval = f"{mean - margin:,.2f} to {mean + margin:,.2f}" if games > 1 else ""
        return [label, f"{mean:,.2f}", f"{figure['sd']:,.2f}", interval]

    outcomes = [
        rate(styles.name(seat) + Text(f" wins ({bot})"), counted["wins"][seat])
        for seat, bot in enumerate(counted["players"])
    ]
    if not rules.is_cooperative:
        outcomes.append(rate("Draws", counted["draws"]))
    if (losses := counted.get("losses", 0)) or rules.is_cooperative:
        outcomes.append(rate("Losses", losses))
    outcomes.append(rate("Unfinished", counted["unfinished"]))
    endings = [rate(title, count) for title, count in counted["endings"].items()]
    figures = [("decisions", counted["decisions"]), *counted["measures"].items()]
    headings = "Games", "Rate", "95% interval"
    show(out, "", _table(("Result", *headings, ""), outcomes))
    if len(endings) > 1:
        show(out, "", _table(("Ending", *headings, ""), endings))
    averages = (average(*pair) for pair in figures)
    show(out, "", _table(("In a game", "Mean", "SD", "95% interval"), averages))
    if any(ending.stakes for ending in rules.endings):
        gains = zip(rules.players, counted["returns"], strict=True)
        show(out, "", f"Mean stakes: {', '.join(f'{p.name} {gain:+.3f}' for p, gain in gains)}")
    if moves := sorted(counted["moves"].items(), key=lambda pair: (pair[0].split()[0], -pair[1])):
        moves = [(styles.titles.shown_move(name), mean) for name, mean in moves]
        width = max(len(name) for name, _ in moves)
        means = (f"{name:<{width}} {mean:>7.3f}" for name, mean in moves)
        show(out, "", Text("Moves in a game, on average", "bold"), Flow(means, "    "))


def _table(headings: Sequence[str], rows: Iterable[Sequence[Text | str]]) -> Table:
    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="right" if index and heading else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table
