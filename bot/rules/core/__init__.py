"""What every rule set shares: pieces, turns, seats, the log and undo."""
