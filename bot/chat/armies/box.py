"""The box into which a list is pasted, or a file is put."""

from typing import Any

import discord
from discord import ui

from bot.chat.transport.button_ids import ButtonId
from bot.chat.transport.reply import Form

MAX_PASTED = 4000  # Discord's limit on a text box

_EXAMPLE = 'Canoness, litanies\n10 Battle Sisters "Agna", veteran, priest\nSeraphim x8'


def list_box(form_id: ButtonId, text: str, label: str) -> Form:
    box = Form(form_id, "Muster an army", label, _EXAMPLE, text, required=False)
    about = "A BattleScribe or New Recruit roster, or army text"
    box.add_item(
        ui.Label(text="Or a file", description=about, component=ui.FileUpload(custom_id="file", required=False))
    )
    return box


def file_in(submitted: discord.Interaction[Any]) -> tuple[str, int] | None:
    """The address and the size of the file in the box, if there is one."""
    data: Any = submitted.data
    attachment = next(iter(data.get("resolved", {}).get("attachments", {}).values()), None)
    return (attachment["url"], attachment["size"]) if attachment else None
