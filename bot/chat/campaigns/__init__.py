"""Recaps, standings and records."""
