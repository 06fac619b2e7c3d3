"""The real bot on SimCord, with people who type commands and tap buttons by their labels."""

import json
import re
from contextlib import asynccontextmanager
from functools import partial

import discord
import simcord

from bot.chat.client import Faithkeeper
from bot.chat.transport.open_panels import OpenPanels
from bot.demo import simulated_upload
from bot.storage.database import Storage
from tests.components import walk


class Seen:
    """A message. Making one holds it to Discord's limits, several of which SimCord lets pass."""

    def __init__(self, message, *, private=False):
        self.message, self.private = message, private
        parts = list(walk([part if isinstance(part, dict) else part.to_dict() for part in message.components]))
        self.buttons = [part for part in parts if part["type"] == discord.ComponentType.button.value]
        self.labels = [button["label"] for button in self.buttons]
        texts = [part["content"] for part in parts if "content" in part]
        self.markdown = "\n".join(filter(None, [message.content, *texts]))
        self.text = re.sub(r"\\(\W|_)|\*\*|__|^-# |^### ", r"\1", self.markdown, flags=re.MULTILINE)
        self.text = re.sub(r"<(/[a-z ]+):\d+>", r"\1", self.text)
        self.title = next(iter(re.findall(r"^### (.*)", self.markdown, re.MULTILINE)), "")
        self.pinged = [int(user) for user in re.findall(r"(?<!\\)<@(\d+)>", self.markdown)]

        assert not message.embeds
        assert not (message.content and parts)
        assert len(message.content) <= 2000
        assert sum(map(len, texts)) <= 4000
        assert len(parts) <= 40
        assert all(1 <= len(p["components"]) <= 5 for p in parts if p["type"] == discord.ComponentType.action_row.value)
        assert all(1 <= len(b["label"]) <= 80 and len(b["custom_id"]) <= 100 for b in self.buttons)
        assert len({button["custom_id"] for button in self.buttons}) == len(self.buttons)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{'private' if self.private else 'public'}: {self.text} {self.labels}"

    def button(self, label):
        found = [b for b in self.buttons if b["label"] == label] or [b for b in self.buttons if label in b["label"]]
        assert found, f"no {label!r} on {self!r}"
        return found[0]["custom_id"]

    async def file(self):
        return await self.message.attachments[0].read()


class Person:
    def __init__(self, club, name, roles=()):
        self.club, self.actor = club, club.guild.add_member(club.env.create_user(name), roles=roles)
        self.id, self.taps, self.last = self.actor.id, 0, None

    def _saw(self, result):
        assert result.acknowledged
        self.result = result
        if result.modal:
            return result
        self.last = Seen(result.response, private=result.response.ephemeral)
        self.followups = [Seen(message, private=message.ephemeral) for message in result.followups]
        if not self.last.private:
            self.club.newest = self.last
        return self.last

    async def slash(self, command, /, channel=None, **options):
        return self._saw(await self.actor.slash(channel or self.club.channel, command, **options))

    async def tap(self, *labels, on=None):
        """Tap the first label on the newest public message, and each later one on the reply to the last."""
        seen = on or self.club.newest
        for label in labels:
            self.taps += 1
            seen = await self.press(seen, seen.button(label))
        return seen

    async def press(self, seen, custom_id):
        return self._saw(await self.actor.click(seen.message, custom_id=custom_id))

    async def double_tap(self, label, on):
        """Both answers. The second tap lands before a used panel is cleared away."""
        self.club.bot.services.open_panels = OpenPanels()
        return await self.tap(label, on=on), await self.tap(label, on=on)

    async def paste(self, box, text):
        return self._saw(await self.actor.submit_modal(box, {"text": text}))

    async def suggestions(self, command, option, typed="", /, **filled):
        choices = await self.actor.autocomplete(self.club.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(1 <= len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in choices)
        return [choice["name"] for choice in choices]

    async def export(self, **options):
        return json.loads(await (await self.slash("log export", format="json", **options)).file())


class Club:
    def __init__(self, env, path):
        self.env, self.path, self.newest, self.expected_faults = env, path, None, 0
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        moderators = self.guild.create_role("Moderators", permissions=discord.Permissions(manage_messages=True))
        self.alice, self.bob, self.carol = (Person(self, name) for name in ("Alice", "Bob", "Carol"))
        self.moderator = Person(self, "Mod", [moderators])
        self.bot.services.fetch_upload = partial(simulated_upload, env)

    @property
    def bot(self):
        return self.env.bot

    async def restart(self):
        self.bot.storage.close()
        await self.env.restart_bot(new_bot(self.path))
        self.bot.services.fetch_upload = partial(simulated_upload, self.env)

    def now(self, seen):
        """A public message as it stands, or None once it is deleted."""
        return next((Seen(message) for message in self.channel.history() if message.id == seen.message.id), None)

    def boards(self, channel=None):
        history = (channel or self.channel).history()
        return [seen for m in history if "📋" in (seen := Seen(m)).title and not m.flags.ephemeral]

    @property
    def board(self):
        (board,) = self.boards()
        return board

    async def game(self):
        return (await self.bot.referee.match(self.channel.id)).game

    async def thread(self, name, *, private=False):
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        thread = await self.bot.get_channel(self.channel.id).create_thread(name=name, type=kind)
        await self.env.settle()
        return next(handle for handle in self.channel.threads if handle.id == thread.id)


def new_bot(path):
    return Faithkeeper(Storage(path), board_pause=0, shard_count=1)


@asynccontextmanager
async def open_club(path):
    # Not simcord.run(): a fixture is set up and torn down in different contexts, which that does not allow.
    env = simcord.Env(new_bot(path), settle_timeout=60)
    await env.start()
    try:
        yield Club(env, path)
    finally:
        await env.shutdown()
        env.bot.storage.close()
    env.raise_errors()
