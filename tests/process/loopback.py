"""A Discord on 127.0.0.1. It applies no rate limit or size limit, and fails only when told to."""

import math
import re
import time
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass
from email.utils import formatdate
from typing import NamedTuple
from weakref import WeakValueDictionary

import orjson
from aiohttp import web
from cachetools import FIFOCache
from discord import InteractionResponseType as Callback

from tests.process import payloads
from tests.process.gateway import Gateway
from tests.process.messages import EPHEMERAL, Exchange, Message

TOKEN = "loopback.only-good-here.token"
_REMEMBERED = 2000  # of requests, interactions and unpinned messages, so that a long run stays small


class Request(NamedTuple):
    method: str
    path: str
    body: bytes  # with any files
    status: int


@dataclass
class Fault:
    method: str
    path: str  # a regular expression
    status: int | None  # None carries out the request, and then drops the connection
    code: int
    times: float
    struck: int = 0

    def strikes(self, method, path):
        return self.struck < self.times and method == self.method and re.fullmatch(self.path, path)


class Loopback:
    def __init__(self):
        self.address = None
        self.gateway = Gateway()
        self.installs = ["0", "1"]  # as ticked in the Developer Portal: on servers, and on users
        self.commands = {}  # as synced, by top-level name
        self.requests = deque(maxlen=_REMEMBERED)
        self.request_count = 0
        self.unknown = []  # requests that the loopback has no answer for
        self._messages, self._pinned = FIFOCache(_REMEMBERED), {}
        # An exchange lasts while it is recent, or for as long as anyone waits on it.
        self._exchanges, self._recent = WeakValueDictionary(), deque(maxlen=_REMEMBERED)
        self._uploads = FIFOCache(16)
        self._faults = []
        self._away = set()  # the ids of channels that the bot is not in
        self.clock_ahead = 0  # seconds by which Discord's clock is ahead of the bot's
        self.late = 0  # the age, in seconds, at which interactions reach the bot

    @classmethod
    @asynccontextmanager
    async def serving(cls):
        self, app = cls(), web.Application(client_max_size=2 * payloads.UPLOAD_LIMIT)
        app.router.add_route("*", "/api/{path:.*}", self._serve)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/uploads/{key}", self._download)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            self.address = f"127.0.0.1:{runner.addresses[0][1]}"
            yield self
        finally:
            await runner.cleanup()

    def interact(self, event, name, pressed=None):
        if "0" not in event["authorizing_integration_owners"]:
            self._away.add(event["channel"]["id"])
        exchange = self._exchanges[event["token"]] = Exchange(event, name, pressed)
        exchange.expired = self.late > 3
        self._recent.append(exchange)
        self.deliver(exchange)
        return exchange

    def deliver(self, exchange):
        self.gateway.dispatch("INTERACTION_CREATE", exchange.event)

    def fail(self, method, path, status, *, code=0, times=math.inf):
        self._faults.append(Fault(method, path, status, code, times))
        return self._faults[-1]

    def host_file(self, content):
        self._uploads[key := payloads.snowflake()] = content
        return f"http://{self.address}/uploads/{key}"

    def history(self, channel):
        """A channel's public messages, oldest first."""
        everywhere = sorted({**self._messages, **self._pinned}.items())
        return [m for _, m in everywhere if m.data["channel_id"] == str(channel.id) and not m.private]

    def delete(self, message):
        self._messages.pop(message.id, None)
        self._pinned.pop(message.id, None)

    async def _download(self, request):
        return web.Response(body=self._uploads[request.match_info["key"]])

    async def _serve(self, request):
        method, path = request.method, request.match_info["path"]
        try:
            raw, files = await _read(request)
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        self.request_count += 1
        if fault := next((fault for fault in self._faults if fault.strikes(method, path)), None):
            fault.struck += 1
        if fault and fault.status:
            response = _error(fault.status, fault.code)
        elif request.headers.get("Authorization") == f"Bot {TOKEN}" or path.startswith(("interactions", "webhooks")):
            response = self._route(method, path, orjson.loads(raw or b"{}"), files, "with_response" in request.query)
        else:
            response = _error(401)
        self.requests.append(Request(method, path, b"".join([raw, *files.values()]), response.status))
        response.headers["Date"] = formatdate(time.time() + self.clock_ahead, usegmt=True)
        if fault and not fault.status:
            request.transport.abort()
        return response

    def _route(self, method, path, body, files, with_response):
        match method, *path.split("/"):
            case "POST", "interactions", _, token, "callback":
                exchange = self._exchanges[token]
                if exchange.expired:
                    return _error(404, 10062)
                if exchange.acknowledged_in is not None:
                    return _error(400, 40060)
                response = self._callback(exchange, Callback(body["type"]), body.get("data", {}), files)
                return _json(response) if with_response else web.Response(status=204)
            case _, "webhooks", _, token, *_ if token not in self._exchanges:
                return _error(401, 50027)  # as when its fifteen minutes are up
            case _, "webhooks", _, token, *_ if self._exchanges[token].acknowledged_in is None:
                return _error(404, 10015)
            case _, "channels", channel_id, *_ if channel_id in self._away:
                return _error(403, 50001)
            case "POST", "webhooks", _, token:
                exchange = self._exchanges[token]
                exchange.followups.append(message := self._post(exchange.channel_id, body, files))
                message.data["interaction_metadata"] = {
                    "id": token,
                    "type": 2,
                    "user": exchange.event.get("member", exchange.event)["user"],
                }
                return _json(message.data)
            case "GET", "webhooks", _, token, "messages", "@original":
                return _json(self._exchanges[token].original.data)
            case "DELETE", "webhooks", _, token, "messages", key:
                self._messages.pop(self._exchanges[token].original.id if key == "@original" else key, None)
                return web.Response(status=204)
            case "GET", "channels", channel_id, "messages":
                return _json([message.data for message in reversed(self.history(payloads.Channel(channel_id)))][:20])
            case "PATCH", "webhooks", _, token, "messages", "@original":
                exchange = self._exchanges[token]
                exchange.show(exchange.original.edit(body, files))
                return _json(exchange.original.data)
            case "POST", "channels", channel_id, "messages":
                return _json(self._post(channel_id, body, files).data)
            case _, "channels", _, "messages", *pins, key:
                message = self._pinned.get(key) or self._messages.get(key)
                return self._change(message, method, bool(pins), body, files) if message else _error(404, 10008)
            case "GET", "users", "@me":
                return _json(payloads.user(payloads.BOT))
            case "GET", "oauth2", "applications", "@me":
                return _json(payloads.application(self.installs))
            case "GET", "gateway", "bot":
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return _json({"url": f"ws://{self.address}/gateway", "shards": 1, "session_start_limit": limit})
            case "PUT", "applications", application, "commands":
                synced = [{**command, "id": payloads.snowflake(), "application_id": application} for command in body]
                self.commands = {command["name"]: command for command in synced}
                return _json(synced)
        self.unknown.append(f"{method} {path}")
        return _error(404)

    def _callback(self, exchange, kind, body, files):
        exchange.acknowledge()
        response = {"interaction": {"id": exchange.event["id"]}}
        if kind in (Callback.modal, Callback.autocomplete_result):
            exchange.show(Message(body))
            return response
        if kind is Callback.message_update:
            exchange.original.edit(body, files)
        else:
            exchange.original = self._post(exchange.channel_id, body, files)
        if kind is not Callback.deferred_channel_message:
            exchange.show(exchange.original)
        # When asked, Discord sends the message back, and discord.py's parsing of it is part of what a reply costs.
        response["interaction"]["response_message_id"] = exchange.original.id
        return {**response, "resource": {"type": kind.value, "message": exchange.original.data}}

    def _post(self, channel_id, body, files):
        message = Message(payloads.blank_message(channel_id, body.get("flags", 0) & EPHEMERAL, self.clock_ahead))
        self._messages[message.id] = message
        return message.edit(body, files)

    def _change(self, message, method, of_pin, body, files):
        if method == "PATCH":
            return _json(message.edit(body, files).data)
        self.delete(message)
        if of_pin:
            pinned = message.data["pinned"] = method == "PUT"
            (self._pinned if pinned else self._messages)[message.id] = message
        return web.Response(status=204)


async def _read(request):
    """The JSON of a request, and its files by name."""
    if request.content_type != "multipart/form-data":
        return await request.read(), {}
    parts = {part.filename: bytes(await part.read()) async for part in await request.multipart()}
    return parts.pop(None), parts


def _json(data, status=200, headers=None):
    # discord.py decodes a body only when the content type carries no charset.
    return web.Response(body=orjson.dumps(data), status=status, headers=headers, content_type="application/json")


def _error(status, code=0):
    body = {"code": code, "message": f"The loopback answered {status}"}
    if status != 429:
        return _json(body, status)
    # Without Via, discord.py takes a 429 for a ban by Cloudflare, and does not wait and retry.
    return _json({**body, "retry_after": 0.2, "global": False}, status, {"Via": "1.1 google", "Retry-After": "1"})
