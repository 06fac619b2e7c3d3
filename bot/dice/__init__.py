"""Dice: where they come from, how players write them, and their exact odds."""
