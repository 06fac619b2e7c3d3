"""Rolls, odds, macros and roll-offs."""
