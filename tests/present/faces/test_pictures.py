"""Pictures come from the game's own folder, and a bad one is told of where it is named."""

import io

import pytest
from PIL import Image

import rulekit
from rulekit.play.rulefile import RuleFile
from rulekit.present.pictures.loading import load_with_art
from rulekit.source.copying import start_game
from rulekit.validate.validation import validate
from tests.present.faces.pond import CARDS, paint, pond


def shown(file, key):
    return Image.open(io.BytesIO(load_with_art(str(file), (), None).source.pictures[key].data))


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("../outside.png", "bad-path"),
        ("art/../../outside.png", "bad-path"),
        ("..\\outside.png", "bad-path"),
        ("{outside}", "bad-path"),
        ("link.png", "bad-path"),
        ("linked/outside.png", "bad-path"),
        ("https://example.com/otter.png", "bad-path"),
        ("art/otter.gif", "bad-path"),
        ("art/oter.png", "missing-file"),
        ("nowhere/otter.png", "missing-file"),
        ("folder.png", "unreadable-file"),
        ("loop.png", "unreadable-file"),
        ("x" * 300 + "/a.png", "unreadable-file"),
        ("words.png", "bad-picture"),
        ("cut.png", "bad-picture"),
        ("gif.png", "bad-picture"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_picture_is_an_error_in_its_cell(tmp_path, name, code):
    folder, outside = tmp_path / "game", tmp_path / "outside.png"
    file = pond(folder, cards=CARDS.replace("art/otter.png", name.format(outside=outside)))
    paint(outside)
    (folder / "link.png").symlink_to(outside)
    (folder / "loop.png").symlink_to(folder / "loop.png")
    (folder / "linked").symlink_to(tmp_path)
    (folder / "folder.png").mkdir()
    (folder / "words.png").write_text("Not a picture.")
    (folder / "cut.png").write_bytes(outside.read_bytes()[:50])
    Image.new("P", (2, 2)).save(folder / "gif.png", "GIF")
    [found] = (one.diagnostic for one in validate(file, quick=True).findings)
    assert (found.code, found.severity) == (code, "error")
    assert (found.place.line, found.place.header) == (2, "Art")


def test_the_rules_need_no_pictures(tmp_path):
    file = pond(tmp_path)
    recipe = load_with_art(str(file), (), None).recipe
    (tmp_path / "art/otter.png").unlink()
    assert rulekit.load(file).recipe == recipe


def test_a_variant_in_another_folder_has_its_bases_pictures_and_its_own(tmp_path):
    pond(tmp_path)
    paint(tmp_path / "more/art/otter.png", "red")
    variant = tmp_path / "more/red.yaml"
    variant.write_text(
        "rulekit: 1\nextends: ../pond.yaml\ncatalogs: {cards: {flood: {art: art/otter.png}}}"
    )
    assert shown(variant, "art/otter.png").getpixel((1, 1))[0] > 250
    assert shown(variant, "../art/otter.png").getpixel((1, 1))[0] < 5


def test_a_photo_is_turned_upright_made_small_and_stripped(tmp_path):
    file, tags = pond(tmp_path), Image.Exif()
    tags[0x0112], tags[0x013B] = 6, "A private name"
    Image.new("CMYK", (3000, 1500)).save(tmp_path / "art/dam.jpg", exif=tags)
    picture = shown(file, "art/dam.jpg")
    assert (picture.size, picture.mode, dict(picture.getexif())) == ((520, 1040), "RGB", {})


def test_see_through_and_16_bit_pictures_keep_their_looks(tmp_path):
    file = pond(tmp_path)
    Image.new("LA", (4, 4), (9, 100)).save(tmp_path / "art/otter.png")
    assert shown(file, "art/otter.png").getpixel((0, 0)) == (9, 9, 9, 100)
    Image.new("I;16", (4, 4), 128 * 256).save(tmp_path / "art/otter.png")
    assert shown(file, "art/otter.png").getpixel((0, 0)) == (128, 128, 128)


def test_a_picture_is_watched_even_while_it_is_missing(tmp_path):
    watched = RuleFile(str(pond(tmp_path)))
    watched.load(None)
    (tmp_path / "art/otter.png").unlink()
    assert watched.has_changed()
    with pytest.raises(rulekit.RuleError, match="There is no picture"):
        watched.load(None)
    assert not watched.has_changed()
    paint(tmp_path / "art/otter.png")
    assert watched.has_changed()


def test_a_copy_of_a_game_takes_its_pictures_and_overwrites_none(tmp_path):
    file = str(pond(tmp_path / "old"))
    (tmp_path / "new").mkdir()
    names = [path.name for path in start_game(str(tmp_path / "new/lake"), file)]
    assert names == ["lake.yaml", "lake-cards.csv", "dam.jpg", "otter.png"]
    assert not validate(tmp_path / "new/lake.yaml", quick=True).findings
    assert len(start_game(str(tmp_path / "old/lake"), file)) == 2  # it shares them
    paint(tmp_path / "new/art/otter.png", "red")
    with pytest.raises(rulekit.RuleError, match=r"otter\.png` already exists"):
        start_game(str(tmp_path / "new/sea"), file)
    assert not (tmp_path / "new/sea.yaml").exists()
