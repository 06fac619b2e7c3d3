"""Mustering, and saved armies."""
