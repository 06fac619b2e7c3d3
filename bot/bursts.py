"""Taking a burst of interactions through each step together, which costs less than taking them one by one."""

import asyncio


async def let_others_catch_up(turns: int = 1) -> None:
    """Wait for turns of the event loop, which take next to no time when nothing else is going on.

    Doing one step for every interaction and then the next keeps each step in the processor's cache.
    """
    for _ in range(turns):
        await asyncio.sleep(0)
