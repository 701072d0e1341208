"""What a seat may know: its survey of the table, and samples of the rest."""
