"""Fetching a file that was put in a form.

discord.py makes an Attachment only for a form that it keeps in memory, and ours must outlive a restart.
"""

import aiohttp

_TIMEOUT = aiohttp.ClientTimeout(total=60)


async def fetch_upload(address: str) -> bytes:
    async with aiohttp.request("GET", address, raise_for_status=True, timeout=_TIMEOUT) as response:
        return await response.read()
