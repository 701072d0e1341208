"""The WebAssembly text for each operator of the core, its operands being on the stack.

Every function has the scratch locals $a, $b and $c (i64) and $s and $t (i32). Nothing else is
evaluated while they hold a value, so they can be shared.
"""

from __future__ import annotations

from rulekit.core.nodes import BinaryOp, UnaryOp

# These leave an i32. Each has its opposite beside it; for floats a NaN makes both false.
TESTS: dict[BinaryOp, tuple[str, str]] = {
    "eq": ("i64.eq", "i64.ne"),
    "ne": ("i64.ne", "i64.eq"),
    "lt": ("i64.lt_s", "i64.ge_s"),
    "le": ("i64.le_s", "i64.gt_s"),
    "gt": ("i64.gt_s", "i64.le_s"),
    "ge": ("i64.ge_s", "i64.lt_s"),
    "feq": ("f64.eq", "f64.ne"),
    "fne": ("f64.ne", "f64.eq"),
    "flt": ("f64.lt", "f64.lt i32.eqz"),
    "fle": ("f64.le", "f64.le i32.eqz"),
    "fgt": ("f64.gt", "f64.gt i32.eqz"),
    "fge": ("f64.ge", "f64.ge i32.eqz"),
}

_A, _B, _C = "local.get $a", "local.get $b", "local.get $c"


def _division(small: str, trivial: str, general: str) -> str:
    """Divides, by the much quicker 32-bit instruction if it can, and with no trap on 0 or -1."""
    return (
        f"local.set $b local.tee $a {_B} i64.const 1 i64.sub i64.or i64.const 0x80000000 i64.lt_u"
        f" if (result i64) {_A} i32.wrap_i64 {_B} i32.wrap_i64 {small} i64.extend_i32_u"
        f" else {_B} i64.const 1 i64.add i64.const 2 i64.lt_u"
        f" if (result i64) {trivial} else {general} end end"
    )


# WebAssembly rounds towards zero, which is not down when remainder and divisor differ in sign.
_ROUNDED_UP = (
    f"{_A} {_B} i64.rem_s local.tee $c {_B} i64.xor i64.const 0 i64.lt_s"
    f" {_C} i64.const 0 i64.ne i32.and"
)

BINARY: dict[BinaryOp, str] = {
    "add": "i64.add",
    "sub": "i64.sub",
    "mul": "i64.mul",
    "div": _division(
        "i32.div_u",
        f"{_A} {_B} i64.mul",
        f"{_A} {_B} i64.div_s {_ROUNDED_UP} i64.extend_i32_u i64.sub",
    ),
    "rem": _division(
        "i32.rem_u", "i64.const 0", f"{_B} i64.const 0 {_ROUNDED_UP} select {_C} i64.add"
    ),
    "wadd": "i64.add",
    "wmul": "i64.mul",
    "min": f"local.set $b local.tee $a {_B} {_A} {_B} i64.lt_s select",
    "max": f"local.set $b local.tee $a {_B} {_A} {_B} i64.gt_s select",
    "and": "i64.and",
    "or": "i64.or",
    "xor": "i64.xor",
    "shl": "i64.shl",
    "shr": "i64.shr_u",
    "fadd": "f64.add",
    "fsub": "f64.sub",
    "fmul": "f64.mul",
    "fdiv": "f64.div",
    **{op: f"{test} i64.extend_i32_u" for op, (test, _) in TESTS.items()},
}

UNARY: dict[UnaryOp, str] = {
    "count_bits": "i64.popcnt",
    "low_bit": "i64.ctz",
    "drop_low": f"local.tee $a {_A} i64.const 1 i64.sub i64.and",
    "bit_length": "i64.clz local.set $a i64.const 64 local.get $a i64.sub",
    "to_float": "f64.convert_i64_s",
    "to_int": "i64.trunc_sat_f64_s",
    "sqrt": "f64.sqrt",
    "fabs": "f64.abs",
}

GIVES_FLOAT = frozenset({"fadd", "fsub", "fmul", "fdiv", "to_float", "sqrt", "fabs"})
TO_BYTES = "i32.wrap_i64 i32.const 3 i32.shl"
UNROLLED_WORDS = 32  # as many as fit in the vector registers


def by_constant(op: BinaryOp, divisor: int) -> str:
    """Div or rem by a positive constant, with no branch."""
    if divisor.bit_count() == 1:
        if op == "div":
            return f"i64.const {divisor.bit_length() - 1} i64.shr_s"
        return f"i64.const {divisor - 1} i64.and"
    # For a negative a, a // d is ~(~a // d).
    quotient = (
        f"{_A} i64.const 63 i64.shr_s local.tee $b i64.xor"
        f" i64.const {divisor} i64.div_u {_B} i64.xor"
    )
    if op == "div":
        return f"local.tee $a {quotient}"
    return f"local.tee $a {_A} {quotient} i64.const {divisor} i64.mul i64.sub"


def unrolled_copy(words: int) -> str:
    """Takes two byte addresses. It loads all before it stores any, as the ranges may overlap."""
    # A wide load stalls on words that were just stored one by one, so short rows go word by word.
    wide = words // 2 * 2 if words > 4 else 0
    parts = [("v128", word * 8) for word in range(0, wide, 2)]
    parts += [("i64", word * 8) for word in range(wide, words)]
    loads = (f"local.get $t local.get $s {kind}.load offset={at}" for kind, at in parts)
    stores = (f"{kind}.store offset={at}" for kind, at in reversed(parts))
    return " ".join(("local.set $s local.set $t", *loads, *stores))


def jump_table(labels: list[str], default: str) -> str:
    count = len(labels)
    return (
        f"local.tee $a i32.wrap_i64 i32.const {count} {_A} i64.const {count} i64.lt_u select"
        f" br_table {' '.join(labels)} {default}"
    )
