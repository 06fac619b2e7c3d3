"""Waiting for another process."""

import asyncio

TIMEOUT = 60  # seconds; generous, since only a failure waits this long


async def until(condition):
    """The first true value of `condition()`."""
    async with asyncio.timeout(TIMEOUT):
        while not (value := condition()):
            await asyncio.sleep(0.005)
    return value
