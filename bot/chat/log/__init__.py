"""Reading, adding to and exporting a game's log."""
