"""The fastest that a plain discord.py bot can be: /floor answers with a fixed embed, and stores nothing."""

import os

import discord

EMBED = discord.Embed(title="Test of Faith", description="4 + 3 = 7, passed").add_field(name="Faith Points", value="5")


class Floor(discord.Client):
    async def setup_hook(self):
        await tree.sync()


client = Floor(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def floor(interaction: discord.Interaction):
    await interaction.response.send_message(embed=EMBED)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
