"""The one way to tell a player no."""


class Refusal(Exception):
    """Nothing was changed. The text names the cause and the way forward.

    It is plain text and may quote what the player typed: whoever shows it escapes it.
    """
