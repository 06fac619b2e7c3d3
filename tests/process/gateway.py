"""The loopback's gateway: one shard, which can be dropped and resumed."""

import asyncio
import itertools
from collections import deque
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web
from discord.gateway import DiscordWebSocket as Op

from tests.process import payloads

_REPLAYABLE = 256  # events


class Gateway:
    def __init__(self):
        self.identified = []  # the body of each IDENTIFY
        self.resumed = 0
        self._sequence = itertools.count(1)
        self._backlog = deque(maxlen=_REPLAYABLE)
        self._outbox = asyncio.Queue()
        self._transport = None

    def dispatch(self, name, data):
        number = next(self._sequence)
        frame = orjson.dumps({"op": Op.DISPATCH, "t": name, "s": number, "d": data})
        self._backlog.append((number, frame))
        self._outbox.put_nowait(frame)

    def drop(self):
        """Cut the connection with no goodbye."""
        self._transport.abort()

    async def serve(self, request):
        socket, outbox = web.WebSocketResponse(compress=False), asyncio.Queue()
        await socket.prepare(request)
        self._transport = request.transport
        sending = asyncio.create_task(_send(socket, outbox))
        outbox.put_nowait(orjson.dumps({"op": Op.HELLO, "d": {"heartbeat_interval": 41_250}}))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._hear(orjson.loads(frame.data), outbox, f"ws://{request.host}{request.path}")
        finally:
            sending.cancel()
        return socket

    def _hear(self, frame, outbox, url):
        match frame["op"]:
            case Op.HEARTBEAT:
                outbox.put_nowait(orjson.dumps({"op": Op.HEARTBEAT_ACK}))
            case Op.IDENTIFY:
                self._outbox = outbox
                self.identified.append(frame["d"])
                guilds = [{"id": str(payloads.GUILD), "unavailable": True}]
                session = {"session_id": "loopback", "resume_gateway_url": url, "shard": [0, 1]}
                self.dispatch("READY", {"user": payloads.user(payloads.BOT), "guilds": guilds, **session})
                self.dispatch("GUILD_CREATE", payloads.guild())
            case Op.RESUME:
                self._outbox = outbox
                self.resumed += 1
                for number, missed in self._backlog:
                    if number > frame["d"]["seq"]:
                        outbox.put_nowait(missed)
                self.dispatch("RESUMED", {})


async def _send(socket, outbox):
    with suppress(ConnectionError):
        while True:
            await socket.send_frame(await outbox.get(), WSMsgType.TEXT)
