"""Files as they are saved, `extends`, overrides, bundles, and what a rule file may name."""

import json
import os
import pickle
import re
from pathlib import Path

import pytest
import yaml

from rulekit.source import (
    InputError,
    Report,
    RuleError,
    find_rule_files,
    limits,
    read_bundle,
    read_source,
    read_text,
    shipped_games,
)
from tests.source.trees import SAMPLE, plain, read

MEANT = yaml.load(SAMPLE, yaml.BaseLoader)
VARIANT = "rulekit: 1\nextends: base.yaml\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("base.yaml", SAMPLE)


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def load(file, *overrides, **options):
    report = Report()
    source = read_source(file, report, overrides, **options)
    report.raise_errors()
    return source


def mistake(file, *overrides, kind=RuleError, **options):
    with pytest.raises(RuleError) as caught:
        load(file, *overrides, **options)
    assert caught.type is kind
    [found] = caught.value.diagnostics
    return str(found)


SAVED = {
    **{name: SAMPLE.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32", "cp1252")},
    "utf-16-be": ("\ufeff" + SAMPLE).encode("utf-16-be"),
    "utf-16 with no mark": SAMPLE.encode("utf-16-le"),
    "crlf": SAMPLE.replace("\n", "\r\n"),
    "cr": SAMPLE.replace("\n", "\r"),
    "no final newline": SAMPLE.rstrip(),
    "trailing space": SAMPLE.replace("\n", " \t\n"),
    "markers": f"\n\n---\n{SAMPLE}\n---\n\n",
    "pasted with its fence": f"```yaml\n{SAMPLE}```\n",
    "wide indent": re.sub(r"(?m)^ {2,8}", lambda indent: indent[0] * 2, SAMPLE),
    "non-breaking indent": SAMPLE.replace("  ", "\xa0\xa0"),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_means_the_same(form):
    assert plain(load(save("my games/é.yml", SAVED[form])).root) == MEANT


def test_damaged_text_is_not_read_as_another_encoding():
    save("a.yaml", "rulekit: 1\nname: éé ".encode() + b"\xe9\n")
    assert mistake("a.yaml").startswith("a.yaml:2:10: error[bad-encoding]")
    assert "not a plain text file" in mistake(save("b.yaml", b"PK\3\4\x14\0\0\0\x08\0\0\0"))


@pytest.mark.parametrize("name", shipped_games())
def test_shipped_games_load_by_name_and_are_plain_yaml(name):
    text = shipped_games()[name].read_text(encoding="utf-8")
    assert text in load(name, tests=True).bundle["files"].values()
    assert plain(read(text)[0]) == yaml.load(text, yaml.BaseLoader)


def test_an_unusable_file_is_an_input_error():
    assert "play --resume" in mistake(save("a.json", '{"rulekit_save": 1}'), kind=InputError)
    os.mkfifo("pipe.yaml")
    assert "Did you mean `base.yaml`?" in mistake("bsae.yaml", kind=InputError)
    assert "Did you mean `base.yaml`?" in mistake("base", kind=InputError)
    assert "Did you mean `duel`?" in mistake("duell", kind=InputError)
    assert "write just `duel`" in mistake("games/duel.yaml", kind=InputError)
    assert "It is a folder" in mistake(".", kind=InputError)
    assert "not a regular file" in mistake("pipe.yaml", kind=InputError)


@pytest.mark.parametrize(
    ("line", "words"),
    [("", "`rulekit: 1`"), ("rulekit: 1.0", "whole number"), ("rulekit: 2", "newer rulekit")],
)
def test_each_file_states_its_format(line, words):
    save("base.yaml", f"{line}\nname: A\n")
    found = mistake(save("a.yaml", VARIANT))
    assert found.startswith("base.yaml:") and words in found


def test_a_variant_merges_with_its_base():
    save("base.yaml", SAMPLE + "art: a.svg\ntests: {old: x}\ntests from: gone.yaml\n")
    save("a.svg", "<svg>a</svg>")
    save("more/b.svg", "<svg>b</svg>")
    changes = """\
rulekit: 1
extends: ../base.yaml
art: [b.svg]
players: [East]
params: {new: 3, start hp: 5, heal: {range: 0..2}}
catalogs:
  spells:
    flood: (removed)
    burn: {sequence: [air]}
"""
    source = load(save("more/v.yaml", changes), tests=True)
    assert plain(source.root) == MEANT | {
        "players": ["East"],
        "params": {
            "start_hp": {"value": "5", "range": "5..20"},
            "heal": {"value": "1", "range": "0..2"},
            "new": "3",
        },
        "catalogs": {
            "spells": {"burn": MEANT["catalogs"]["spells"]["burn"] | {"sequence": ["air"]}}
        },
    }
    assert source.root.get("params").names() == ["start_hp", "heal", "new"]
    start = source.root.get("params").get("start_hp")
    assert [value.place.file for _, value in start.pairs] == ["more/v.yaml", "base.yaml"]
    assert source.art == ("<svg>a</svg>", "<svg>b</svg>")
    assert len(source.paths) == 4 and all(path.is_file() for path in source.paths)


def test_an_empty_heading_changes_nothing():
    assert plain(load(save("a.yaml", VARIANT + "params:\n")).root) == MEANT


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("extends: base.yaml\nparams: {heel: (removed)}", "Did you mean `heal`?"),
        ("extends: a.yaml", "circle: a.yaml -> a.yaml"),
        ("extends: bass.yaml", "a.yaml:2:10: error[missing-file]"),
        ("extends: base", "write `base.yaml`"),
        ("extends: [base.yaml]", "one rule file"),
        ("extends: /base.yaml", "not a relative path"),
        ("extends: C:\\base.yaml", "not a relative path"),
        ("extends: notes.txt", "not a relative path to a .yaml or .yml file"),
        ("extends: link.yaml", "link to another kind of file"),
        ("extends: pipe.yaml", "not a regular file"),
        ("art: base.yaml", "to a .svg file"),
        ("art: [[a.svg]]", "a list of files"),
        ("art: escape.svg", "escape.svg:1:6: error[control-character]"),
    ],
)
def test_what_a_file_may_not_name(lines, words):
    Path("link.yaml").symlink_to(save("notes.txt", SAMPLE))
    os.mkfifo("pipe.yaml")
    save("escape.svg", "<svg>\x1b</svg>")
    assert words in mistake(save("a.yaml", f"rulekit: 1\n{lines}\n"))


def test_limits_on_files():
    full = "#" * limits.MAX_FILE_BYTES
    assert load(save("a.yaml", (SAMPLE + full).encode()[: len(full)])).root.get("name")
    assert "limit of 1 MB" in mistake(save("a.yaml", SAMPLE + full))
    large = ", ".join(save(f"{n}.svg", full) for n in range(4))
    assert "4 MB in all" in mistake(save("a.yaml", f"rulekit: 1\nart: [{large}]"))
    many = ", ".join(save(f"{n}.svg", "<svg/>") for n in range(limits.MAX_FILES))
    assert "64 files at most" in mistake(save("a.yaml", f"rulekit: 1\nart: [{many}]"))
    save("0.yaml", SAMPLE)
    for n in range(limits.MAX_EXTENDS_DEPTH + 1):
        save(f"{n + 1}.yaml", f"rulekit: 1\nextends: {n}.yaml")
    assert plain(load("16.yaml").root) == MEANT
    assert "limit of 16 files" in mistake("17.yaml")


def test_tests_are_read_only_on_request_and_cannot_change_the_game():
    save("a.yaml", "rulekit: 1\ntests from: t.yaml\ntests: {one: x}\ndefinitions: {d: 1}")
    assert load("a.yaml").root.names() == ["rulekit", "tests", "definitions"]
    save("t.yaml", "tests: {two: y}\nprocedures: {p: z}")
    root = plain(load("a.yaml", tests=True).root)
    assert (root["tests"], root["procedures"]) == ({"one": "x", "two": "y"}, {"p": "z"})
    save("t.yaml", "definitions: {d: 2}")
    assert "also at a.yaml:4" in mistake("a.yaml", tests=True)
    save("t.yaml", "params: {d: 2}")
    assert "cannot hold `params`" in mistake("a.yaml", tests=True)


def test_a_bundle_needs_no_disk(tmp_path, monkeypatch):
    save("base.yaml", "rulekit: 1\nextends: duel\nart: a.svg")
    save("a.svg", "<svg/>")
    source = load(tmp_path / save("v/a.yaml", "rulekit: 1\nextends: ../base.yaml"), "name=B")
    saved = json.dumps(source.bundle)
    assert str(tmp_path) not in saved and str(shipped_games()["duel"].parent) not in saved
    assert pickle.loads(pickle.dumps(source)) == source
    with monkeypatch.context() as patch:
        patch.delattr(Path, "open")
        again = read_bundle(json.loads(saved), Report(), source.overrides)
    assert (plain(again.root), again.art) == (plain(source.root), source.art)
    assert again.bundle == source.bundle


@pytest.mark.parametrize("bundle", [None, {}, {"file": "a", "files": {"a": 1}, "shipped": {}}])
def test_a_damaged_bundle_is_an_input_error(bundle):
    with pytest.raises(InputError, match="damaged"):
        read_bundle(bundle, Report())


def test_a_reader_supplies_every_file():
    old = {Path("gone.yaml"): VARIANT.encode(), Path("base.yaml"): b"rulekit: 1\nname: Old"}
    assert load("gone.yaml", reader=old.get).root.get("name").text == "Old"


def test_a_text_can_extend_only_a_shipped_game():
    assert read_text("rulekit: 1\nextends: duel", Report()).root.get("name").text == "Duel"
    with pytest.raises(RuleError, match="no file `base"):
        read_text(VARIANT, Report())


@pytest.mark.parametrize(
    ("override", "path", "value"),
    [
        ("start_hp=5", "params.start_hp", {"value": "5", "range": "5..20"}),
        ("start hp = -5", "params.start_hp.value", "-5"),
        ("heal=no", "params.heal", "no"),
        ("start_hp.range=1..9", "params.start_hp.range", "1..9"),
        ("name='A: b'", "name", "A: b"),
        ("spells.burn.sequence=[a,b]", "catalogs.spells.burn.sequence", ["a", "b"]),
        ("catalogs.spells.burn.text={n} #1: a=b", "catalogs.spells.burn.text", "{n} #1: a=b"),
        ("spells.burn.effect=if x:\n  y", "catalogs.spells.burn.effect", "if x:\n  y"),
        ("spells.flood.sequence=[a]", "catalogs.spells.flood.sequence", ["a"]),
        ("spells.burn.cost={a: 1}", "catalogs.spells.burn.cost", {"a": "1"}),
        ("heal=(removed)", "params", {"start_hp": {"value": "10", "range": "5..20"}}),
    ],
)
def test_overrides(override, path, value):
    found = plain(load("base.yaml", override).root)
    for step in path.split("."):
        found = found[step]
    assert found == value


def test_an_override_has_a_place_and_a_line_to_quote():
    report = Report()
    root = read_source("base.yaml", report, ["heal=2", "players=[A, B]"]).root
    place = root.get("players").items[1].place
    assert (place.file, place.line, place.column) == ("--set", 2, 13)
    assert report.line_at(place) == "players=[A, B]"


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("heal", "`--set heal=VALUE`"),
        ("heal=", "`--set heal=VALUE`"),
        ("=3", "`--set NAME=VALUE`"),
        ("strat_hp=3", "Did you mean `start_hp`?"),
        ("zzz=3", "Use one of: start_hp, heal,"),
        ("spells.brun.text=a", "--set:1:8: error[bad-override]: `spells` has no `brun`."),
        ("spells.burn.seqence=[a]", "Did you mean `sequence`?"),
        ("name.first=a", "`name` has no `first`"),
        ("players=[a", "--set:1:9: error[unclosed-bracket]"),
        ("players=[!a]", 'Write: players=["!a"]'),
        ("name=\x1b[0m", "U+001B"),
    ],
)
def test_a_bad_override_is_an_input_error(override, words):
    assert words in mistake("base.yaml", override, kind=InputError)


def test_finding_rule_files():
    save("notes.yaml", "jobs:\n  rulekit: 1")
    save(".hidden/a.yaml", SAMPLE)
    save("env/pyvenv.cfg", "")
    save("env/a.yaml", SAMPLE)
    assert find_rule_files([]) == [Path("base.yaml")]
    save("games/more/b.yml", SAMPLE.encode("utf-16"))
    assert find_rule_files([]) == [Path("games/more/b.yml")]
    assert find_rule_files(["games", "duel"]) == [Path("games/more/b.yml"), Path("duel")]
