"""Starting and ending a game, its seats, its phases and its board."""
