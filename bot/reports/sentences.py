"""Entries as Markdown, for announcements, the board, the log and the battle report."""

from collections import Counter
from collections.abc import Sequence

from bot.reports.markdown import bold, fit, plain
from bot.rules.core.game import Entry
from bot.rules.core.log import PlayerNames
from bot.rules.core.writer import Detail, Progress, Writer
from bot.values import Value

_MOST_DICE_LISTED = 20


class MarkdownWriter(Value):
    names: PlayerNames

    def plain(self, text: str) -> str:
        return plain(text)

    def bold(self, text: str | int) -> str:
        return bold(str(text))

    def dice(self, faces: Sequence[int], lowest_success: int) -> str:
        """The successes first, in bold: each die, or a tally of many."""
        if len(faces) <= _MOST_DICE_LISTED:
            shown = [(face, str(face)) for face in sorted(faces, reverse=True)]
        else:
            shown = [(face, f"{face}s×{count}") for face, count in sorted(Counter(faces).items(), reverse=True)]
        successes = " ".join(text for face, text in shown if face >= lowest_success)
        failures = " ".join(text for face, text in shown if face < lowest_success)
        return f"**{successes}** {failures}".rstrip() if successes else failures

    def player(self, number: int) -> str:
        return self.names.player(number)

    def side(self, side: int) -> str:
        return self.names.side(side)


def lines(entry: Entry, write: Writer) -> list[str]:
    return [line for event in entry.events for line in event.tell(write, entry)]


def in_paragraphs(entries: Sequence[Entry], write: Writer) -> list[str]:
    """The entries of one exchange, with a blank line before each of its stages."""
    told: list[str] = []
    paragraph = ""
    for entry in entries:
        for event in entry.events:
            if event.paragraph not in ("", paragraph):
                paragraph = event.paragraph
                told.append("")
            told += [line for line in event.tell(write, entry) if not isinstance(line, Progress)]
    return told


def with_role(text: str, *, by_master: bool) -> str:
    return f"{text} (game master)" if by_master else text


def author(entry: Entry, write: Writer) -> str:
    """Not yet escaped."""
    return with_role(write.player(entry.author), by_master=entry.by_master)


def headline(entry: Entry, write: Writer) -> str:
    lead, _ = entry.lead
    return with_role(next(lead.tell(write, entry)), by_master=entry.by_master)


def summary(entry: Entry, write: Writer, limit: int, *, undone: bool = False) -> str:
    """The entry as one paragraph."""
    text = fit([line for line in lines(entry, write) if not isinstance(line, Detail)], limit, " ")
    return f"~~{text}~~ (undone)" if undone else text
