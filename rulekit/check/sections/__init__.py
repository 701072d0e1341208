"""Checks the sections of a rule file, and fills in `Rules` from them."""
