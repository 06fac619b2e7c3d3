"""Points discord.py at the loopback. Python runs this as it starts, so the bot itself is unmodified."""

import os
import threading


def _exit_with_the_harness():
    os.read(0, 1)  # the harness holds the other end, and never writes
    os._exit(1)


# Popped, so that the bot's workers do not load discord.py and weigh more than they do in production.
if address := os.environ.pop("LOOPBACK_ADDRESS", None):
    try:
        import discord
        import yarl

        discord.http.Route.BASE = f"http://{address}/api"
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    except Exception as error:  # Python would only print it, and go on to the real Discord
        raise SystemExit(f"Cannot redirect discord.py: {error!r}") from error
    threading.Thread(target=_exit_with_the_harness, daemon=True).start()
