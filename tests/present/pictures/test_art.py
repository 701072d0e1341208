"""A stranger's SVG gives up its shapes and paint, and nothing else."""

from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

import pytest

from rulekit.present.pictures import ArtError, read_art
from rulekit.source.limits import MAX_DRAWING_CHARACTERS, MAX_SHEET_BYTES, MAX_SVG_DEPTH

DOT = '<circle r="4"/>'


def sheet(inner, attributes='viewBox="0 0 10 10"'):
    return f'<svg><symbol id="a" {attributes}>{inner}</symbol></svg>'


def markup(inner):
    return read_art([sheet(inner)])["a"].markup


def test_shapes_lettering_and_paint_are_kept():
    inner = (
        '<g transform="rotate(3) scale(2)" fill="rgb(1, 2, 3)"><path d="M0 0l1-1z"/></g>'
        '<text x="1">a <tspan font-weight="bold">&lt;b&gt;</tspan> é</text>'
    )
    drawing = read_art([sheet(inner, 'viewBox="0,0, 10,20" stroke="#123"')])["a"]
    assert drawing.view_box == "0 0 10 20"
    assert drawing.markup == f'<g stroke="#123">{inner}</g>'


def test_a_later_sheet_wins():
    other = sheet(DOT).replace('"a"', '"b"')
    art = read_art(iter([sheet("<rect/>"), other, sheet(DOT)]))
    assert art["a"] == art["b"]


def test_a_drawing_stands_alone():
    root = ElementTree.fromstring(read_art([sheet(DOT)])["a"].svg("<b> & c", size=24))
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert root.attrib == {"viewBox": "0 0 10 10", "width": "24", "height": "24"}
    assert root.findtext("{*}title") == "<b> & c"
    assert root.find(".//{*}circle").get("r") == "4"


def test_a_sheet_as_a_drawing_program_saves_it():
    drawing = read_art(
        [
            '\ufeff<?xml version="1.0" encoding="UTF-16"?>\r\n<!DOCTYPE svg SYSTEM "svg11.dtd">'
            '<svg viewBox="0 0 5 5"><defs><symbol id="a">'
            '<rect editor:label="x" fill="blue" style="fill: red;position:fixed"/>'
            "</symbol></defs></svg>"
        ]
    )["a"]
    assert (drawing.view_box, drawing.markup) == ("0 0 5 5", '<g><rect fill="red"/></g>')


@pytest.mark.parametrize(
    "hostile",
    [
        "<script>alert(1)</script>",
        "<svg:script><![CDATA[alert(1)]]></svg:script>",
        "<style>* {display: none}</style>",
        "<foreignObject><g><p>Hello</p></g></foreignObject>",
        '<a href="javascript:alert(1)"><rect/></a>',
        '<image href="other.png"/>',
        '<use href="#a"/>',
        '<set attributeName="onclick" to="alert(1)"/>',
        '<svg onload="alert(1)"><rect/></svg>',
        "<![CDATA[<script>alert(1)</script>]]>",
        "<!-- <script> --><?xml-stylesheet href='other.css'?>",
    ],
)
def test_other_elements_are_left_out(hostile):
    assert markup(hostile + DOT) == f"<g>{DOT}</g>"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("onclick", "alert"),
        ("xlink:href", "other.svg"),
        ("xmlns", "other"),
        ("id", "board"),
        ("class", "button"),
        ("overflow", "visible"),
        ("fill", "url(other.svg#a)"),
        ("fill", "URL (#a)"),
        ("fill", r"\75rl(#a)"),
        ("fill", "rgb(url(#a))"),
        ("fill", "var(--page)"),
        ("fill", '"><script>'),
        ("style", "fill:url(#a);background:red"),
    ],
)
def test_other_attributes_are_left_out(name, value):
    assert markup(f'<circle r="4" {name}={quoteattr(value)}/>') == f"<g>{DOT}</g>"


def test_a_value_cannot_close_its_quotes():
    circle = ElementTree.fromstring(markup("""<circle fill='red" onclick "'/>"""))[0]
    assert list(circle.attrib) == ["fill"]


REFUSED = {
    "no element found": "",
    "not an SVG": "<html/>",
    "undefined entity": sheet("&nbsp;"),
    "may not declare entities": '<!DOCTYPE svg [<!ENTITY a "b">]>' + sheet("&a;"),
    "over 32 deep": sheet("<g>" * MAX_SVG_DEPTH + "</g>" * MAX_SVG_DEPTH),
    "over 1,000,000 bytes": sheet(" " * MAX_SHEET_BYTES),
    "over 100,000 characters": sheet(f'<path d="{"z" * MAX_DRAWING_CHARACTERS}"/>'),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_says_why(words):
    with pytest.raises(ArtError, match=words):
        read_art([REFUSED[words]])


@pytest.mark.parametrize("view_box", ["", "0 0 1", "0 0 0 1", "0 0 nan 1", "a b c d"])
def test_a_symbol_needs_a_size(view_box):
    with pytest.raises(ArtError, match="'a' needs a viewBox"):
        read_art([sheet(DOT, f'viewBox="{view_box}"')])


def test_malformed_xml_is_located():
    with pytest.raises(ArtError, match="mismatched tag") as caught:
        read_art(["<svg>\n  <g>\n  </svg>"])
    assert (caught.value.line, caught.value.column) == (3, 5)
