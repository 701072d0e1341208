"""Reads one cell as a value, past what spreadsheets and people do to numbers, names and lists."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal
from typing import TypeAlias

from rulekit.source.nodes import Node, Scalar, Sequence
from rulekit.source.sheets.vocabulary import as_name

Problem: TypeAlias = tuple[str, str]  # a message and its fix

WHAT_A_VALUE_IS = (
    "A column that rules read holds whole numbers, `yes` or `no`, code, or names that the game "
    "declares, as `sorts: [weapon, armour]` under `catalogs` does. A blank cell gives no value."
)
_FLAGS = ("true", "false", "yes", "no", "on", "off")
_ERROR = re.compile(r"#(?:[A-Z/0¡¿]{3,12}[!?]|N/[AV])|Err:[0-9]{3}")
_FORMULA = re.compile(r"=[-+(]*(?:\$?[A-Z]{1,3}\$?[0-9]|[A-Za-z_.]+[(!]|[0-9'\"]).*|=", re.DOTALL)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"""(?: [0-9]{{4}}([-/.])[0-9]{{1,2}}\1[0-9]{{1,2}}
           | [0-9]{{1,2}}([-/.])[0-9]{{1,2}}\2[0-9]{{2,4}}
           | [0-9]{{1,2}}(?:[-/]|\.\ ?){_MONTH}(?:[-/ ][0-9]{{2,4}})?
           | {_MONTH}[-/][0-9]{{1,4}}
         )(?:[ T][0-9:]{{4,8}}(?:\ [AP]M)?)?
       | [0-9]{{1,2}}:[0-9]{{2}}:[0-9]{{2}}(?:\ [AP]M)?""",
    re.VERBOSE | re.IGNORECASE,
)
_DASHES = str.maketrans(dict.fromkeys("\u2212\u2013\u2012", "-"))
_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,20}(?:[.,][0-9]{1,20})?|[.,][0-9]{1,20})(?:[eE][-+]?[0-9]{1,2})?"
)
_IN_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:([., '\u2019])[0-9]{3})(?:\1[0-9]{3}){0,3}")
_ITEM = re.compile(r"[^,;|\n\s](?:[^,;|\n]*[^,;|\n\s])?")


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def damage_to(text: str, *, dates: bool) -> Problem | None:
    """What a spreadsheet has put in the place of what was typed."""
    if _ERROR.fullmatch(text):
        fix = "Mend its formula. Text that starts with `+`, `-` or `=` needs a `'` typed before it."
        return f"This cell holds the spreadsheet's error `{text}`.", fix
    if _FORMULA.fullmatch(text):
        fix = "Open the file in a spreadsheet and save it again, or type the value."
        return "This cell holds a formula, and the file was saved without its result.", fix
    return made_a_date(text) if dates and is_date(text) else None


def made_a_date(text: str) -> Problem:
    fix = "A spreadsheet turns `1/2` or `1-3` into one. Format the column as text, and retype it."
    return f"This cell holds the date or time `{text}`.", fix


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:100]).translate(_DASHES).removeprefix("'")


def whole_number(text: str) -> str | None:
    """The plain digits for `2.0`, `2,00`, `+2`, `1 200` or `1.2E+03`."""
    if text.isascii() and text.isdigit():
        return text
    text = _plain(text)
    if thousands := _IN_THOUSANDS.fullmatch(text):
        is_doubtful = thousands[1] in ".," and text.count(thousands[1]) == 1
        return None if is_doubtful else str(int(text.replace(thousands[1], "")))
    if not _NUMBER.fullmatch(text):
        return None
    value = Decimal(text.replace(",", "."))
    return str(int(value)) if value == int(value) else None


def problem_with_number(text: str) -> Problem | None:
    """For a cell that is no whole number, but that code would misread or stumble on as one."""
    if problem := damage_to(text, dates=True):
        return problem
    plain = _plain(text)
    digits = re.sub("[^0-9]", "", plain)
    if _IN_THOUSANDS.fullmatch(plain):
        message = f"`{text}` could be in thousands, or have a decimal mark."
        return message, f"Write it with no mark, as in `{'-' * (plain[0] == '-')}{digits}`."
    if _NUMBER.fullmatch(plain.removesuffix("%").rstrip()):
        fix = "Round it, or count in smaller units."
        if plain.endswith("%"):
            fix = "Write it without the `%`."
        elif "," in plain:
            fix += f" If it is a list, write `[{plain.replace(',', ', ')}]`."
        return f"Rules count in whole numbers, and `{text}` is not one.", fix
    if re.fullmatch(r"\([0-9.,]+\)|[0-9.,]+ ?-", plain):
        return (
            f"`{text}` may be meant as a number below 0.",
            "Write it with a `-` in front, or plainly.",
        )
    if pair := re.fullmatch(r"([0-9]+)[-/]([0-9]+)", plain):
        message = f"`{text}` could be a date, two numbers, a range or a sum."
        fix = f"Give each number a column, or write a range as `{pair[1]}..{pair[2]}`."
        return message, f"{fix} For a sum, put spaces round the sign."
    return None


def items_of(cell: Scalar) -> list[Scalar]:
    """The parts of `a, b`, `a; b` or `[a, b]`."""
    inside = cell.text[1:-1] if cell.text[0] + cell.text[-1] == "[]" else cell.text
    start = inside is not cell.text
    return [
        Scalar(item[0], cell.place_at(start + item.start(), len(item[0])))
        for item in _ITEM.finditer(inside)
    ]


def name_for(text: str, names: dict[str, str]) -> str | None:
    """The declared name that some words mean, whatever their capitals."""
    if not re.fullmatch(r"[^-+*/%<>=()\[\].]+(?:-[^-+*/%<>=()\[\]. ]+)*\.?", text) or " -" in text:
        return None
    name = as_name(text)
    return names.get(name) or names.get(name.lower())


def plain_value(cell: Scalar, names: dict[str, str]) -> Node | None:
    """A number, a flag, a declared name, or a list of those. None for anything else."""
    if (text := _one_value(cell.text, names)) is not None:
        return Scalar(text, cell.place)
    if _NUMBER.fullmatch(cell.text) or _IN_THOUSANDS.fullmatch(cell.text) or "\n" in cell.text:
        return None
    items = items_of(cell)
    texts = [_one_value(item.text, names) for item in items]
    if None in texts or (len(items) < 2 and cell.text[0] != "["):
        return None
    values = (Scalar(str(text), item.place) for text, item in zip(texts, items, strict=True))
    return Sequence(tuple(values), cell.place, flow=True)


def _one_value(text: str, names: dict[str, str]) -> str | None:
    if (number := whole_number(text)) is not None:
        return number
    if "," in text or ";" in text:  # a list, though a name may have a comma in it
        name = as_name(text).lower()
        return names.get(name)
    return name_for(text, names) or (text.lower() if text.lower() in _FLAGS else None)
