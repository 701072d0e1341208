"""Lists the moves on offer, each with the number that picks it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from rulekit.game import Move
from rulekit.game.moves import spoken
from rulekit.game.selections import Selection
from rulekit.game.words import NONE
from rulekit.present.options import wanted, written_together
from rulekit.present.text.cards import in_a_line
from rulekit.present.text.layout import Flow, show, two_columns
from rulekit.present.text.styles import Styles

_UNASKED = 30  # more moves than this are summed up until someone asks for them
_FEW = 8


def show_offer(styles: Styles, moves: Sequence[Move]) -> None:
    """What a person sees before each decision."""
    if len(moves) <= _UNASKED:
        show_moves(styles, moves)
    else:
        _sum_up(styles, moves)
    _show_texts(styles, moves)


def show_selection(styles: Styles, selection: Selection, moves: Sequence[Move]) -> None:
    """Its things by number, and then `skip` if that is among the moves."""
    texts = [move.text for move in moves]
    items, most = selection.items, min(max(selection.least, 2), selection.most)
    names = [styles.titles.offered(item.parts[0].text) for item in items]
    names += ["skip"] * ("skip" in texts)
    listed = [_numbered(n, name) for n, name in enumerate(names, 1)]
    example = (
        f"their names or numbers on one line, as in `{' '.join(map(str, range(1, most + 1)))}`"
    )
    if selection.is_of_numbers:
        listed, example = [*map(Text, names)], "them on one line"
    ways = [example] * bool(most)
    ways += [f"`{'done' if selection.picked else NONE}`"] * ("done" in texts)
    show(
        styles.out,
        wanted(selection, styles.titles),
        Flow(listed, "   "),
        Text(f"Type {', or '.join(ways)}.", "dim"),
    )
    _show_texts(styles, items)


def _show_texts(styles: Styles, moves: Sequence[Move]) -> None:
    named = {(part.entry, part.level): part.text for move in moves for part in move.parts}
    table = two_columns("dim")
    for (name, level), label in named.items():
        if name and (text := in_a_line(styles, name, level)):
            table.add_row(f"  {styles.titles.shown(label)}", Text(text, "dim"))
    if 0 < table.row_count <= _FEW + 2:
        show(styles.out, table)


def show_moves(styles: Styles, moves: Sequence[Move], words: str = "") -> None:
    """Those with all of `words`. Moves that differ only in their last part share a row."""
    wanted, offered = set(spoken(styles.titles.with_names(words)).split()), styles.titles.offered
    numbered = [pair for pair in enumerate(moves, 1) if wanted <= set(spoken(pair[1].text).split())]
    if not numbered:
        styles.out.print(f"No move now has `{words}`.")
    elif len(numbered) <= _FEW:
        show(styles.out, Flow((_numbered(n, offered(move.text)) for n, move in numbered), "   "))
    else:
        table, digits = two_columns(), len(str(len(moves)))
        for head, row in groupby(numbered, lambda pair: _head(pair[1])):
            ends = ((n, offered(move.text[len(head) :].strip())) for n, move in row)
            table.add_row(offered(head), Flow(_numbered(n, end, digits) for n, end in ends))
        show(styles.out, table)


def _things(move: Move) -> list[tuple[str, str]]:
    """The name and the text of each thing that it chooses. A placement's cells are one thing."""
    things = groupby(move.parts, lambda part: part.name)
    return [(name, written_together(list(parts))) for name, parts in things]


def _head(move: Move) -> str:
    things = _things(move)
    return " ".join([move.verb, *(text for _, text in things[:-1])]) if things else ""


def _numbered(number: int, text: str, digits: int = 0) -> Text:
    return Text.assemble((f"{number:>{digits}})", "cyan"), " ", text)


def _sum_up(styles: Styles, moves: Sequence[Move]) -> None:
    table = two_columns("bold")
    for _, group in groupby(moves, lambda move: move.choice):
        alike = list(group)
        shape, notes = [alike[0].verb], []
        for things in zip(*map(_things, alike), strict=True):
            texts = list(dict.fromkeys(styles.titles.offered(text) for _, text in things))
            shape.append(things[0][0].upper())
            listed = texts if len(texts) <= _FEW else [*texts[:3], "...", texts[-1]]
            notes.append(f"{shape[-1]}: {', '.join(listed)}")
        table.add_row(" ".join(shape), Flow(notes, "   "))
    advice = f"{len(moves)} moves, such as `{moves[0]}`. `moves` lists them by number."
    show(styles.out, table, Text(advice, "dim"))
