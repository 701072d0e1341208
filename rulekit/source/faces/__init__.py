"""What cards' faces ask of a game's files: fields of plain words, and pictures."""
