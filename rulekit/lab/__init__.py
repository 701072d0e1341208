"""The balance lab: experiments with bots, and what they show. Importing it costs nothing."""
