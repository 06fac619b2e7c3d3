import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LocalServer

from bot.chat.transport.uploads import fetch_upload


async def test_an_upload_is_fetched_and_an_error_page_is_not_taken_for_one():
    async def roster(_):
        return web.Response(body=b"10 Battle Sisters")

    app = web.Application()
    app.router.add_get("/list.txt", roster)
    async with LocalServer(app) as server:
        assert await fetch_upload(str(server.make_url("/list.txt"))) == b"10 Battle Sisters"
        with pytest.raises(aiohttp.ClientResponseError):
            await fetch_upload(str(server.make_url("/gone.txt")))
