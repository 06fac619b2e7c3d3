"""Campaigns and their channels, recaps, standings and records."""
