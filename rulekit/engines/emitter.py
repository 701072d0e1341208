"""Writes a core program as the text of a WebAssembly module."""

from __future__ import annotations

from rulekit.core.nodes import Program
from rulekit.engines.fragments import Fragment, Fragments
from rulekit.engines.inlining import plan
from rulekit.engines.kernels import KERNELS
from rulekit.source.limits import MAX_WORDS

_PAGE_WORDS = 8192


def pages(words: int) -> int:
    return max(1, -(-words // _PAGE_WORDS))


def emit(program: Program, exports: tuple[str, ...], watched: bool) -> str:
    """The module exports `memory`, a Fail's `site` and `detail`, and each function by position.

    Memory starts as zeros: the machine writes the program's data.
    """
    fragments = Fragments(program, plan(program, exports, watched), watched)
    size = max(program.size, len(program.data))
    lines = [
        "(module",
        f'(memory (export "memory") {pages(size)} {pages(MAX_WORDS)})',
        '(global $site (export "site") (mut i64) (i64.const 0))',
        '(global $detail (export "detail") (mut i64) (i64.const 0))',
        *(f'(export "{i}" (func {fragments.labels[name]}))' for i, name in enumerate(exports)),
    ]
    needed = list(exports)
    for name in needed:  # which grows as it is read
        if name in KERNELS:
            lines.append(f"(func {fragments.labels[name]} {KERNELS[name]})")
            continue
        fragment = fragments.of(name)
        needed += sorted(fragment.calls.difference(needed))
        lines.append(_function(program, name, fragments.labels[name], fragment))
    return "\n".join([*lines, ")"])


def _function(program: Program, name: str, label: str, fragment: Fragment) -> str:
    function = program.functions[name]
    kinds = ["f64" if each in function.floats else "i64" for each in function.parameters]
    result = {None: "", "int": "i64", "float": "f64"}[function.result]
    return " ".join(
        [
            f"(func {label} (param {' '.join(kinds)}) (result {result})",
            "(local $a i64) (local $b i64) (local $c i64) (local $s i32) (local $t i32)",
            *(f"(local $i{number} i64)" for number in range(fragment.ints)),
            *(f"(local $f{number} f64)" for number in range(fragment.floats)),
            *(f"local.get {number}" for number in range(len(kinds))),
            fragment.text,
            ")",
        ]
    )
