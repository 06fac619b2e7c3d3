"""The rules of both games, with no I/O, clock or randomness of their own."""
