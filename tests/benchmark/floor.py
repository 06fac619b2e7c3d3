"""A bare discord.py bot: /floor sends a fixed message like ours, and stores nothing."""

import os

import discord
from discord import ui

RESULT = """\
-# Alice
### ✨ Hand of the Emperor: passed
**Agna** attempts **Hand of the Emperor**. Size 11 needs 11 or less.
4 + 3 = **7**, so it passes, and the unit has +2 Strength until the end of this phase."""
FOOTER = "**Faith Points: Alice 3 · Bob 4**\n-# Turn 1 · Alice · Assault"
BUTTONS = ("Attack", "Act", "Losses", "Next phase", "Board")


class Control(ui.DynamicItem[ui.Button], template=r"floor\[.*\]"):
    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(item)


class Floor(discord.Client):
    async def setup_hook(self):
        self.add_dynamic_items(Control)
        await tree.sync()


client = Floor(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def floor(interaction: discord.Interaction):
    buttons = [Control(ui.Button(label=label, custom_id=f"floor[{label}]")) for label in BUTTONS]
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(ui.TextDisplay(RESULT), ui.TextDisplay(FOOTER), accent_colour=0x3BA55C))
    view.add_item(ui.ActionRow(*buttons))
    await interaction.response.send_message(view=view)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
