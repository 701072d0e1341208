"""What goes where on a card, for the terminal, the table and the print sheets alike."""
