"""The trained bot: what it looks at in a game, how it practises, and where its weights are kept."""
