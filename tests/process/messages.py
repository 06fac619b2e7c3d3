"""What the bot has said: its messages, and its side of each interaction."""

import asyncio
import re
import time

from tests.components import walk
from tests.process.waiting import TIMEOUT

EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
_DECLINED = ("✋ Not done", "Something went wrong")


class Message:
    """As it stands now. A form, or a list of suggestions, is one too."""

    def __init__(self, data):
        self.data, self.files = data, {}

    def edit(self, body, files):
        for part in ("content", "embeds", "components"):
            if part in body:
                self.data[part] = body[part] or type(self.data[part])()
        self.data["flags"] = self.data.get("flags", 0) | body.get("flags", 0) & COMPONENTS_V2
        self.files = files or self.files
        return self

    @property
    def id(self):
        return self.data["id"]

    @property
    def private(self):
        return bool(self.data.get("flags", 0) & EPHEMERAL)

    @property
    def parts(self):
        return list(walk(self.data.get("components", [])))

    @property
    def markdown(self):
        return "\n".join(filter(None, [self.data.get("content"), *(part.get("content") for part in self.parts)]))

    @property
    def title(self):
        return next(iter(re.findall(r"^### (.*)", self.markdown, re.MULTILINE)), "")

    @property
    def declined(self):
        return self.title in _DECLINED

    @property
    def text(self):
        """What a reader sees, without the Markdown."""
        text = re.sub(r"\\(\W|_)|\*\*|__|^-# |^### ", r"\1", self.markdown, flags=re.MULTILINE)
        return re.sub(r"<(/[a-z ]+):\d+>", r"\1", text)

    @property
    def file(self):
        (content,) = self.files.values()
        return content

    def button(self, label):
        """The id of the button with that label, or else of the first whose label holds it, or else None."""
        buttons = [part for part in self.parts if "label" in part]
        found = [b for b in buttons if b["label"] == label] or [b for b in buttons if label in b["label"]]
        return found[0]["custom_id"] if found else None

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        labels = [part["label"] for part in self.parts if "label" in part]
        return f"{'private' if self.private else 'public'}: {self.text} {labels}"


class Exchange:
    """One interaction, already on its way. Awaiting it gives the first thing that the user is shown."""

    def __init__(self, event, name, pressed):
        self.event, self.name = event, name
        self.original = pressed  # what Discord calls @original
        self.shown = None
        self.followups = []
        self.expired = False
        self.acknowledged_in = self.answered_in = None  # seconds
        self._sent, self._answered = time.perf_counter(), asyncio.Event()

    @property
    def id(self):
        return int(self.event["id"])

    @property
    def channel_id(self):
        return self.event["channel"]["id"]

    def acknowledge(self):
        self.acknowledged_in = time.perf_counter() - self._sent

    def show(self, message):
        if self.shown is None:
            self.shown, self.answered_in = message, time.perf_counter() - self._sent
            self._answered.set()

    async def answer(self):
        async with asyncio.timeout(TIMEOUT):
            await self._answered.wait()
        return self.shown

    async def done(self):
        """The answer, which must not be a refusal."""
        assert not (await self).declined, f"{self.name}: {self.shown!r}"
        return self.shown

    def __await__(self):
        return self.answer().__await__()
