"""Sets of cells as bits, so that a test is put to a whole board at once. Cell N is bit N - 1."""
