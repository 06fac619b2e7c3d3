"""The public announcement of an entry."""

from collections.abc import Callable, Sequence

from bot.chat.controls import controls
from bot.chat.status import questions, status
from bot.chat.transport.context import Context
from bot.chat.transport.feature import Additions, Feature
from bot.chat.transport.reply import MAX_TEXT, Audience, Button, Footer, Reply, Tone
from bot.match import Match
from bot.referee import Outcome
from bot.reports import sentences
from bot.reports.markdown import count_fitting, fit
from bot.rules.core.game import Entry, Heading
from bot.rules.core.phases import PhaseBegan
from bot.rules.core.table import Exchange
from bot.rules.core.turns import player_turn_at
from bot.rules.core.writer import Detail, Writer
from bot.storage import games

AWAY_FOR_A_TURN = 60 * 60  # seconds of silence after which a player is told that their turn has begun
AWAY_FOR_AN_ATTACK = 10 * 60


def shown_together(outcome: Outcome) -> Exchange | None:
    """The attack that the entry is part of, whose one message shows all its entries."""
    exchange = outcome.match.game.table.exchange_with(outcome.entry.number)
    return exchange if exchange and exchange.one_message else None


async def announcement(
    context: Context, outcome: Outcome, *extra: Button, to_text: Callable[[list[str], int], str] = fit
) -> Reply:
    """`to_text` is given the entry's lines, and the room that there is for them."""
    entry, match, _ = outcome
    exchange = shown_together(outcome)
    entries = await _entries_of(context, match, exchange) if exchange else [entry]
    added = _additions(context.features, outcome)
    closing = [*added.lines, *questions(match, exchange)]
    room = MAX_TEXT - sum(map(len, closing)) - len(closing)
    lead, heading = entries[0].lead
    title = heading.title
    only_moves_on = isinstance(lead, PhaseBegan) and lead is entry.events[0]
    if only_moves_on:  # the title then says it once, in place of the first line and of the footer
        title = f"⏩ {match.write.side(entry.active)}'s {entry.phase.title()}, turn {entry.turn}"
    if exchange:
        text = _story(entries, match.write, room)
    else:
        lines = sentences.lines(entry, match.write)
        text = to_text(lines[1:] if only_moves_on else lines, room)
    footer = Footer() if match.game.result else status(match, with_moment=not only_moves_on)
    return Reply(
        title,
        "\n".join(filter(None, [text, *closing])),
        controls(context.features, match, *extra, *added.buttons, showing=exchange),
        Audience.PUBLIC,
        _tone(outcome, heading),
        byline=sentences.author(entries[0], match.write),
        footer=Footer(footer.in_bold, [*footer.small_print, *added.small_print]),
        ping=[match.people[player].user for player in _who_must_answer(outcome) if player != entry.author],
    )


def _additions(features: Sequence[Feature], outcome: Outcome) -> Additions:
    total = Additions()
    for feature in features:
        if feature.additions and (more := feature.additions(outcome)):
            total = Additions(
                [*total.lines, *more.lines], [*total.buttons, *more.buttons], [*total.small_print, *more.small_print]
            )
    return total


async def _entries_of(context: Context, match: Match, exchange: Exchange) -> list[Entry]:
    in_memory = [move.entry for move in match.game.past if move.entry.number in exchange.entries]
    if len(in_memory) == len(exchange.entries):
        return in_memory
    return await context.storage.read(games.numbered, match.id, exchange.entries)


def _story(entries: Sequence[Entry], write: Writer, room: int) -> str:
    """All of an attack so far, with its dice in small print. If it is too long they go first, then its beginning."""
    told = sentences.in_paragraphs(entries, write)
    lines = [f"-# {line}" if isinstance(line, Detail) else line for line in told]
    if count_fitting(lines, room) < len(lines):
        lines = [line for line in told if not isinstance(line, Detail)]
    if count_fitting(lines, room) < len(lines):
        opening = [lines[0], "… The log has the rest."]
        kept = count_fitting(lines[::-1], room - len("\n".join(opening)) - 1)
        lines = opening + lines[-kept:]
    return "\n".join(lines)


def _tone(outcome: Outcome, heading: Heading) -> Tone:
    if heading.good is not None:
        return Tone.GOOD if heading.good else Tone.BAD
    exchange = outcome.match.game.table.exchange_with(outcome.entry.number)
    if exchange and exchange.awaited is not None:
        return Tone.WAITING
    return Tone.PLAIN if heading.rank else Tone.QUIET


def _who_must_answer(outcome: Outcome) -> list[int]:
    game, before = outcome.match.game, outcome.before
    table = game.table
    if game.result:
        return []

    if game.seated != before.seated and (newly_invited := [p for p in game.invited if before.side_of(p) is None]):
        return newly_invited
    for exchange in table.waiting:
        side = exchange.awaited
        if side is not None and exchange.locks and exchange != before.table.exchanges.get(exchange.id):
            return game.holders(side)
        if side is not None and all(earlier.awaited != side for earlier in before.table.waiting):
            return _away(outcome, side, AWAY_FOR_AN_ATTACK)
    if player_turn_at(table.step) > player_turn_at(before.table.step):
        return _away(outcome, table.active, AWAY_FOR_A_TURN)
    return []


def _away(outcome: Outcome, side: int, seconds: int) -> list[int]:
    game = outcome.match.game
    return [player for player in game.holders(side) if outcome.entry.at - game.players[player].seen >= seconds]
