"""A table in the browser, drawn from the rule file alone, that follows the file as it is edited."""

from rulekit.web.server import serve

__all__ = ["serve"]
