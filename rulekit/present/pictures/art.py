"""Reads the symbols of a stranger's SVG sheet, keeping only shapes, lettering and paint."""

import math
import re
from collections.abc import Iterable
from xml.parsers import expat

from attrs import Factory, frozen

from rulekit.present.pictures.markup import SVG_NAMESPACE, element, escape
from rulekit.source import Place, Report
from rulekit.source.limits import MAX_DRAWING_CHARACTERS, MAX_SHEET_BYTES, MAX_SVG_DEPTH

_LETTERING = {"text", "tspan"}
_ELEMENTS = {"g", "path", "circle", "ellipse", "rect", "line", "polyline", "polygon"} | _LETTERING
_PAINT = re.compile(
    r"(fill|stroke)(-opacity)?|fill-rule|stroke-(width|line(cap|join)|miterlimit|dash(array|offset))"
    r"|color|opacity|display|visibility|paint-order|transform"
    r"|font-(family|size|style|weight)|text-anchor|dominant-baseline|letter-spacing"
)
_GEOMETRY = re.compile(r"[cdr]?[xy]|[xy][12]|d|r|points|width|height")
# With no backslash, colon or star, a value cannot spell url() in disguise.
_PLAIN_VALUE = re.compile(r"[\w\s#%.,+\-/'\"()]*")
_HARMLESS_CALL = re.compile(
    r"(?<![\w-])(rgba?|hsla?|matrix|translate|scale|rotate|skew[XY])\s*\(", re.IGNORECASE
)


class ArtError(Exception):
    """A sheet that cannot be read. Its line and column are counted from 1."""

    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message, line, column)
        self.message = message
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.message}"


@frozen
class Drawing:
    """One symbol: its `viewBox` as SVG writes it, and what it holds, safe to put in a page."""

    view_box: str
    markup: str

    def svg(self, title: str = "", size: float | None = None) -> str:
        """A stand-alone `<svg>`, which fills its container unless given a `size` in pixels."""
        name = element("title", escape(title)) if title else ""
        square = {} if size is None else {"width": size, "height": size}
        return element(
            "svg", name, self.markup, xmlns=SVG_NAMESPACE, viewBox=self.view_box, **square
        )


def read_art(texts: Iterable[str]) -> dict[str, Drawing]:
    """Every `<symbol>` of these SVG texts by its id. A later one replaces an earlier one."""
    return {name: drawing for text in texts for name, drawing in _Sheet().read(text).items()}


def check_art(report: Report) -> None:
    """Reports each sheet, among the files that the report has, which cannot be read."""
    for name, text in report.texts.items():
        try:
            read_art([text] * name.lower().endswith(".svg"))
        except ArtError as error:
            report.error(Place(name, error.line, error.column), "bad-art", error.message)


@frozen
class _Open:
    """An element whose end is still to come. `tag` is empty when it is being left out."""

    tag: str = ""
    attributes: dict[str, str] = Factory(dict)
    children: list[str] = Factory(list)


class _Sheet:
    """Builds drawings afresh from the parser's events: none of the source is passed through."""

    def __init__(self) -> None:
        self.drawings: dict[str, Drawing] = {}
        self.open: list[_Open] = []
        self.parser = expat.ParserCreate("utf-8")
        self.parser.StartDoctypeDeclHandler = self.doctype
        self.parser.StartElementHandler = self.start
        self.parser.CharacterDataHandler = self.text
        self.parser.EndElementHandler = self.end

    def read(self, text: str) -> dict[str, Drawing]:
        data = text.encode(errors="replace")
        if len(data) > MAX_SHEET_BYTES:
            raise self.error(f"This SVG is over {MAX_SHEET_BYTES:,} bytes. Split it into several.")
        try:
            self.parser.Parse(data, True)
        except expat.ExpatError as error:
            raise self.error(
                f"This SVG cannot be read: {expat.ErrorString(error.code)}. Check that every tag "
                "is closed, every value is in quotes, and & is written &amp;."
            ) from None
        return self.drawings

    def error(self, message: str) -> ArtError:
        return ArtError(message, self.parser.CurrentLineNumber, self.parser.CurrentColumnNumber + 1)

    def doctype(self, _name: str, _system: str | None, _public: str | None, declares: int) -> None:
        # Drawing programs write a bare DOCTYPE, which the parser never follows.
        if declares:
            raise self.error("An SVG may not declare entities. Remove its <!DOCTYPE ...>.")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.removeprefix("svg:")
        if len(self.open) >= MAX_SVG_DEPTH:
            raise self.error(f"This SVG is nested over {MAX_SVG_DEPTH} deep. Ungroup some shapes.")
        if not self.open and tag != "svg":
            raise self.error("This is not an SVG. Put the symbols inside <svg> and </svg>.")
        if tag == "svg" and not self.open:
            self.open.append(_Open(attributes=attributes))
        elif tag == "symbol" and "id" in attributes:
            self.open.append(_Open(tag, attributes | {"viewBox": self.view_box(attributes)}))
        elif tag in _ELEMENTS and self.open[-1].tag:
            self.open.append(_Open(tag, attributes))
        else:
            self.open.append(_Open())

    def view_box(self, symbol: dict[str, str]) -> str:
        """The symbol's own, or else the sheet's: drawing programs often give only that."""
        written = (self.open[0].attributes | symbol).get("viewBox", "")
        try:
            x, y, width, height = map(float, written.replace(",", " ").split())
        except ValueError:
            x = y = width = height = 0
        if not math.isfinite(x + y + width + height) or min(width, height) <= 0:
            raise self.error(
                f"The symbol {symbol['id']!r} needs a viewBox: its left, top, width and height, "
                'as in viewBox="0 0 100 100".'
            )
        return f"{x:g} {y:g} {width:g} {height:g}"

    def text(self, text: str) -> None:
        if self.open[-1].tag in _LETTERING:
            self.open[-1].children.append(escape(text))

    def end(self, _tag: str) -> None:
        ended = self.open.pop()
        if not ended.tag:
            return
        tag = "g" if ended.tag == "symbol" else ended.tag
        markup = element(tag, *ended.children, **_safe_attributes(ended.attributes))
        if ended.tag != "symbol":
            self.open[-1].children.append(markup)
            return
        name = ended.attributes["id"]
        if len(markup) > MAX_DRAWING_CHARACTERS:
            raise self.error(
                f"The symbol {name!r} is over {MAX_DRAWING_CHARACTERS:,} characters. "
                "Simplify its paths."
            )
        self.drawings[name] = Drawing(ended.attributes["viewBox"], markup)


def _safe_attributes(attributes: dict[str, str]) -> dict[str, str]:
    # Drawing programs put paint in `style`. Dropping it whole would turn every shape black.
    styles = (rule.partition(":") for rule in attributes.get("style", "").split(";"))
    given = attributes | {name.strip(): value.strip() for name, _, value in styles}
    return {
        name: value
        for name, value in given.items()
        if (_PAINT.fullmatch(name) or _GEOMETRY.fullmatch(name))
        and _PLAIN_VALUE.fullmatch(value)
        and "(" not in _HARMLESS_CALL.sub("", value)
    }
