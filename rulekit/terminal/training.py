"""Shows a bot's training: the wait for it, and what came of it."""

from __future__ import annotations

from collections.abc import Iterable

from rich.table import Table
from rich.text import Text

from rulekit.bots import Bot
from rulekit.bots.readiness import is_untrained, ready
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.showing.phrases import count_of
from rulekit.present.text.console import console
from rulekit.present.text.layout import show
from rulekit.terminal.progress import stage_progress

_BAR = 10
_STOPPED = {"level": "It stopped early, as more practice had made it no better."}


def with_training(game: Game, bots: Iterable[Bot], jobs: int | None = None) -> tuple[Bot, ...]:
    """The bots, ready to play. Any training that they need first is shown as it goes."""
    bots, out = tuple(bots), console(errors=True)
    if not any(map(is_untrained, bots)):
        return bots
    has_begun = False
    with stage_progress("Looking at the game") as progress:

        def tell(stage: str, done: int, total: int) -> None:
            nonlocal has_begun
            if not has_begun and out.color_system is None:  # where there is no bar
                out.print("Training a bot for these rules. It takes about half a minute, once.")
            has_begun = True
            progress(stage, done, total)

        bots = ready(game, bots, jobs, tell)
    model = next(bot.model for bot in bots if bot.model)
    if not model.is_usual:
        made = f"{count_of(model.games, 'game')} with seed {model.seed}"
        out.print(f"`trained` is the bot that `rulekit train` made in {made}.")
    return bots


def show_training(report: Json) -> None:
    out = console()
    if report["stopped"] == "no choices":
        about = ": no player ever has a choice to make, so there is nothing to learn."
        out.print(Text.assemble((report["name"], "bold"), about))
        return
    practice = f"{count_of(report['games'], 'game')} of practice in {report['seconds']:.1f} s"
    out.print(Text.assemble((report["name"], "bold"), f": {practice}, seed {report['seed']}"))
    show(out, _STOPPED.get(report["stopped"], ""), _curve(report, out.encoding.startswith("utf")))
    show(out, Text(_legend(report), "dim"), "", Text("What it came to prize", "bold"))
    for line in report["prizes"] or ["Nothing stands out."]:
        show(out, f"- {line}")
    show(out, Text("These are the bot's own opinions. `rulekit balance` measures worth.", "dim"))


def _curve(report: Json, has_blocks: bool) -> Table:
    def figure(value: float) -> str:
        return f"{value:+.2f}" if report["stakes"] else f"{value:.0%}"

    def cell(found: Json | None) -> str:
        if found is None:
            return ""
        if report["cooperative"]:
            return figure(found["even"])
        return f"{figure(found['score'])} ({figure(found['low'])} to {figure(found['high'])})"

    rivals = {"random": "random", "greedy": "greedy", "earlier": "itself, earlier"}
    table = Table(box=None, pad_edge=False)
    heads = [f"Against {name}" for name in rivals.values()]
    if report["cooperative"]:
        heads, rivals = ["Its result", "random's", "greedy's"], {"random": "", "greedy": ""}
    for head in ("Games", *heads):
        table.add_column(head, justify="right", overflow="fold")
    table.add_column(no_wrap=True)
    for point in report["curve"]:
        own = point["greedy"]
        mine = [f"{figure(own['score'])} ({figure(own['low'])} to {figure(own['high'])})"]
        cells = [*mine * report["cooperative"], *(cell(point[name]) for name in rivals)]
        length = 0 if report["stakes"] else round(_BAR * own["score"])
        table.add_row(f"{point['games']:,}", *cells, Text("#█"[has_blocks] * length, "cyan"))
    return table


def _legend(report: Json) -> str:
    last = report["curve"][-1]["greedy"]
    what = "mean stakes" if report["stakes"] else "the share of games won"
    if report["cooperative"]:
        return f"Each figure is {what}, over {last['games'] // 2:,} games, with its 95% interval."
    even = f"{last['even']:+.2f}" if report["stakes"] else f"{last['even']:.0%}"
    return (
        f"Each figure is {what}, over {last['games']:,} games in all the seats, with its 95% "
        f"interval. Even would be {even}."
    )
