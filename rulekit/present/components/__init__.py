"""The pieces that a real table needs: how many of each, and what is printed on them."""
