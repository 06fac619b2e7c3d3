"""Turning a saved file into text."""

from bs4.dammit import UnicodeDammit


def decoded(data: bytes) -> str:
    """Text in any of the encodings that Notepad saves."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
