"""Discord's JSON, for one server in which every user and channel exists."""

import itertools
import time
from enum import Enum
from typing import NamedTuple

import discord
from discord import AppCommandOptionType as Option

BOT, GUILD, OTHER_GUILD, MODERATOR = 900, 901, 902, 99
HALL, ANNALS = 100, 101  # the only channels that the bot is told of in advance
UPLOAD_LIMIT = 10 << 20
STAMP = "2025-01-01T00:00:00+00:00"

_MEMBER = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    embed_links=True,
    attach_files=True,
).value
_MODERATOR = _MEMBER | discord.Permissions(manage_messages=True, pin_messages=True).value
_serial = itertools.count()


class Away(Enum):
    """Where people reach the app through their own accounts, and Discord refuses the bot's token."""

    DIRECT = "a direct message"
    GROUP = "a group message"
    SERVER = "a server that lacks the bot"
    STRICT_SERVER = "one that does not allow external apps"


class Channel(NamedTuple):
    id: int
    parent: int | None = None  # which makes it a public thread
    away: "Away | None" = None


class Upload(NamedTuple):
    name: str
    content: bytes


def snowflake(seconds_ahead=0):
    """An id that holds the time, as Discord's do. A fine clock keeps those of one millisecond in order."""
    milliseconds, nanoseconds = divmod(time.time_ns() + int(seconds_ahead * 1e9), 1_000_000)
    return str((milliseconds - discord.utils.DISCORD_EPOCH) << 22 | nanoseconds << 2 | next(_serial) % 4)


def user(user_id):
    name = f"user{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT}


def member(user_id):
    permissions = _MODERATOR if user_id in (BOT, MODERATOR) else _MEMBER
    return {"user": user(user_id), "roles": [], "joined_at": STAMP, "flags": 0, "permissions": str(permissions)}


def channel(of):
    common = {"id": str(of.id), "guild_id": str(GUILD), "name": f"channel{of.id}", "permissions": str(_MEMBER)}
    if of.parent is None:
        return {**common, "type": 0, "position": 0}
    return {
        **common,
        "type": 11,
        "parent_id": str(of.parent),
        "owner_id": str(MODERATOR),
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": STAMP},
    }


def guild():
    return {
        "id": str(GUILD),
        "name": "The club",
        "unavailable": False,
        "owner_id": str(MODERATOR),
        "member_count": 1,
        "members": [member(BOT)],
        "roles": [{"id": str(GUILD), "name": "@everyone", "permissions": str(_MEMBER)}],
        "channels": [channel(Channel(HALL)), channel(Channel(ANNALS))],
    }


def application(installs):
    return {
        "id": str(BOT),
        "name": "Faithkeeper",
        "description": "",
        "icon": None,
        "owner": user(MODERATOR),
        "bot_public": True,
        "bot_require_code_grant": False,
        "verify_key": "",
        "integration_types_config": {install: {} for install in installs},
    }


def blank_message(channel_id, flags, seconds_ahead=0):
    return {
        "id": snowflake(seconds_ahead),
        "channel_id": str(channel_id),
        "author": user(BOT),
        "type": 0,
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "flags": flags,
        "pinned": False,
        "timestamp": STAMP,
        "edited_timestamp": None,
    }


def interaction(kind, user_id, where, data, message=None, seconds_ahead=0):
    key = snowflake(seconds_ahead)
    return {
        "id": key,
        "token": key,
        "type": kind.value,
        "version": 1,
        "context": 0,
        "application_id": str(BOT),
        "app_permissions": str(_MODERATOR),
        "attachment_size_limit": UPLOAD_LIMIT,
        "data": data,
        **({"message": message.data} if message else {}),
        **_whereabouts(user_id, where, data),
    }


def _whereabouts(user_id, where, data):
    if where.away is None:
        install = {"authorizing_integration_owners": {"0": str(GUILD)}}
        return {**install, "guild_id": str(GUILD), "channel": channel(where), "member": member(user_id)}
    install = {"authorizing_integration_owners": {"1": str(user_id)}}
    if where.away in (Away.DIRECT, Away.GROUP):
        data.get("resolved", {}).pop("members", None)
        private = {"id": str(where.id), "type": 1 if where.away is Away.DIRECT else 3, "recipients": [user(user_id)]}
        return {**install, "context": 2, "user": user(user_id), "channel": private}
    visitor = member(user_id)
    external = discord.Permissions(use_external_apps=where.away is Away.SERVER)
    visitor["permissions"] = str(int(visitor["permissions"]) | external.value)
    server = {"guild_id": str(OTHER_GUILD)}
    return {**install, **server, "channel": channel(where) | server, "member": visitor}


def command(tree, words, options, host_file, focused=None):
    """A command's data. A name that the synced `tree` lacks is a KeyError."""
    name, *subcommands = words.split()
    spec, resolved = tree[name], {}
    data = leaf = {"id": spec["id"], "name": name, "type": 1, "options": [], "resolved": resolved}
    for word in subcommands:
        spec = _options_of(spec)[word]
        leaf["options"].append({"name": word, "type": spec["type"], "options": []})
        (leaf,) = leaf["options"]
    known = _options_of(spec)
    for key, value in options.items():
        kind = Option(known[key]["type"])
        if kind is Option.attachment:
            value = _resolve(resolved, snowflake(), attachments=_attachment(value, host_file(value.content)))
        elif kind is Option.user:
            value = _resolve(resolved, str(value), users=user(value), members=member(value))
        elif kind is Option.channel:
            value = _resolve(resolved, str(value), channels=channel(Channel(value)))
        leaf["options"].append({"name": key, "type": kind.value, "value": value, "focused": key == focused})
    return data


def _options_of(spec):
    return {option["name"]: option for option in spec.get("options", [])}


def _resolve(resolved, key, **objects):
    for kind, payload in objects.items():
        resolved.setdefault(kind, {})[key] = {"id": key, **payload}
    return key


def _attachment(upload, url):
    return {"filename": upload.name, "size": len(upload.content), "url": url, "proxy_url": url}
