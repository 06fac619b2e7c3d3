"""The `faithkeeper` command. Worker processes import this too, so each subcommand imports what it needs."""

import argparse
import asyncio
import gc
import sys
from contextlib import closing, suppress
from pathlib import Path

from bot.refusal import Refusal


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="faithkeeper", description="With no command, runs the bot.")
    parser.set_defaults(run=_run)
    commands = parser.add_subparsers(title="commands")

    demo = commands.add_parser("demo", help="play in your browser, with no token and no account")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(run=_demo)

    backup = commands.add_parser("backup", help="copy the database safely, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.set_defaults(run=_backup)

    verify = commands.add_parser("verify", help="check the dice in an ended game's JSON export")
    verify.add_argument("export", type=Path, metavar="EXPORT")
    verify.add_argument("--hash", help="the hash in the game's opening message")
    verify.set_defaults(run=_verify)

    arguments = parser.parse_args(argv)
    try:
        with suppress(KeyboardInterrupt):
            arguments.run(arguments)
    except Refusal as refusal:
        sys.exit(str(refusal))


def _run(_: argparse.Namespace) -> None:
    from bot import config
    from bot.chat.client import serve
    from bot.chat.transport.logging_setup import start_logging
    from bot.storage.database import Storage

    settings = config.load()
    token = settings.checked_token()
    settings.check_durable()
    start_logging()
    if sys.platform == "win32":
        run = asyncio.run
    else:
        from uvloop import run
    # A burst of interactions is thousands of short-lived objects, which the default pace would scan again and again.
    # Each interaction holds a cycle, so a full collection must still come round soon, or memory would grow.
    gc.collect()
    gc.freeze()
    gc.set_threshold(25_000, 1, 2)
    with closing(Storage(settings.database)) as storage:
        run(serve(storage, token))


def _demo(arguments: argparse.Namespace) -> None:
    try:
        from bot.demo import serve
    except ModuleNotFoundError:
        raise Refusal('The demo is an extra: from the project\'s folder, run pip install ".[demo]".') from None
    asyncio.run(serve(open_browser=not arguments.no_browser))


def _backup(arguments: argparse.Namespace) -> None:
    from bot import config
    from bot.storage.file import back_up

    database = config.load().database
    back_up(database, arguments.file)
    print(f"Copied {database} to {arguments.file}.")


def _verify(arguments: argparse.Namespace) -> None:
    from bot.reports.verify import verify

    try:
        findings = verify(arguments.export.read_bytes(), arguments.hash)
    except OSError as error:
        raise Refusal(f"Cannot read {arguments.export} ({error.strerror}): check the path.") from None
    if findings.differences:
        raise Refusal("\n".join([*findings.differences, "This export does NOT match its seed."]))
    print(f"All {findings.checked:,} dice match the seed.")
    if findings.from_the_table:
        print(f"{findings.from_the_table:,} more were rolled on the table, and cannot be checked.")
    if not arguments.hash:
        print(f"The game's opening message should show this hash: {findings.seed_hash}")
