"""Lays short items out in lines, without breaking one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console, ConsoleOptions, RenderableType
from rich.measure import Measurement
from rich.table import Table
from rich.text import Text


class Flow:
    """Lines after the first start with `hang`."""

    def __init__(self, items: Iterable[Text | str], gap: str = "  ", hang: str = "") -> None:
        self._items = [Text(item) if isinstance(item, str) else item for item in items]
        self._gap, self._hang = gap, hang

    def __rich_measure__(self, _: Console, __: ConsoleOptions) -> Measurement:
        widths = [item.cell_len for item in self._items] or [0]
        return Measurement(max(widths), sum(widths) + len(self._gap) * (len(widths) - 1))

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> Iterator[Text]:
        line: Text | None = None
        for item in self._items:
            if line is None:
                line = Text(no_wrap=False, overflow="fold")
            elif line.cell_len + len(self._gap) + item.cell_len > options.max_width:
                yield line
                line = Text(self._hang, no_wrap=False, overflow="fold")
            else:
                line.append(self._gap)
            line.append_text(item)
        yield line or Text()


def side_by_side(blocks: Iterable[Sequence[Text]], width: int, gap: int = 3) -> list[Text]:
    """Blocks of lines, in as few rows as fit."""
    lines: list[Text] = []
    top = used = 0
    for block in blocks:
        size = max(line.cell_len for line in block)
        if used and used + size > width:
            lines.append(Text())
            top, used = len(lines), 0
        lines += (Text() for _ in range(top + len(block) - len(lines)))
        for line, part in zip(lines[top:], block, strict=False):
            line.append(" " * (used - line.cell_len)).append_text(part)
        used += size + gap
    return lines


class Blocks:
    """Blocks of lines, side by side in whatever width there is."""

    def __init__(self, blocks: Sequence[Sequence[Text]]) -> None:
        self._blocks = blocks

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> Iterator[Text]:
        yield from side_by_side(self._blocks, options.max_width)


def two_columns(style: str = "") -> Table:
    """Labels, each with something beside it that wraps."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style=style, overflow="fold")
    table.add_column(overflow="fold")
    return table


def show(out: Console, *parts: RenderableType) -> None:
    """Prints a layout, which needs a width even in a pipe, without padding its lines' ends."""
    for part in parts:
        for line in out.render_lines(part, pad=False):
            text = Text.assemble(*((one.text, one.style or "") for one in line))
            if out.color_system is None:
                text.rstrip()
            out.print(text, soft_wrap=True)
