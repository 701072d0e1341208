"""Keeps the list of codes in the docs true."""

import ast
import re
from pathlib import Path

from rulekit.lower.problems import _WORDS

ROOT = Path(__file__).parents[2]
TELLERS = re.compile(r"_?(error|warning|fail|refuse|mistake|tell|Diagnostic|ask_for_quotes)")


def codes_in(node):
    """A code is the first lower-case word or two that a call which reports is given."""
    if isinstance(node, ast.Call) and TELLERS.fullmatch(ast.unparse(node.func).split(".")[-1]):
        parts, shape = node.args, "[a-z]+(-[a-z]+)*"
    elif isinstance(node, ast.Assign) and re.match("(code|_CODE)", ast.unparse(node).lstrip("(")):
        parts, shape = getattr(node.value, "elts", [node.value]), "[a-z]+(-[a-z]+)+"
    elif isinstance(node, ast.Return) and isinstance(node.value, ast.Tuple):
        parts, shape = node.value.elts[:1], "[a-z]+(-[a-z]+)+"
    else:
        return []
    texts = [one.value for one in parts if isinstance(one, ast.Constant)]
    others = ("error", "warning", "endings")
    words = [text for text in texts if isinstance(text, str) and text not in others]
    return [word for word in words[:1] if re.fullmatch(shape, word)]


def test_the_docs_list_every_code_and_no_other():
    used = {code for code, _, _ in _WORDS.values()}
    for path in (ROOT / "rulekit").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            used.update(codes_in(node))
    page = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `([a-z-]+)` \|", page, re.MULTILINE)
    assert sorted(listed) == sorted(used)
