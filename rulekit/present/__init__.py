"""What a person is shown, as plain data that every front end draws: words, scenes and pieces."""
