"""Someone at Discord. Each method sends its interaction at once, and returns the Exchange."""

from typing import NamedTuple

from discord import InteractionType

from bot.chat.transport.button_ids import PATTERN
from tests.process import payloads
from tests.process.loopback import Loopback


def button_name(custom_id):
    return f"[{PATTERN.fullmatch(custom_id)['verb']}]"


class Person(NamedTuple):
    discord: Loopback
    id: int
    channel: payloads.Channel

    def slash(self, command, /, **options):
        data = payloads.command(self.discord.commands, command, options, self.discord.host_file)
        return self._send(InteractionType.application_command, f"/{command}", data)

    def suggestions(self, command, option, /, **filled):
        data = payloads.command(self.discord.commands, command, {option: "", **filled}, None, focused=option)
        return self._send(InteractionType.autocomplete, f"/{command} {option}:", data)

    def tap(self, label, on):
        custom_id = on.button(label)
        assert custom_id, f"no {label!r} on {on!r}"
        return self.press(custom_id, on)

    def press(self, custom_id, on):
        data = {"custom_id": custom_id, "component_type": 2}
        return self._send(InteractionType.component, button_name(custom_id), data, on)

    def submit(self, form, text):
        custom_id, field = form.data["custom_id"], {"type": 4, "custom_id": "text", "value": text}
        data = {"custom_id": custom_id, "components": [{"type": 18, "component": field}]}
        return self._send(InteractionType.modal_submit, button_name(custom_id), data)

    def _send(self, kind, name, data, pressed=None):
        made_at = self.discord.clock_ahead - self.discord.late
        event = payloads.interaction(kind, self.id, self.channel, data, pressed, made_at)
        return self.discord.interact(event, name, pressed)
