"""A battle report or a chronicle as Markdown, a piece at a time."""

import itertools
from collections.abc import Iterator

from bot.dice.cup import hash_of_seed
from bot.reports.chronicle import Chronicle
from bot.reports.markdown import bold, plain
from bot.reports.recap import tallies
from bot.reports.sentences import MarkdownWriter
from bot.reports.story.moments import Moment, PlayersNote
from bot.reports.story.story import Story
from bot.reports.story.transcript import transcript
from bot.rules.core.log import Log
from bot.rules.core.writer import Detail, Writer

Blocks = Iterator[str]  # each a heading, a paragraph, a list item or a table's row


def report(log: Log) -> Iterator[str]:
    return _joined(_battle(Story(log), "#", in_full=True))


def chronicle(chronicle: Chronicle) -> Iterator[str]:
    return _joined(_chronicle(chronicle))


def _joined(blocks: Blocks) -> Iterator[str]:
    """With a blank line between any two blocks that are not of one list or one table."""
    previous = ""
    for block in blocks:
        runs_on = block[:2] == previous[:2] and block.startswith(("- ", "| "))
        gap = "\n" if previous and not runs_on else ""
        # GitHub links an address even when its @ is escaped, but not across a word joiner.
        yield gap + block.replace("\\@", "\\@\u2060") + "\n"
        previous = block


def _battle(story: Story, heading: str, *, in_full: bool) -> Blocks:
    log, write = story.log, MarkdownWriter(story.log.names)
    yield f"{heading} {plain(story.title)}"
    score = f" The score: {bold(story.score)}." if story.score else ""
    yield f"{bold(story.sides[0])} against {bold(story.sides[1])}, {story.day}. {story.result(write)}{score}"
    yield from _armies(story, heading)
    for turn in story.player_turns():
        yield f"{heading}# Turn {turn.turn}: {plain(story.sides[turn.side])}"
        yield from _moments(turn.moments, write)
    if story.afterword:
        yield f"{heading}# Afterwards"
        yield from _moments(story.afterword, write)
    yield from _tallies(story, write, heading)
    yield f"{heading}# The dice"
    yield f"Seed hash: `{hash_of_seed(log.seed)}`"
    yield f"Seed: `{log.revealed_seed}`" if log.revealed_seed else "The seed is revealed when the game ends."
    yield from _transcript(story, write, heading, only_undone=not in_full)


def _transcript(story: Story, write: Writer, heading: str, *, only_undone: bool) -> Blocks:
    for turn in transcript(story.log, write, only_undone=only_undone):
        yield f"{heading}## Turn {turn.turn}: {plain(story.sides[turn.side])}"
        for phase, items in itertools.groupby(turn.items, lambda item: item.phase):
            yield f"{heading}### {phase}"
            for item in items:
                text = " ".join([line for line in item.lines if not isinstance(line, Detail)] or item.lines)
                yield f"- ~~{text}~~ (undone)" if item.undone else f"- {text}"


def _armies(story: Story, heading: str) -> Blocks:
    if story.table.pieces:
        yield f"{heading}# The armies"
    for name, army in zip(story.sides, story.armies, strict=True):
        if army:
            yield bold(name)
        for record in army:
            about = f": {plain(record.about)}" if record.about else ""
            summary = f" — *{record.summary}*" if record.summary else ""
            yield f"- {bold(record.piece.name)}{about}{summary}"


def _tallies(story: Story, write: Writer, heading: str) -> Blocks:
    summaries = [list(tally.lines(write)) for tally in tallies(story)]
    if any(summaries):
        yield f"{heading}# The tally"
    for name, lines in zip(story.sides, summaries, strict=True):
        if lines:
            yield bold(name)
            yield from (f"- {line}" for line in lines)


def _moments(moments: list[Moment], write: Writer) -> Blocks:
    for moment in moments:
        if isinstance(moment, PlayersNote):
            yield f"> {moment.tell(write)} — {bold(moment.signature)}"
        else:
            yield f"- {moment.tell(write)}"


def _chronicle(chronicle: Chronicle) -> Blocks:
    yield f"# {plain(chronicle.name)}"
    if chronicle.standings:
        yield from _table_head("Player", "Rank", "Points", "Played", "Won", "Drawn", "Lost")
    for s in chronicle.standings:
        yield _row(plain(s.name), s.rank, s.points, s.played, s.won, s.drawn, s.lost)
    for game_id in chronicle.games:
        yield from _chapter(chronicle.read(game_id))
    if players := chronicle.honours.players:
        yield "## The roll of honour"
    for player in players:
        yield f"### {plain(player.name)}"
        yield from _table_head("Unit", "Battles", "Acts", "Kills", "Martyrdoms")
        yield from (_row(plain(u.name), u.battles, u.acts, u.kills, u.martyrdoms) for u in player.units)


def _chapter(story: Story | None) -> Blocks:
    yield from _battle(story, "##", in_full=False) if story else ["## A game whose record is damaged"]


def _table_head(name: str, *numbers: str) -> Blocks:
    yield _row(name, *numbers)
    yield _row("---", *["--:"] * len(numbers))


def _row(*cells: str | int) -> str:
    return f"| {' | '.join(map(str, cells))} |"
