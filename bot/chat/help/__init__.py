"""Help for a newcomer, and the rules."""
