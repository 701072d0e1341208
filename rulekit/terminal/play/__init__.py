"""`rulekit play` and `rulekit replay` in a terminal."""
