"""Logging that keeps tokens out."""

import logging
import re

# An error from aiohttp quotes its address, and a reply's address holds a token that can post as the bot.
_TOKEN_IN_ADDRESS = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?']+")


class TokenHidingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN_IN_ADDRESS.sub(r"\1…", super().format(record))


def start_logging() -> None:
    """Our own notices, and every library's warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(TokenHidingFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
