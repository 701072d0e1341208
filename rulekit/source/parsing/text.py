"""From the bytes that an editor saved to clean lines, with every character in its column."""

from __future__ import annotations

import codecs
import re
import unicodedata

from rulekit.source.diagnostics import CONTROL, Report, RuleError
from rulekit.source.limits import MAX_MISTAKES
from rulekit.source.nodes import Place

LINE_END = re.compile(r"\r\n|\r|\n")
_MARKS = (  # UTF-32's mark starts with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_ODD_SPACE = re.compile(r"[\xa0\u2000-\u200a\u202f\u205f]")
_ACCENTED = re.compile(r"[!-~]?[^\x00-\x7f]{1,500}")
# A word of Cyrillic, Greek or the like, in its own Windows code page, reads as accents alone.
_OTHER_SCRIPT = re.compile(r"[\xc0-\xff]{4,}|(?<![^\W\d])[\xc0-\xff]{3}(?![^\W\d])")
_WIDE_SPACES = "\t\u3000"  # as an indent, their width is anybody's guess


class Page:
    """One file's lines, and the mistakes found in them. Rows and columns count from 0."""

    def __init__(self, name: str, text: str, report: Report) -> None:
        self.name = name
        self.report = report
        self.lines = [line.rstrip(" " + _WIDE_SPACES) for line in text.split("\n")]
        self.typed = self.lines  # for fixes to quote, where `lines` has parts blanked out
        self.mistakes = 0
        self.broken = False  # some mistake leaves the layout in doubt

    def place(self, row: int, column: int, length: int = 1) -> Place:
        return Place(self.name, row + 1, column + 1, max(length, 1))

    def error(self, place: Place, code: str, message: str, fix: str, broken: bool = False) -> None:
        self.mistakes += 1
        if self.mistakes > MAX_MISTAKES:
            message = f"Reading stops here, after {MAX_MISTAKES} mistakes."
            self.report.fail(place, "too-many-mistakes", message, "Fix those and try again.")
        self.report.error(place, code, message, fix)
        self.broken |= broken

    def stop_if_broken(self) -> None:
        if self.broken:
            raise RuleError(self.report.diagnostics)

    def rewritten(self, row: int, start: int, end: int, text: str) -> str:
        """A fix that shows the whole line, with one stretch of it changed."""
        line = self.typed[row]
        return f"Write: {(line[:start] + text + line[end:]).strip()}"

    def refuse_control(self, place: Place, character: str) -> None:
        message = f"There is a control or invisible character here (U+{ord(character):04X})."
        self.error(place, "control-character", message, "Delete it.", broken=True)


def encoding_of(data: bytes) -> str:
    """The codec that gives these bytes back; a byte order mark stays in the text."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[1:8:2] == bytes(4) and data[0]:
        return "utf-16-le"
    if data[0:8:2] == bytes(4) and data[1]:
        return "utf-16-be"
    # Windows-1252 text is seldom valid UTF-8 by chance, so what is mostly UTF-8 is damaged UTF-8.
    valid = data.decode("utf-8", "ignore")
    stray = len(data) - len(valid.encode())
    accented = len(valid) - len(valid.encode("ascii", "ignore"))
    return "cp1252" if stray > accented else "utf-8"


def decode(data: bytes, name: str, report: Report) -> str:
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        report.texts[name] = tidy(data.decode(encoding, "replace"))
        before = tidy(data[: error.start].decode(encoding)).split("\n")
        report.fail(
            Place(name, len(before), len(before[-1]) + 1),
            "bad-encoding",
            "This character is damaged, or saved in another encoding than the rest.",
            "Type it again, and save the file as UTF-8.",
        )
    if encoding == "cp1252" and (word := _OTHER_SCRIPT.search(text)):
        report.texts[name] = tidy(text)
        before = tidy(text[: word.start()]).split("\n")
        report.warning(
            Place(name, len(before), len(before[-1]) + 1, len(word[0])),
            "doubtful-encoding",
            f"This file is not UTF-8, and was read as Windows-1252, which gives `{word[0][:20]}`.",
            "If that is not what you typed, save the file as UTF-8.",
        )
    return text


def tidy(text: str) -> str:
    """One spelling for what looks the same: line ends, accents and spaces."""
    text = LINE_END.sub("\n", text.lstrip("\ufeff"))
    # Normalising is quadratic in a run of accents, so it takes a long run in stretches.
    text = _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)
    return _ODD_SPACE.sub(" ", text)


def open_page(name: str, text: str, report: Report) -> Page:
    """The lines of a text, which may hold no control character."""
    report.texts[name] = text = tidy(text)
    page = Page(name, text, report)
    if "\0" in text[:1000] and text.count("\0") > 3:
        message = "This is not a plain text file."
        report.fail(page.place(0, 0), "bad-encoding", message, "Save it as plain text, in UTF-8.")
    for row, line in enumerate(page.lines):
        if found := CONTROL.search(line):
            page.refuse_control(page.place(row, found.start()), found[0])
    page.stop_if_broken()
    return page


def remove_tabs(page: Page) -> None:
    """Turns each tab into a space. In an indent, that is a mistake."""
    indents = {
        row: line[: len(line) - len(content)]
        for row, line in enumerate(page.lines)
        if (content := line.lstrip(" " + _WIDE_SPACES)) and content[0] != "#"
    }
    tabbed = [row for row, indent in indents.items() if indent.strip(" ")]
    widths = [len(indent) for indent in indents.values() if indent and not indent.strip(" ")]
    step = min(widths, default=2)
    only_tabs = not any(" " in indent for indent in indents.values())  # so the nesting is clear
    for row in tabbed[:1] if only_tabs else tabbed:
        indent = indents[row]
        column = len(indent) - len(indent.lstrip(" "))
        kind = "tab" if indent[column] == "\t" else "wide space"
        message = f"This line is indented with a {kind}, and only plain spaces can indent."
        fix = f"Replace each {kind} with {step} spaces" + (", all through." if only_tabs else ".")
        page.error(page.place(row, column), "tab-indent", message, fix, broken=not only_tabs)
    page.stop_if_broken()
    page.lines = [
        line.lstrip(" " + _WIDE_SPACES).rjust(len(line)).replace("\t", " ") for line in page.lines
    ]
