"""Games in progress, for every front end: seats, bots, undo, pauses, saves and edited files."""
