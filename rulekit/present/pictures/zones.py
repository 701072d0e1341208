"""Draws each zone that has a `picture`, from one seat's view."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rulekit.check.model import Rules
from rulekit.check.types import ENTRY
from rulekit.present.pictures.art import read_art
from rulekit.present.pictures.picture import Band, Item, draw_picture


def zone_pictures(
    rules: Rules, art_texts: Iterable[str], view: Mapping[str, Any]
) -> dict[str, str]:
    """An SVG by file name, such as `ann-sketch.svg`, in the order of the view's zones.

    Pieces that the view hides are left out.
    """
    zones = [
        (zone, picture) for zone in view["zones"] if (picture := rules.zones[zone["name"]].picture)
    ]
    art = read_art(art_texts) if zones else {}
    pictures: dict[str, str] = {}
    for zone, picture in zones:
        name = zone["name"].replace("_", " ")
        whose = "" if zone["owner"] is None else rules.players[zone["owner"]].name
        title = f"{whose}'s {name}" if whose else name.capitalize()
        stem = "-".join(re.findall(r"[^\W_]+", f"{whose} {name}".lower())) or "picture"
        while f"{stem}.svg" in pictures:  # names that differ only in case or punctuation
            stem += "_"
        pictures[f"{stem}.svg"] = draw_picture(title, _bands(rules, picture, zone["pieces"]), art)
    return pictures


def _bands(
    rules: Rules, picture: tuple[str, str], pieces: Iterable[Mapping[str, Any]]
) -> list[Band]:
    catalog, field = picture
    entries = {entry.name: entry for entry in rules.entries}
    items: dict[object, list[Item]] = {}
    for piece in pieces:
        if entry := entries.get(piece.get("kind", "")):
            face = entry.faces[min(piece["level"], len(entry.faces)) - 1]
            items.setdefault(face.fields.get(field), []).append(Item(entry.name, entry.title))
    return [
        Band(band.name, band.title, items.get((ENTRY, band.id), []))
        for band in rules.entries
        if band.catalog == catalog
    ]
