"""Shows games and messages in a terminal."""
