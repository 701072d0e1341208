"""Pictures have equal bands, in which every item shows and none hides another."""

from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rulekit.present.pictures import Band, Drawing, Item, draw_picture

ART = {
    "dot": Drawing("0 0 10 10", '<circle r="4"/>'),
    "sea": Drawing("0 0 40 10", '<ellipse rx="4"/>'),
}
DOT = Item("dot", "a dot")


def drawn(*bands, title="Map"):
    return ElementTree.fromstring(draw_picture(title, bands, ART))


def edges(node):
    x, y, width, height = (float(node.get(name)) for name in ("x", "y", "width", "height"))
    return x, y, x + width, y + height


def items(node):
    return node.findall(".//*[@data-item]")


def places(count):
    return [edges(item) for item in items(drawn(Band("sea", "Sea", [DOT] * count)))]


@given(st.lists(st.tuples(st.text(max_size=5), st.integers(0, 120)), min_size=1, max_size=4))
@example([("a", 35), ("b", 0), ("c", 600)])
def test_items_keep_apart_inside_equal_bands(counts):
    picture = drawn(*(Band(name, "Band", [DOT] * count) for name, count in counts))
    sizes = set()
    for band, (_, count) in zip(picture.findall("*[@data-band]"), counts, strict=True):
        left, top, right, bottom = edges(band.find("{*}rect"))
        sizes.add((right - left, bottom - top))
        boxes = [edges(item) for item in items(band)]
        assert len(boxes) == len(band.findall(".//{*}circle")) == count
        assert all(left < a < c < right and top < b < d < bottom for a, b, c, d in boxes)
    assert len(sizes) == 1
    for one, two in combinations(map(edges, items(picture)), 2):
        assert one[2] < two[0] or two[2] < one[0] or one[3] < two[1] or two[3] < one[1]


def test_items_move_only_when_they_must_shrink():
    moved = [count for count in range(1, 36) if places(count)[:-1] != places(count - 1)]
    assert moved == [8, 15]
    for count in moved:
        for old, new in zip(places(count - 1), places(count), strict=False):
            assert new[2] - new[0] < old[2] - old[0]
            assert abs(new[0] - old[0]) < 240


def test_a_band_has_the_backdrop_of_its_name():
    bands = drawn(Band("sea", "Sea", []), Band("sand", "Sand", [])).findall("*[@data-band]")
    assert [len(band.findall(".//{*}ellipse")) for band in bands] == [1, 0]


@pytest.mark.parametrize("name", ["dot", "undrawn"])
def test_an_item_shows_its_whole_title(name):
    title = "a rather long name for a thing"
    (item,) = items(drawn(Band("sea", "Sea", [Item(name, title)])))
    assert " ".join(text.text for text in item.findall(".//{*}text")) == title


@given(st.text(st.characters(exclude_categories=()), max_size=200))
@example('"><script>alert(1)</script>')
@example("' onload='alert(1)")
@example("]]>&amp;\x00\x1b[2J\ud800\uffff")
@example(" ")
def test_text_stays_text(text):
    def vocabulary(text):
        band = Band(text, text, [Item(text, text), Item("dot", text)])
        nodes = drawn(band, title=text).iter()
        return {word for node in nodes for word in (node.tag, *node.attrib)}

    assert vocabulary(text) <= vocabulary("plain")


def test_a_picture_with_no_bands_keeps_its_title():
    assert drawn(title="Salt & <Pepper>").findtext("{*}title") == "Salt & <Pepper>"
