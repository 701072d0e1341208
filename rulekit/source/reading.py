"""Reads a game's files into one tree: its bases, spreadsheets, drawings, tests and overrides."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from attrs import evolve, field, frozen

from rulekit.source.diagnostics import Report, RuleError, refuse, suggest
from rulekit.source.faces.pictures import Picture, read_pictures
from rulekit.source.faces.words import NamedPicture, settle_faces
from rulekit.source.files import Bundle, BundledFiles, DiskFiles, Files, Reader, TextFiles
from rulekit.source.folders import YAML_SUFFIXES, read_file
from rulekit.source.limits import MAX_EXTENDS_DEPTH
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, spaced
from rulekit.source.overrides import apply_overrides
from rulekit.source.parsing.text import open_page
from rulekit.source.parsing.tree import parse
from rulekit.source.sheets.columns import settle_columns
from rulekit.source.sheets.entries import Sheet
from rulekit.source.sheets.layers import (
    CATALOGS_FROM,
    matched_to_rows,
    read_sheets,
    sheets_named,
    with_sheets,
)
from rulekit.source.variants.merge import merge, without
from rulekit.source.variants.pins import pin_tests

FORMAT_VERSION = 1
_TEST_SECTIONS = ("tests", "set", "definitions", "procedures")


@frozen
class Source:
    root: Mapping  # merged through `extends`, with the overrides applied
    file: str  # as diagnostics show it
    bundle: Bundle = field(hash=False, repr=False)
    overrides: tuple[str, ...] = ()
    art: tuple[str, ...] = field(default=(), repr=False)  # SVG texts, the base's first
    paths: tuple[Path, ...] = field(default=(), eq=False)  # the files read from a disk
    sheets: tuple[Sheet, ...] = field(default=(), eq=False, repr=False)
    named_pictures: tuple[NamedPicture, ...] = field(default=(), eq=False, repr=False)
    # By key, where they were asked for. They are no part of the rules, and so not in the bundle.
    pictures: dict[str, Picture] = field(factory=dict, eq=False, repr=False)

    @property
    def own_sheets(self) -> list[Sheet]:
        """Those that the main file names itself, and does not inherit."""
        return [sheet for sheet in self.sheets if sheet.named_in == Path(self.file).name]


def read_source(
    file: str | Path,
    report: Report,
    overrides: Iterable[str] = (),
    *,
    tests: bool = False,
    pictures: bool = False,
    reader: Reader = read_file,
) -> Source:
    """Reads a rule file, or a shipped game by its name.

    A mistake that leaves the meaning clear is only reported, so that later stages can add theirs.
    `tests` also reads the file that `tests from` names, and `pictures` those of the cards.
    `reader` gives each file's bytes.
    """
    files = DiskFiles(file, report, reader)
    source = _read(files, overrides, tests)
    if not pictures:
        return source
    found = read_pictures(files, source.named_pictures, report)
    return evolve(source, pictures=found, paths=(*files.paths,))


def read_bundle(
    bundle: Bundle, report: Report, overrides: Iterable[str] = (), *, tests: bool = False
) -> Source:
    """Reads a `Source.bundle` again, without touching the disk."""
    return _read(BundledFiles(bundle, report), overrides, tests)


def read_text(
    text: str,
    report: Report,
    overrides: Iterable[str] = (),
    name: str = "rules.yaml",
    *,
    tests: bool = False,
) -> Source:
    return _read(TextFiles(name, text, report), overrides, tests)


def read_tree(name: str, text: str, report: Report) -> Mapping:
    """One file's own tree."""
    page = open_page(name, text, report)
    root = parse(page)
    if not isinstance(root, Mapping):
        message = "This file is empty." if root is None else "This file holds no named sections."
        fix = f"A rule file starts with `rulekit: {FORMAT_VERSION}`; `rulekit new` writes one."
        report.fail(root.place if root else page.place(0, 0), "not-rules", message, fix)
    return root


def _read(files: Files, overrides: Iterable[str], tests: bool) -> Source:
    report, overrides = files.report, tuple(overrides)
    files.open_main()
    chain = _chain(files)
    main = chain[files.main]
    root = Mapping((), main.place, main.flow)
    art: dict[str, str] = {}
    named = sheets_named(chain, report)
    sheets: list[Sheet] = []
    for key, tree in reversed(chain.items()):
        own = without(tree, "extends", "art", "tests from", CATALOGS_FROM)
        new = read_sheets(files, [one for one in named if one.first_in == key], root, own)
        sheets += new
        root = with_sheets(without(root, "tests"), new)
        root = merge(root, matched_to_rows(own, sheets, report), report)
        for name in _names(tree, "art", report):
            if drawing := files.open(name, key, (".svg",)):
                art[drawing] = files.text(drawing)
                open_page(files.shown(drawing), art[drawing], report)
    test_files = []
    for name in _names(main, "tests from", report) if tests else ():
        if other := files.open(name, files.main, YAML_SUFFIXES):
            test_files.append(read_tree(files.shown(other), files.text(other), report))
            root = _add_tests(root, test_files[-1], report)
    root = settle_columns(apply_overrides(root, overrides, report), sheets, report)
    named_in = {files.shown(key): key for key in chain} | {one.file: one.named_in for one in sheets}
    root, pictures = settle_faces(root, named_in)
    for tree in test_files:
        root = pin_tests(root, tree, report)
    drawings, paths = (*art.values(),), (*files.paths,)
    return Source(
        root, files.file, files.bundle, overrides, drawings, paths, (*sheets,), (*pictures,)
    )


def _chain(files: Files) -> dict[str, Mapping]:
    """The main file's tree, then that of each file which the one before extends, by key."""
    report, key = files.report, files.main
    chain: dict[str, Mapping] = {}
    while True:
        tree = chain[key] = read_tree(files.shown(key), files.text(key), report)
        _check_version(tree, report)
        name = tree.get("extends")
        if name is None:
            return chain
        if not isinstance(name, Scalar) or not name.text:
            message = "`extends` names one rule file or one shipped game."
            report.fail(name.place, "bad-path", message, "Write it as `extends: base.yaml`.")
        base = files.open_base(name, key)
        if base is None:
            raise RuleError(report.diagnostics)
        # A path that climbs out of the folder and back has a new key, but the same name.
        shown = [files.shown(each) for each in (*chain, base)]
        if base in chain or shown[-1] in shown[:-1]:
            message = f"These files extend each other in a circle: {' -> '.join(shown)}."
            report.fail(name.place, "extends-cycle", message, "Remove one `extends`.")
        if len(chain) > MAX_EXTENDS_DEPTH:
            message = f"`extends` goes through more than the limit of {MAX_EXTENDS_DEPTH} files."
            report.fail(name.place, "too-deep", message, "Extend a file nearer to the base game.")
        key = base


def _check_version(tree: Mapping, report: Report) -> None:
    version, line = tree.get("rulekit"), f"rulekit: {FORMAT_VERSION}"
    if version is None and tree.pair("rulekit_save"):
        message = "This is a saved game, not a rule file."
        fix = "Go on with it by `rulekit play --resume FILE`, or see it by `rulekit replay FILE`."
        refuse(tree.place, "not-rules", message, fix)
    if version is None:
        message = "This file does not say which version of the rule format it uses."
        # Checking some other kind of YAML file any further would only give noise.
        tell = report.error if tree.pair("players") or tree.pair("extends") else report.fail
        tell(tree.place, "format-version", message, f"Start it with the line `{line}`.")
    elif not isinstance(version, Scalar) or not re.fullmatch(r"[1-9][0-9]{0,8}", version.text):
        message = "`rulekit` is the version of the rule format: a whole number."
        report.error(version.place, "format-version", message, f"Write: {line}")
    elif int(version.text) > FORMAT_VERSION:
        message = f"This file is in format {version.text}, and this rulekit reads {FORMAT_VERSION}."
        report.fail(version.place, "newer-format", message, "Install a newer rulekit.")


def _names(tree: Mapping, key: str, report: Report) -> list[Scalar]:
    """The file names under a key: one, or a list."""
    node = tree.get(key)
    items: tuple[Node, ...] = node.items if isinstance(node, Sequence) else (node,) if node else ()
    names = []
    for item in items:
        if isinstance(item, Scalar) and item.text:
            names.append(item)
        else:
            message = f"`{key}` names a file, or a list of files."
            report.error(item.place, "bad-path", message, "Give the path from this file's folder.")
    return names


def _add_tests(root: Mapping, tree: Mapping, report: Report) -> Mapping:
    """Adds a file's tests and their helpers, which may not change the game that they test."""
    for key, section in tree.pairs:
        if key.text not in _TEST_SECTIONS:
            message = f"A file of tests cannot hold `{key.text}`."
            report.error(key.place, "not-in-tests", message, suggest(key.text, _TEST_SECTIONS))
        elif isinstance(section, Mapping):
            if key.text == "set":
                continue  # it is laid on the tests, once the game is final
            old = root.get(key.text)
            taken = (
                {spaced(n.text): n.place for n, _ in old.pairs} if isinstance(old, Mapping) else {}
            )
            for name, _ in section.pairs:
                if at := taken.get(spaced(name.text)):
                    message = f"`{name.text}` is given twice: it is also at {at.file}:{at.line}."
                    report.error(name.place, "duplicate-key", message, "Keep one, or rename one.")
            root = merge(root, Mapping(((key, without(section, *taken)),), key.place), report)
        elif not isinstance(section, Scalar) or section.text:
            message = f"`{key.text}` holds named entries."
            report.error(section.place, "not-in-tests", message, "Write each as `name: ...`.")
    return root
