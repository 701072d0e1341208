"""Each limit has a row in the docs, and a file that passes it and is refused with its figure."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from rulekit.source import limits

DOCS = Path(__file__).parents[2] / "docs" / "files.md"
HEAD = "rulekit: 1\nname: G\nplayers: 2\n"
GAME = HEAD + "stats: {game: {n: 0}}\nmoves: {go: {do: n += 1}}\nendings: {E: {when: n > 0}}\n"
CARDS = "zones: {pile: }\ncatalogs: {cards: [ace]}\n"


def chain(section, line, count):
    lines = "".join(f"  d{n}: {line.format(n + 1)}\n" for n in range(count))
    return f"{GAME}{section}:\n{lines}"


def setup(*lines):
    return GAME + "setup: |\n" + "".join(f"  {line}\n" for line in lines)


def drawn(inside):
    return {"g.yaml": GAME + "art: a.svg", "a.svg": f'<svg viewBox="0 0 1 1">{inside}</svg>'}


def several(count, text):
    names = [f"a{n}.svg" for n in range(count)]
    return {"g.yaml": f"{GAME}art: [{', '.join(names)}]", **dict.fromkeys(names, text)}


def sheet(content, name="c.csv"):
    return {"g.yaml": f"{GAME}catalogs from: {{cards: {name}}}", name: content}


def table(rows, columns):
    head = "".join(f",f{n}" for n in range(columns))
    return sheet(f"card{head}\n" + "".join(f"c{n}{',1' * columns}\n" for n in range(rows)))


def archive(size):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("xl/workbook.xml", bytes(size))
    return sheet(packed.getvalue(), "c.xlsx")


def pictures(*contents):
    """A number is a file of so many zeros, and None one that is not there."""
    files = {f"p{n}.png": content for n, content in enumerate(contents)}
    rows = "".join(f"c{n},{name}\n" for n, name in enumerate(files))
    return sheet(f"card,art\n{rows}") | {name: one for name, one in files.items() if one}


def png(width, height):
    Image.new("1", (width, height)).save(out := io.BytesIO(), "PNG")
    return out.getvalue()


BASES = {f"b{n}.yaml": f"rulekit: 1\nextends: b{n + 1}.yaml" for n in range(18)}
# For each: the game's file, or all its files, and words of the refusal.
PAST = {
    "MAX_FILE_BYTES": (GAME + "#" * 2**20, "limit of 1 MB"),
    "MAX_TOTAL_BYTES": (several(5, "<svg/>" + " " * 900_000), "limit of 4 MB"),
    "MAX_FILES": (several(64, "<svg/>"), "64 files"),
    "MAX_YAML_DEPTH": (GAME + "text: " + "[" * 5000 + "]" * 5000, "32 levels"),
    "MAX_EXTENDS_DEPTH": ({"g.yaml": "rulekit: 1\nextends: b0.yaml", **BASES}, "16 files"),
    "MAX_MISTAKES": (GAME + "word\n" * 5000, "100 mistakes"),
    "MAX_SPREADSHEET_ROWS": (table(5_000, 1), "5,000 rows"),
    "MAX_SPREADSHEET_COLUMNS": (table(1, 100), "100 columns"),
    "MAX_SPREADSHEET_CELLS": (table(1_100, 95), "100,000 filled cells"),
    "MAX_UNPACKED_BYTES": (archive(2**23 + 1), "limit of 8 MB"),
    "MAX_SHEET_BYTES": (drawn(" " * 1_000_000), "1,000,000 bytes"),
    "MAX_PICTURE_BYTES": (pictures(10 * 2**20 + 1), "limit of 10 MB"),
    "MAX_PICTURE_PIXELS": (pictures(png(5_001, 5_000)), "25,000,000 pixels"),
    "MAX_TOTAL_PICTURE_BYTES": (pictures(*[10 * 2**20] * 21), "limit of 200 MB"),
    "MAX_PICTURES": (pictures(*[None] * 2_001), "2,000 pictures"),
    "MAX_SVG_DEPTH": (drawn("<g>" * 40), "32 deep"),
    "MAX_DRAWING_CHARACTERS": (
        drawn(f'<symbol id="a"><path d="{"z" * 100_000}"/></symbol>'),
        "100,000 characters",
    ),
    "MAX_PLAYERS": (GAME.replace("players: 2", "players: 9"), "1 to 8 players"),
    "MAX_NESTING": (setup(*(" " * n + "if n == 0:" for n in range(60)), " " * 60 + "n = 1"), "50"),
    "MAX_EXPRESSION_DEPTH": (GAME + "standing: " + "+".join("n" * 500), "100"),
    "MAX_BOARD_SIDE": (GAME + "board: {columns: 27, rows: 1}", "1 to 26"),
    "MAX_GROWING_SIDE": (GAME + "board: {grows: true, columns: 52}", "1 to 51"),
    "MAX_MAP_PLACES": (GAME + f"board: {{places: {[f'p_{n}' for n in range(501)]}}}", "1 to 500"),
    "MAX_SHAPE_CELLS": (GAME + f"shapes: {{bar: {'x' * 65}}}", "1 to 64"),
    "MAX_CELLS": (GAME + "board: {grows: true, columns: 51, rows: 51, links: true}", "3,000"),
    "MAX_TRACK_SPACES": (GAME + "track: {spaces: 1001}", "1,000"),
    "MAX_NUMBERED_ZONES": (GAME + "zones: {row: {numbered: 51}}", "1 to 50"),
    "MAX_PIECES": (setup("repeat 10001 times: put new ace in pile") + CARDS, "10,000"),
    "MAX_POSITIONS": (
        GAME + "position: [1]\nstanding: repeats\nlimits: {positions: 10001}",
        "1 to 10",
    ),
    "MAX_LEVELS": (GAME + "catalogs: {cards: {ace: {level 100: {cost: 1}}}}", "level 99"),
    "MAX_TABLE_ROWS": (GAME + "tables: {t: {1: 1, 100001: 2}}", "100,000 rows"),
    "MAX_FIXED_LIST": (GAME + "text: It is {count(1..10001)}.", "10,000 items"),
    "MAX_NESTED_USES": (chain("definitions", "d{}", 40) + "  d40: 1", "30 deep"),
    "MIN_NUMBER": (GAME + "standing: -2147483649", "2,147,483,647"),
    "MAX_NUMBER": (setup("n = 2147483647", "n += 1"), "2,147,483,647"),
    "MAX_CALL_DEPTH": (setup("d0()") + "procedures: {d0: d0()}", "100 deep"),
    "MAX_OPTIONS": (GAME.replace("{do:", "{choose: x in 0..10000, do:"), "10,000 options"),
    "MAX_STEPS": (setup("while n == 0: let x = 1"), "1,000,000 steps"),
    "MAX_SUBSET_ITEMS": (setup("n = count(subsets(n..12))"), "12 items"),
    "MAX_STAT_LIST": (
        setup("xs = n..64").replace("{n: 0}", "{n: 0, xs: {holds: list of numbers}}"),
        "64 items",
    ),
    "MAX_LIST_WORDS": (setup("let xs = n..200000", "n = xs[2]"), "200,000 items"),
    "MAX_EVENT_WORDS": (GAME + 'flow: |\n  repeat: say "Again"', "too much to record"),
    "MAX_MEMORY_BYTES": (GAME + "track: {spaces: 1000}\nlimits: {pieces: 10000}", "256 MB"),
}
# No rule file can reach these.
ELSEWHERE = {"MAX_SAVE_BYTES", "MAX_WORDS", "MAX_FACTS_KEPT"}
NAMES = [name for name in vars(limits) if name.isupper()]


def test_every_limit_is_tested():
    assert set(NAMES) == {*PAST, *ELSEWHERE}


@pytest.mark.parametrize("name", NAMES)
def test_the_docs_give_its_figure(name):
    value = getattr(limits, name)
    row = re.search(rf"^\|.*\| (.*) \| `{name}` \|$", DOCS.read_text(encoding="utf-8"), re.M)
    assert row[1] in (f"{value:,}", f"{value >> 20} MB", f"{value * 8 >> 30} GB")


def test_a_save_past_its_limit():
    from rulekit.game import parse_save
    from rulekit.source import InputError

    with pytest.raises(InputError, match="at most 32 MB"):
        parse_save(b" " * (limits.MAX_SAVE_BYTES + 1), "big.json")


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    """From one run over all of the files, with 1 GB of memory."""
    resource = pytest.importorskip("resource")
    folder = tmp_path_factory.mktemp("limits")
    for name, (files, _) in PAST.items():
        (folder / name).mkdir()
        for file, text in (files if isinstance(files, dict) else {"g.yaml": files}).items():
            with (folder / name / file).open("wb") as out:
                if isinstance(text, int):
                    out.truncate(text)
                else:
                    out.write(text if isinstance(text, bytes) else f"{text}\n".encode())
    done = subprocess.run(
        [sys.executable, "-m", "rulekit", "validate", "--json", *(f"{n}/g.yaml" for n in PAST)],
        cwd=folder,
        env={"XDG_CACHE_HOME": str(folder), "HOME": str(folder)},
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    assert (done.returncode, done.stderr) == (1, "")
    return [one for one in json.loads(done.stdout)["diagnostics"] if one["severity"] == "error"]


@pytest.mark.parametrize("name", PAST)
def test_past_it_a_file_is_refused(refusals, name):
    messages = [one["message"] for one in refusals if Path(one["file"]).parts[0] == name]
    assert any(PAST[name][1] in message for message in messages), messages
