"""The board: the whole table on one message, in pages."""

from collections.abc import Iterator

from bot.chat.controls import controls
from bot.chat.status import awaited, lasting
from bot.chat.transport.button_ids import link
from bot.chat.transport.reply import Audience, Button, Reply, Tone, button
from bot.dice.cup import seal
from bot.phrasing import clip, counted
from bot.referee import Match
from bot.reports import sentences
from bot.reports.markdown import bold, fit, fitting, plain
from bot.rules.core.profiles import Kind
from bot.rules.state import SIDES, Piece, Table, Unit

_PAGE = 2400  # characters of armies on a page, leaving room for the heading and the latest events
_LATEST = 3


def board(match: Match, page: int = 0, audience: Audience = Audience.PUBLIC) -> Reply:
    game, table, company = match.game, match.game.table, match.company
    pages = _pages(match)
    page = min(page, len(pages) - 1)
    pools = [
        f"{plain(company.side(s))}: **{counted(table.faith_points[s], 'Faith Point')}**" for s in table.sides_with_pools
    ]
    if game.result:
        heading = [sentences.result(game.result, company), *pools]
    else:
        heading = [bold(sentences.moment(table.step, table.active, company)), *pools, *_waiting(match)]
    latest = [f"- {sentences.headline(move.entry, company)}" for move in reversed(game.past[-_LATEST:])]
    sections = [fit(heading, 850), pages[page], fit(["### Latest", *latest], 600) if latest else ""]

    turning = [
        button(label, link("board", match.id, to))
        for label, to in (("◀ Previous page", page - 1), ("Next page ▶", page + 1))
        if 0 <= to < len(pages)
    ]
    return Reply(
        "📋 Final board" if game.result else "📋 Board",
        "\n".join(filter(None, sections)),
        [turning, *(controls(match, spare=1) if audience is Audience.PUBLIC else [_more(match)])],
        audience,
        Tone.QUIET if game.result else Tone.PLAIN,
        byline=match.name,
        footer=(f"Page {page + 1} of {len(pages)} · " if turning else "") + f"Dice seal {seal(match.seed)[:8]}",
    )


def _more(match: Match) -> list[Button]:
    """What is wanted too seldom to sit under every result."""
    in_play = {"Characters": "characters", "Return": "returns", "Muster": "muster", "End game…": "ending"}
    verbs = {"Log": "log", **({} if match.game.result else in_play)}
    return [button(label, link(verb, match.id)) for label, verb in verbs.items()]


def _waiting(match: Match) -> Iterator[str]:
    table = match.game.table
    if table.contest:
        yield awaited(match, table.contest)
    for attack in filter(None, table.attacks):
        side, stage = (attack.side, "wounds") if attack.wounds is None else (1 - attack.side, "saves")
        yield f"⏳ {bold(match.company.side(side))}: the {stage} in the attack by {plain(attack.unit.name)}."


def _pages(match: Match) -> list[str]:
    table, units = match.game.table, match.game.table.units()
    pages = [""]
    for side in SIDES:
        heading = f"### {plain(match.company.side(side))}"
        lines = [clip(line, 600) for unit in units if unit.head.side == side for line in _unit(table, unit)]
        lines += [f"~~{plain(p.name)}~~ {p.status}" for p in table.army(side) if not p.on_table]
        lines = lines or ["No army yet."]
        while lines:
            if len(pages[-1]) + len(heading) + len(lines[0]) + 3 > _PAGE:
                pages.append("")
            count = fitting(lines, _PAGE - len(pages[-1]) - len(heading) - 2)
            pages[-1] = "\n".join([f"{pages[-1]}\n{heading}".lstrip(), *lines[:count]])
            lines = lines[count:]
            if lines:
                pages.append("")
    return pages


def _unit(table: Table, unit: Unit) -> Iterator[str]:
    head = unit.head
    size = [f"size {unit.size}"] if unit.size > 1 or head.is_sororitas_squad else []
    yield " · ".join([bold(head.name), *size, *_stores(head)])
    short, in_full = [], []
    for piece in unit.joined:
        own_line = _stores(piece) or unit.own_effects(piece, table.step) or piece.profile.kind is Kind.CHARACTER
        if own_line:
            in_full += [" · ".join([f"└ {plain(piece.name)}", *_stores(piece)]), *_effects(table, unit, piece)]
        else:
            short.append(plain(piece.name.removeprefix(f"{head.name} ")))
    if short:
        yield f"└ {', '.join(short)}"
    yield from _effects(table, unit, head)
    yield from in_full


def _effects(table: Table, unit: Unit, piece: Piece) -> list[str]:
    return [f"✦ {lasting(effect)}" for effect in unit.own_effects(piece, table.step)] if piece.effects else []


def _stores(piece: Piece) -> list[str]:
    profile = piece.profile
    shown = (
        (piece.faith or profile.faith, f"Faith {piece.faith}"),
        (piece.affinity or profile.affinity, f"Affinity {piece.affinity}"),
        (piece.destiny or profile.destiny, f"Destiny {piece.destiny}"),
        (profile.litanies and not piece.litanies_spent, "Litanies"),
    )
    return [text for present, text in shown if present]
