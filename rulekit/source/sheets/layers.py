"""Reads the spreadsheets that `catalogs from` names, and lays them under the rule file's keys."""

from __future__ import annotations

from attrs import evolve, frozen

from rulekit.source.diagnostics import Report, RuleError, suggest
from rulekit.source.files import Files
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, spaced
from rulekit.source.sheets.entries import Sheet, read_entries
from rulekit.source.sheets.grid import SUFFIXES, read_grid
from rulekit.source.sheets.vocabulary import Vocabulary, folded
from rulekit.source.variants.merge import REMOVED

CATALOGS_FROM = "catalogs from"


@frozen
class Named:
    """A variant's sheet takes the place of its base's, and so lies under the base's keys too."""

    catalog: Scalar
    path: Scalar
    named_in: str  # the key of the last rule file that names a sheet for the catalog
    first_in: str  # and of the first


def sheets_named(chain: dict[str, Mapping], report: Report) -> list[Named]:
    """`chain` has the main file's tree first, and then its bases'."""
    found: dict[str, Named] = {}
    fix = "Write it as `catalogs from: {cards: cards.csv}`."
    for key, tree in reversed(chain.items()):
        node = tree.get(CATALOGS_FROM)
        if node is not None and not isinstance(node, Mapping):
            report.fail(node.place, "wrong-form", "This needs a catalog's name and its file.", fix)
        for catalog, path in node.pairs if node else ():
            old = found.get(name := spaced(catalog.text))
            if not isinstance(path, Scalar) or not path.text:
                report.fail(path.place, "bad-path", "A catalog comes from one file.", fix)
            if path.text != REMOVED:
                found[name] = Named(catalog, path, key, old.first_in if old else key)
            elif found.pop(name, None) is None:
                message = f"There is no `{catalog.text}` here to remove."
                report.error(catalog.place, "nothing-to-remove", message, "Delete this line.")
    return list(found.values())


def read_sheets(files: Files, named: list[Named], *trees: Mapping) -> list[Sheet]:
    """The code in `trees` decides how headers and names are spelt."""
    if not named:
        return []
    report, words, sheets = files.report, Vocabulary(*trees), []
    for one in named:
        key = files.open(one.path, one.named_in, SUFFIXES)
        if key is None:  # without its entries, all that could be said of the rules is noise
            raise RuleError(report.diagnostics)
        file = files.shown(key)
        grid = read_grid(file, files.text(key), one.catalog.text, words, report)
        parts = read_entries(one.catalog, file, grid, words, report)
        sheets.append(Sheet(one.catalog, file, key, one.named_in, grid, *parts))
    return sheets


def with_sheets(root: Mapping, sheets: list[Sheet]) -> Mapping:
    """Each sheet takes the place of any catalog of its name, but for that one's `defaults`."""
    for sheet in sheets:
        catalogs = root.get("catalogs")
        if not isinstance(catalogs, Mapping):
            catalogs = Mapping((), sheet.catalog.place)
        old, entries = catalogs.get(sheet.catalog.text), sheet.entries
        defaults = old.pair("defaults") if isinstance(old, Mapping) else None
        if defaults and not entries.pair("defaults"):
            entries = evolve(entries, pairs=(defaults, *entries.pairs))
        section = Scalar("catalogs", sheet.catalog.place)
        root = replaced(root, section, replaced(catalogs, sheet.catalog, entries))
    return root


def replaced(mapping: Mapping, key: Scalar, value: Node) -> Mapping:
    """With this value under the key, which is added last if it is new."""
    old = mapping.pair(key.text)
    pairs = [(pair[0], value) if pair is old else pair for pair in mapping.pairs]
    return evolve(mapping, pairs=(*pairs, *[(key, value)] * (old is None)))


def matched_to_rows(tree: Mapping, sheets: list[Sheet], report: Report) -> Mapping:
    """Under `catalogs`, `Fire Imp` and `fire_imp` both mean the sheet's row of that name."""
    for sheet in sheets:
        section = tree.pair("catalogs")
        if not (section and isinstance(catalogs := section[1], Mapping)):
            break
        own = catalogs.get(sheet.catalog.text)
        if isinstance(own, Sequence) and own.place.file == sheet.catalog.place.file:
            message = f"This list would take the place of all the entries in `{sheet.file}`."
            fix = "To add entries to the sheet's, write each as a key: `name: {}`."
            report.error(own.place, "wrong-form", message, fix)
        if isinstance(own, Mapping):
            rows = {name.lower(): name for name in sheet.rows}
            pairs = tuple((_row_key(key, rows, sheet, report), value) for key, value in own.pairs)
            tree = replaced(
                tree, section[0], replaced(catalogs, sheet.catalog, evolve(own, pairs=pairs))
            )
    return tree


def _row_key(key: Scalar, rows: dict[str, str], sheet: Sheet, report: Report) -> Scalar:
    if name := rows.get(folded(key.text)):
        return evolve(key, text=name)
    if key.text != "defaults" and (fix := suggest(folded(key.text), sheet.rows)).startswith("Did"):
        message = f"`{sheet.file}` has no row `{key.text}`, so this is a new entry."
        report.warning(key.place, "no-such-row", message, fix)
    return key
