"""Faithkeeper, a Discord referee for two tabletop rule sets."""
