"""Looks for secrets that get out, by playing pairs of worlds that differ only in one."""

from rulekit.lab.leaks.finding import Leak, find_leaks

__all__ = ["Leak", "find_leaks"]
