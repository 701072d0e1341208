"""Draws a framed picture of equal bands, each with its drawings and their captions."""

from collections.abc import Mapping, Sequence

from attrs import asdict, frozen

from rulekit.present.pictures.art import Drawing
from rulekit.present.pictures.layout import Box, scatter
from rulekit.present.pictures.lettering import ems, lettering
from rulekit.present.pictures.markup import SVG_NAMESPACE, element, escape

_BAND_WIDTH, _BAND_HEIGHT = 1200, 300
_MARGIN, _HEADROOM = 46, 104
_INK, _PAPER, _CREAM, _GOLD = "#43352b", "#f3e7cb", "#fdf8ea", "#c9a35c"
_PLAIN_BANDS = ("#f9f2df", "#efe6cf")
_FONTS = "'Iowan Old Style', 'Palatino Linotype', Palatino, Georgia, 'DejaVu Serif', serif"
_CAPTION_SHARE = 0.17  # Of an item's height.


@frozen
class Item:
    """Something to draw: the name of its drawing, and its caption."""

    name: str
    title: str


@frozen
class Band:
    """A strip of the picture: the name of its backdrop, its label, and its items, oldest first."""

    name: str
    title: str
    items: Sequence[Item]


def draw_picture(title: str, bands: Sequence[Band], art: Mapping[str, Drawing]) -> str:
    """A whole SVG. It has no ids and refers to nothing, so several can share a web page."""
    inside = Box(_MARGIN, _HEADROOM, _BAND_WIDTH, _BAND_HEIGHT * max(1, len(bands)))
    page = Box(0, 0, inside.width + 2 * _MARGIN, inside.height + _HEADROOM + _MARGIN)
    parts = [element("title", escape(title)), _frame(page, inside)]
    for index, band in enumerate(bands):
        area = Box(inside.x, inside.y + index * _BAND_HEIGHT, _BAND_WIDTH, _BAND_HEIGHT)
        parts.append(_band(band, area, _PLAIN_BANDS[index % 2], art))
    parts.append(_cartouche(title, page.width / 2))
    return element(
        "svg",
        "\n".join(parts),
        xmlns=SVG_NAMESPACE,
        viewBox=f"0 0 {page.width} {page.height}",
        role="img",
        font_family=_FONTS,
        fill=_INK,
    )


def _band(band: Band, area: Box, plain: str, art: Mapping[str, Drawing]) -> str:
    parts = [_rect(area, fill=plain)]
    if band.name in art:
        parts.append(_placed(art[band.name], area, preserveAspectRatio="xMidYMid slice"))
    parts += [_rect(area, fill="none", stroke=_INK, stroke_width=1.5), _label(band.title, area)]
    # The inset keeps items clear of the labels, which straddle the lines between bands.
    boxes = scatter(len(band.items), area.inset(12), seed=ascii(band.name))
    parts += (_item(item, box, art) for item, box in zip(band.items, boxes, strict=True))
    return element("g", "\n".join(parts), data_band=band.name)


def _item(item: Item, box: Box, art: Mapping[str, Drawing]) -> str:
    """An `<svg>` of its own, which clips: no drawing or caption can stray over a neighbour."""
    if item.name in art:
        room = box.height * _CAPTION_SHARE
        caption = Box(1, box.height - room, box.width - 2, room)
        size = min(15, room * 0.66)
        body = _placed(art[item.name], Box(0, 0, box.width, caption.y)) + lettering(
            item.title,
            caption,
            size,
            font_style="italic",
            # A pale edge keeps the words legible on any backdrop.
            stroke=_CREAM,
            stroke_opacity=0.7,
            stroke_width=size / 5,
            stroke_linejoin="round",
            paint_order="stroke",
        )
    else:
        body = _plaque(item.title, box)
    name = element("title", escape(item.title))
    return element("svg", name, body, data_item=item.name, **asdict(box))


def _placed(drawing: Drawing, box: Box, **fit: str) -> str:
    # Black is what a shape with no fill of its own had on its sheet.
    return element(
        "svg", drawing.markup, viewBox=drawing.view_box, fill="black", **asdict(box), **fit
    )


def _plaque(title: str, box: Box) -> str:
    """Stands in for a missing drawing."""
    unit = box.width / 100
    plate = Box(3 * unit, box.height / 2 - 33 * unit, 94 * unit, 66 * unit)
    return (
        _rect(plate, rx=12 * unit, fill=_CREAM, stroke=_INK, stroke_width=1.4 * unit)
        + _rect(plate.inset(4 * unit), rx=8 * unit, fill="none", stroke=_GOLD, stroke_width=unit)
        + lettering(title, plate.inset(9 * unit), 14 * unit, font_style="italic")
    )


def _label(title: str, area: Box) -> str:
    if not title:
        return ""
    plate = Box(area.x + 24, area.y - 11, min(14 * ems(title) + 32, 400), 22)
    return _rect(plate, rx=11, fill=_CREAM, stroke=_INK) + lettering(title, plate.inset(3), 14)


def _frame(page: Box, inside: Box) -> str:
    """The paper, a ruled border, and a chequered one like the scale on an old chart."""
    chequers = inside.inset(-4)
    return "".join(
        [
            _rect(page, fill=_PAPER),
            _rect(page.inset(12), fill="none", stroke=_INK, stroke_width=3),
            _rect(page.inset(19), fill="none", stroke=_GOLD, stroke_width=1.5),
            _rect(inside.inset(-8), fill=_CREAM, stroke=_INK, stroke_width=1.5),
            _rect(chequers, fill="none", stroke=_GOLD, stroke_width=6.5, stroke_dasharray=38),
            _rect(inside, fill=_CREAM),
            *(
                element("path", d=f"M{x} {y - 11}l11 11-11 11-11-11z", fill=_GOLD, stroke=_INK)
                for x in (19, page.width - 19)
                for y in (19, page.height - 19)
            ),
        ]
    )


def _cartouche(title: str, middle: float) -> str:
    """A ribbon with folded ends, as long as the title needs."""
    if not title:
        return ""
    half = round(min(max(15 * ems(title) + 40, 150), 440))
    ribbon = Box(-half, 29, 2 * half, 48)
    end = (
        element("path", d=f"M{half - 26} 40h84l-18 23 18 23h-84z", fill=_GOLD)
        + element("path", d=f"M{half - 26} 86l26-9h-26z", fill=_INK)
        + element("path", d=f"M{half + 58} 63c20-18 36 14 58 2c12-8 2-20-6-13", fill="none")
    )
    cloth = element(
        "g",
        end,
        element("g", end, transform="scale(-1 1)"),
        _rect(ribbon, fill=_CREAM),
        _rect(ribbon.inset(4), fill="none", stroke=_GOLD, stroke_width=1),
        stroke=_INK,
        stroke_width=1.5,
        stroke_linejoin="round",
    )
    words = lettering(title, Box(20 - half, 34, 2 * half - 40, 38), 30)
    return element("g", cloth, words, transform=f"translate({middle:g})")


def _rect(box: Box, **paint: str | float) -> str:
    return element("rect", **asdict(box), **paint)
