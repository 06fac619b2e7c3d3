"""The board: the whole table on one message, in pages."""

from collections.abc import Iterator, Sequence

from bot.chat.controls import controls
from bot.chat.panels import in_pages, page_of
from bot.chat.status import moment, questions, score
from bot.chat.transport.context import Context
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import Audience, Reply, Tone, in_rows
from bot.chat.transport.taps import GameTap
from bot.dice.cup import hash_of_seed
from bot.match import Match
from bot.phrasing import clip, counted
from bot.reports import sentences
from bot.reports.markdown import bold, fit, plain
from bot.rules.core.ending import tell_result
from bot.rules.core.pieces import Effect, Piece, Unit
from bot.rules.core.table import SIDES, Table
from bot.rules.core.turns import turn_at
from bot.rules.faith.state import FaithState

_PAGE = 2000  # characters of armies on a page, leaving room for the heading and the latest events
_LATEST = 3


class ShowBoard(GameTap):
    """A private copy, with the controls that are wanted less often."""

    page: int = 0

    verb = "board"
    in_any_game = True

    async def answer(self, context: Context, match: Match) -> Reply:
        reply = _board(self, match)
        buttons = [button for feature in context.features for button in feature.board_controls(match)]
        reply.rows, reply.audience = [*reply.rows, *in_rows(buttons)], Audience.PANEL
        return reply


def public_board(features: Sequence[Feature], match: Match) -> Reply:
    reply = _board(ShowBoard(), match)
    reply.rows = [*reply.rows, *controls(features, match, spare=1)]
    return reply


def _board(tap: ShowBoard, match: Match) -> Reply:
    game = match.game
    pages = _pages(match)
    armies, turning = page_of(pages, tap, match.id)
    attacks = [exchange for exchange in game.table.exchanges.values() if exchange.one_message]
    outdated = {entry for attack in attacks for entry in attack.entries[:-1]}
    entries = [move.entry for move in reversed(game.past) if move.entry.number not in outdated]
    latest = [f"- {sentences.headline(entry, match.write)}" for entry in entries[:_LATEST]]
    sections = [fit(_heading(match), 900), armies, fit(["### Latest", *latest], 500) if latest else ""]
    place = f"Page {pages.index(armies) + 1} of {len(pages)} · " if turning else ""
    return Reply(
        "📋 Final board" if game.result else "📋 Board",
        "\n".join(filter(None, sections)),
        [turning],
        Audience.PUBLIC,
        Tone.QUIET if game.result else Tone.PLAIN,
        byline=match.name,
        footer=f"{place}Dice hash {hash_of_seed(match.seed)[:8]}",
    )


def _heading(match: Match) -> list[str]:
    game, table, write = match.game, match.game.table, match.write
    lines = [tell_result(game.result, write) if game.result else bold(moment(match))]
    for side in table.sides_with_pools:
        lines.append(f"{plain(write.side(side))}: **{counted(table.faith_points[side], 'Faith Point')}**")
    if any(table.victory_points):
        lines.append(plain(score(match)))
    return lines + questions(match)


def _pages(match: Match) -> list[str]:
    """Each part of an army starts with its side's name, and the two share a page where they fit."""
    table, units = match.game.table, match.game.table.units()
    pages: list[str] = []
    for side in SIDES:
        heading = f"### {plain(match.write.side(side))}"
        lines = [clip(line, 600) for unit in units if unit.head.side == side for line in _unit(table, unit)]
        lines += [f"~~{plain(piece.name)}~~ {piece.status}" for piece in table.army(side) if not piece.on_table]
        for part in in_pages(lines or ["No army yet."], _PAGE - len(heading)):
            text = "\n".join([heading, *part])
            if pages and len(pages[-1]) + len(text) < _PAGE and not pages[-1].startswith(f"{heading}\n"):
                pages[-1] += f"\n{text}"
            else:
                pages.append(text)
    return pages


def _unit(table: Table, unit: Unit) -> Iterator[str]:
    head = unit.head
    size = [f"size {unit.size}"] if unit.size > 1 or head.is_sororitas_squad else []
    yield " · ".join([bold(head.name), *size, *_facts(table, head)])
    in_short, in_full, own_effects = [], [], unit.own_effects(table.step)
    for piece in unit.joined:
        facts, effects = _facts(table, piece), _effects(table, own_effects[piece.id])
        if facts or effects or piece.is_character:
            in_full += [" · ".join([f"└ {plain(piece.name)}", *facts]), *effects]
        else:
            in_short.append(plain(piece.name.removeprefix(f"{head.name} ")))
    if in_short:
        yield f"└ {', '.join(in_short)}"
    yield from _effects(table, own_effects[head.id])
    yield from in_full


def _effects(table: Table, effects: Sequence[Effect]) -> list[str]:
    lines = []
    for effect in effects:
        end = effect.steps.stop
        ends = "this phase" if end == table.step + 1 else f"until its Movement in turn {turn_at(end)}"
        lines.append(f"✦ {effect.name}, {ends}")
    return lines


def _facts(table: Table, piece: Piece) -> list[str]:
    profile = piece.profile
    has_a_line = piece.is_squad or piece.is_character
    shown = (
        (piece.faith or profile.faith, f"Faith {piece.faith}"),
        (piece.affinity or profile.affinity, f"Affinity {piece.affinity}"),
        (piece.destiny or profile.destiny, f"Destiny {piece.destiny}"),
        (piece.wounds_lost or (has_a_line and piece.full_wounds > 1), f"W {piece.wounds}/{piece.full_wounds}"),
        (profile.litanies and piece.id not in table.state(FaithState).litanies_spent, "Litanies"),
    )
    return [text for present, text in shown if present] + [f"⚑ {plain(mark.text)}" for mark in piece.marks]
