"""Getting interactions in from Discord, and replies out to it."""
