"""The first stage: from rule files as people save them to one tree of text with places."""

from rulekit.source.diagnostics import (
    Diagnostic,
    InputError,
    Report,
    RuleError,
    refuse,
    refuse_option,
    suggest,
)
from rulekit.source.files import Bundle
from rulekit.source.folders import cache_folder, data_folder, find_rule_files, shipped_games
from rulekit.source.nodes import Mapping, Node, Place, Scalar, Sequence
from rulekit.source.reading import Source, read_bundle, read_source, read_text
from rulekit.source.writing import write_atomically, write_parameters

__all__ = [
    "Bundle",
    "Diagnostic",
    "InputError",
    "Mapping",
    "Node",
    "Place",
    "Report",
    "RuleError",
    "Scalar",
    "Sequence",
    "Source",
    "cache_folder",
    "data_folder",
    "find_rule_files",
    "read_bundle",
    "read_source",
    "read_text",
    "refuse",
    "refuse_option",
    "shipped_games",
    "suggest",
    "write_atomically",
    "write_parameters",
]
