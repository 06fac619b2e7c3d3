"""Turning a saved file into text."""

# Left to choose among every encoding, a detector misreads a file with only one or two accents in it.
_NOTEPAD_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def decoded(data: bytes) -> str:
    """Text in any of the encodings that Notepad saves. Bytes that are not text become U+FFFD."""
    import chardet  # it is large, and workers read the uploads, so the bot itself seldom needs it

    detected = chardet.detect(data, include_encodings=_NOTEPAD_ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(detected["encoding"] or "utf-8", errors="replace")
