"""Exports wait on disk, in a folder beside the database, from when a worker writes them until they are uploaded."""

import logging
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVarTuple

from sqlite_utils import Database

from bot.chat.transport.context import Context
from bot.refusal import Refusal
from bot.reports.documents import Destination, Document

Args = TypeVarTuple("Args")

log = logging.getLogger(__name__)


async def prepare_download(
    context: Context, write: Callable[[Database, Destination, *Args], Document], *args: *Args
) -> Document:
    """Have a worker write a file for this interaction's reply. It is deleted once the reply is sent."""
    try:
        parent = _exports_folder(context.storage.path)
        parent.mkdir(exist_ok=True)
        folder = Path(tempfile.mkdtemp(dir=parent))

        async def delete() -> None:
            shutil.rmtree(folder, ignore_errors=True)

        context.afterwards.append(delete)
        destination = Destination(folder, context.interaction.filesize_limit)
        return await context.storage.read_in_worker(write, destination, *args)
    except OSError as error:
        log.error("An export was not written: %s", error)
        raise Refusal(f"The bot could not write the file ({error.strerror}). Tell whoever hosts it.") from None


def delete_leftover_downloads(database: Path) -> None:
    """A bot that was killed leaves some behind, and they hold users' words."""
    shutil.rmtree(_exports_folder(database), ignore_errors=True)


def _exports_folder(database: Path) -> Path:
    return database.with_name(f"{database.name}-exports")
