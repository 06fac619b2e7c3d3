"""The real process over the loopback Discord, timed beside a bare discord.py bot."""
