"""The functions of `core/kernels.py` in vector instructions. They give the same results exactly."""

from __future__ import annotations

from rulekit.engines.instructions import TO_BYTES

_PAIRS = range(0, 64, 16)  # the byte offsets of the four pairs in eight words


def _advance(name: str, step: int) -> str:
    return f"local.get {name} i32.const {step} i32.add local.set {name}"


def _address(row: int, index: str) -> str:
    return f"local.get {row} {index} i64.add {TO_BYTES}"


def _pair(at: int) -> str:
    return f"local.get $s v128.load offset={at} local.get $t v128.load offset={at}"


_EIGHT_DIFFER = " ".join(f"{_pair(at)} v128.xor" + " v128.or" * (at > 0) for at in _PAIRS)
_EQUAL_BITS = " ".join(
    f"{_pair(at)} i64x2.eq i64x2.bitmask i32.const {at // 8} i32.shl" + " i32.or" * (at > 0)
    for at in _PAIRS
)
_EIGHT_FIT = "local.get $s i32.const 64 i32.add local.get $end i32.le_u"
_INDEX = "local.get $s i32.const 3 i32.shr_u i64.extend_i32_u local.get 0 i64.sub"
_FIRST_DIFFERENCE = f"""
(param i64 i64 i64 i64) (result i64) (local $s i32) (local $t i32) (local $end i32)
{_address(0, "local.get 2")} local.set $s {_address(1, "local.get 2")} local.set $t
{_address(0, "local.get 3")} local.set $end
block $narrow
  {_EIGHT_FIT} i32.eqz br_if $narrow
  block $found loop $wide
    {_EIGHT_DIFFER} v128.any_true br_if $found
    {_advance("$s", 64)} {_advance("$t", 64)} {_EIGHT_FIT} br_if $wide
    br $narrow
  end end
  {_EQUAL_BITS} i32.const -1 i32.xor i32.ctz i64.extend_i32_u {_INDEX} i64.add return
end
{_INDEX} local.set 2
block $none loop $single
  local.get 2 local.get 3 i64.ge_s br_if $none
  local.get $s i64.load local.get $t i64.load i64.ne if local.get 2 return end
  {_advance("$s", 8)} {_advance("$t", 8)} local.get 2 i64.const 1 i64.add local.set 2
  br $single
end end
local.get 3
"""

_ADD_EIGHT = " ".join(
    f"local.get $t local.get $t v128.load offset={at} local.get $s v128.load offset={at}"
    f" local.get $factor f64x2.mul f64x2.add v128.store offset={at}"
    for at in _PAIRS
)
_ADD_SCALED = f"""
(param i64 i64 f64 i64) (local $s i32) (local $t i32) (local $end i32) (local $factor v128)
local.get 0 {TO_BYTES} local.set $t local.get 1 {TO_BYTES} local.set $s
{_address(0, "local.get 3")} local.set $end local.get 2 f64x2.splat local.set $factor
block $done loop $wide
  local.get $t local.get $end i32.ge_u br_if $done
  {_ADD_EIGHT} {_advance("$s", 64)} {_advance("$t", 64)}
  br $wide
end end
"""

_SUMS = [(f"$sum{at}", at) for at in range(0, 128, 16)]  # sixteen words, kept in registers
_ADD_ROWS = " ".join(
    [
        "(param i64 i64 i64 i64 i64) (local $s i32) (local $t i32) (local $f i32) (local $end i32)",
        "(local $factor v128)",
        *(f"(local {name} v128)" for name, _ in _SUMS),
        f"local.get 0 {TO_BYTES} local.set $t",
        *(f"local.get $t v128.load offset={at} local.set {name}" for name, at in _SUMS),
        f"local.get 2 {TO_BYTES} local.set $t local.get 3 {TO_BYTES} local.set $f",
        f"{_address(2, 'local.get 4')} local.set $end",
        "block $done loop $row local.get $t local.get $end i32.ge_u br_if $done",
        f"{_address(1, 'local.get $t i64.load')} local.set $s",
        "local.get $f v128.load64_splat local.set $factor",
        *(
            f"local.get {name} local.get $s v128.load offset={at} local.get $factor f64x2.mul"
            f" f64x2.add local.set {name}"
            for name, at in _SUMS
        ),
        f"{_advance('$t', 8)} {_advance('$f', 8)} br $row end end",
        f"local.get 0 {TO_BYTES} local.set $t",
        *(f"local.get $t local.get {name} v128.store offset={at}" for name, at in _SUMS),
    ]
)

# For each, all of a function's text but its name.
KERNELS = {"first_difference": _FIRST_DIFFERENCE, "add_scaled": _ADD_SCALED, "add_rows": _ADD_ROWS}
