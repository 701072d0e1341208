"""The second stage: from a tree of text to declarations, expressions and statements."""

from rulekit.syntax.declarations import RuleFile
from rulekit.syntax.sections.top_level import json_schema, parse_rules
from rulekit.syntax.words import RESERVED_WORDS

__all__ = ["RESERVED_WORDS", "RuleFile", "json_schema", "parse_rules"]
