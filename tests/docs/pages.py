"""Reads the manual: its code blocks, inline code, headings and links."""

import re
from functools import cache
from pathlib import Path

from attrs import frozen
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@frozen
class Block:
    language: str  # empty for an indented block
    marks: dict[str, str]  # what follows the language, as in ```yaml file=garden.yaml
    text: str
    heading: str


def name_of(page):
    return str(page.relative_to(ROOT))


@cache
def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def _inline(page):
    return (child for token in _tokens(page) for child in token.children or ())


def blocks(page):
    found, heading, tokens = [], "", _tokens(page)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[index + 1].content
        elif token.type in ("fence", "code_block"):
            language, *words = token.info.split() or [""]
            marks = dict(word.partition("=")[::2] for word in words)
            found.append(Block(language, marks, token.content, heading))
    return found


def inline_code(page):
    return [token.content for token in _inline(page) if token.type == "code_inline"]


def links(page):
    found = (token.attrs.get("href") or token.attrs.get("src") for token in _inline(page))
    return [link for link in found if link]


def anchors(page):
    tokens = _tokens(page)
    titles = (tokens[at + 1].content for at, one in enumerate(tokens) if one.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
