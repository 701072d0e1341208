"""`rulekit matchups`: decks played against one another."""
