"""Takes the names that a file declares."""

from __future__ import annotations

from rulekit.check.code.members import built_in_members
from rulekit.check.code.names import RESERVED
from rulekit.check.scope import Checker, Meaning, Scope
from rulekit.check.types import Type
from rulekit.syntax import tree


def declare(checker: Checker, name: tree.Name, meaning: Meaning) -> None:
    if name.name in RESERVED:
        checker.refuse_name(name, f"`{name.name}` already has a meaning.")
    else:
        checker.declare(name, meaning)


def claim_member(checker: Checker, holder: str, name: tree.Name) -> bool:
    """Takes a name that is read after a dot."""
    if name.name in built_in_members(Scope(checker, ""), Type(holder)):
        checker.refuse_name(name, f"Every {holder} already has a `{name.name}`.")
        return False
    return checker.claim(holder, name)
