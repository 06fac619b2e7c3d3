"""What a button takes for granted.

A double tap arrives as two presses, and a button can be pressed days late. So each button carries a
fingerprint of just the facts that its action relies on, and other moves do not spoil it.
"""

import zlib

from bot.rules import actions as do
from bot.rules.actions import Action
from bot.rules.acts import guides_an_attack
from bot.rules.state import Game, Table


def premise(game: Game, action: Action) -> str:
    return f"{zlib.crc32(repr(_relies_on(game, action)[0]).encode()):x}"


def why_stale(game: Game, action: Action) -> str:
    return f"That button is out of date: {_relies_on(game, action)[1]}. Nothing changed."


def _relies_on(game: Game, action: Action) -> tuple[tuple[int, ...], str]:
    table = game.table
    match action:
        case do.ChangePhase():
            return (table.step, table.first), "the phase has already moved on"
        case do.Undo():
            return (game.last_move,), "the latest action is now a different one"
        case do.End():
            return (game.last_move, game.entries if game.result else 0), "the game has moved on since"
        case do.Attempt(piece, act) if piece in table.pieces:
            tries = sum(p.attempts.count((act, table.step)) for p in table.unit_of(table.pieces[piece]).members)
            facts = (table.step, tries, _size(table, piece), guides_an_attack(table, table.pieces[piece].side, act))
            return facts, "that test is taken, or its moment has passed, or the unit's size has changed"
        case do.Casualty(piece) | do.Destroy(piece) | do.Flee(piece):
            return (_size(table, piece),), "that unit's losses have changed since"
        case do.Cast(piece) | do.Invoke(piece) if piece in table.pieces:
            hero = table.pieces[piece]
            return (table.step, hero.affinity, hero.faith), "the phase, or that piece's points, have changed"
        case do.Resist() | do.SpendDestiny():
            return (table.contest.entry if table.contest else 0,), "that step of the opposed roll has been answered"
        case do.RollToWound(side) | do.RollSaves(side):
            attack = table.attacks[side]
            stage = (attack.unit.id, attack.chain.count, attack.hits, attack.wounds or -1) if attack else ()
            return (table.step, *stage), "that stage of the attack is over"
        case do.TakeSeat():
            return (game.departures,), "the players have changed since"
        case do.Muster(_, side):
            return (len(table.army(side)),), "that side's army has changed since"
    return (), "the piece is no longer in the game"


def _size(table: Table, piece_id: int) -> int:
    piece = table.pieces.get(piece_id)
    return table.unit_of(piece).size if piece and piece.on_table else 0
