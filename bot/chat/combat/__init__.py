"""Attacks, saves and Morale."""
