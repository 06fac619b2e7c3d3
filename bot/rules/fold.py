"""State as the fold of the log. Nothing here can fail, and nothing here is a ruling."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from bot.rules import events as ev
from bot.rules.entries import Entry
from bot.rules.events import Event, Store
from bot.rules.five_acts import Gear
from bot.rules.state import Contest, Effect, Game, InPlay, Move, Piece, Player, Status, Table
from bot.rules.turns import player_turn_at

T = TypeVar("T")

UNDO_DEPTH = 8  # moves kept in memory; the log has the rest
_TOLLS = 12
_PLAY = (ev.PhaseBegan, ev.Tested, ev.Slain, ev.Fled, ev.PowerCast, ev.Invoked, ev.AttackRolled)


def replay(entries: Sequence[Entry]) -> Game:
    depth = UNDO_DEPTH + sum(isinstance(entry.events[0], ev.Undone) for entry in entries)
    game = Game()
    for entry in entries:
        game = advance(game, entry, depth)
    return game._replace(past=game.past[-UNDO_DEPTH:])


def advance(game: Game, entry: Entry, depth: int = UNDO_DEPTH) -> Game:
    table, past, moved = game.table, game.past, False
    for event in entry.events:
        if type(event) in _ON_TABLE:
            table, moved = apply(table, event), True
        elif isinstance(event, ev.Undone):
            table, past = past[-1].before, past[:-1]
            if table.contest:  # whoever must answer again has the full time to
                table = table._replace(contest=table.contest._replace(since=entry.at))
        if type(event) in _OFF_TABLE:
            game = _off_table(game, event, entry.at)
    if moved:
        past = (*past, Move(entry, game.table))[-depth:]
        if table.contest and table.contest is not game.table.contest:
            table = table._replace(contest=table.contest._replace(entry=entry.number, since=entry.at))
    return _credit(game, entry, table=table, past=past, entries=entry.number)


def apply(table: Table, event: Event) -> Table:
    if not table.begun and isinstance(event, _PLAY):
        table = table._replace(begun=True)
    change = _ON_TABLE.get(type(event))
    return change(table, event) if change else table


_OFF_TABLE = frozenset({ev.Started, ev.Seated, ev.Unseated, ev.Ended, ev.Mustered, ev.Agreed})


def _off_table(game: Game, event: Event, at: int) -> Game:
    """What no undo takes back."""
    match event:
        case ev.Started(table_dice):
            return game._replace(table_dice=table_dice)
        case ev.Seated(player, side):
            seated = game.players.get(player, Player(side, seen=at))._replace(seated=True)
            return game._replace(players={**game.players, player: seated})
        case ev.Unseated(player):
            return unseat(game, player)._replace(departures=game.departures + 1)
        case ev.Ended():
            return game._replace(result=event)
        case ev.Mustered(_, pieces):
            return game._replace(last_piece=pieces[-1].id)
        case ev.Agreed(player) if player in game.players:
            return _with_player(game, player, played=True)
    return game


def unseat(game: Game, player: int) -> Game:
    return _with_player(game, player, seated=False)


def _with_player(game: Game, player: int, **changes: Any) -> Game:
    return game._replace(players={**game.players, player: game.players[player]._replace(**changes)})


def _credit(game: Game, entry: Entry, **changes: Any) -> Game:
    """Count the entry, and its dice, to its author."""
    author = game.players.get(entry.author)
    if author is None:
        return game._replace(**changes)
    players, rolls = dict(game.players), entry.rolls
    if rolls:
        changes |= {"dice": game.dice + sum([len(roll.faces) for roll in rolls]), "last_dice": entry.number}
        drawn = [face for roll in rolls if roll.sides == 6 and not roll.table for face in roll.faces]
        if entry.find(ev.Resisted):
            drawn = drawn[:1]  # the other die is the caster's
        if not entry.find(ev.RolledOff):
            author = author._replace(d6=tuple([n + drawn.count(face) for face, n in enumerate(author.d6, 1)]))
    played = author.played or not isinstance(entry.events[0], (ev.Unseated, ev.Noted))
    players[entry.author] = Player(author.side, author.seated, played, entry.at, author.d6)
    return game._replace(players=players, **changes)


def _put(table: Table, pieces: Iterable[Piece]) -> Table:
    changed = dict(table.pieces)
    for piece in pieces:
        changed[piece.id] = piece
    return table._replace(pieces=changed)


def _set(table: Table, piece: ev.Ref, **changes: Any) -> Table:
    return _put(table, [table.pieces[piece.id]._replace(**changes)])


def _for_side(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if side else (value, pair[1])


def _surveyed(table: Table) -> Table:
    return table._replace(in_play=InPlay.among(table.pieces.values()))


def _mustered(table: Table, event: ev.Mustered) -> Table:
    def placed(new: ev.Enlisted) -> Piece:
        profile, unit = new.profile, new.unit.id if new.unit else None
        return Piece(
            new.id, event.side, profile, profile.models, unit, profile.faith, profile.affinity, profile.destiny
        )

    return _surveyed(_put(table, map(placed, event.pieces)))


def _removed(table: Table, event: ev.Removed) -> Table:
    gone = {piece.id for piece in event.pieces}
    kept = (piece for piece in table.pieces.values() if piece.id not in gone)
    return _surveyed(table._replace(pieces={p.id: p._replace(unit=None) if p.unit in gone else p for p in kept}))


def _returned(table: Table, event: ev.Returned) -> Table:
    return _set(table, event.piece, status=Status.ACTIVE, models=event.models, unit=event.unit, effects=())


def _changed(table: Table, event: ev.Changed) -> Table:
    if event.store is Store.FAITH_POINTS:
        return table._replace(faith_points=_for_side(table.faith_points, event.side, event.after))
    assert event.piece
    return _set(table, event.piece, **{event.store.value: event.after})


def _tested(table: Table, event: ev.Tested) -> Table:
    step, gained = table.step, [Effect(event.act, event.until)] * event.passed

    def marked(piece: Piece) -> Piece:
        attempts = [attempt for attempt in piece.attempts if attempt[1] == step]
        effects = [e for e in piece.effects_at(step) if not (event.passed and e.act is event.act)]
        piece = piece._replace(attempts=(*attempts, (event.act, step)), effects=(*effects, *gained))
        if piece.id != event.bearer:
            return piece
        if event.using is Gear.LITANIES:
            return piece._replace(litanies_spent=True)
        return piece._replace(simulacrum_turn=player_turn_at(step))

    return _put(table, [marked(table.pieces[covered]) for covered in event.covers])


def _slain(table: Table, event: ev.Slain) -> Table:
    head = table.pieces[event.unit.id]
    faithful_at = table.step if event.stays_faithful else head.faithful_at
    table = _put(table, [head._replace(models=event.models, faithful_at=faithful_at)])
    return _leave(table, event.fallen, Status.SLAIN) if event.fallen else table


def _leave(table: Table, pieces: Iterable[ev.Ref], status: Status) -> Table:
    return _put(table, [table.pieces[piece.id]._replace(status=status) for piece in pieces])


def _martyred(table: Table, event: ev.Martyred) -> Table:
    returned = table.pieces[event.piece.id].returned_points + event.points
    return _set(table, event.piece, has_fallen=True, returned_points=returned)


def _saint_fell(table: Table, event: ev.SaintFell) -> Table:
    forsaken = _for_side(table.forsaken, event.side, event.forsaken or table.forsaken[event.side])
    return _set(table, event.piece, has_fallen=True)._replace(forsaken=forsaken)


def _power_cast(table: Table, event: ev.PowerCast) -> Table:
    if not (event.opposed and event.target):
        return table
    return table._replace(contest=Contest(event.caster.id, event.side, event.power, event.target.id, 0, 0))


def _totals(table: Table, event: ev.Resisted | ev.DestinySpent) -> Table:
    assert table.contest
    hero = event.hero.id if isinstance(event, ev.Resisted) else table.contest.hero
    contest = table.contest._replace(hero=hero, faith_total=event.faith_total, affinity_total=event.affinity_total)
    return table._replace(contest=contest)


def _attack_rolled(table: Table, event: ev.AttackRolled) -> Table:
    attack = event.attack
    if attack.target and attack.unsaved:
        table = table._replace(tolls=(*table.tolls[-_TOLLS:], (attack.target.id, attack.unsaved)))
    return table._replace(attacks=_for_side(table.attacks, attack.side, attack if attack.unsaved is None else None))


def _toll_taken(table: Table, event: ev.TollTaken) -> Table:
    place = table.tolls.index((event.target, event.wounds))
    return table._replace(tolls=table.tolls[:place] + table.tolls[place + 1 :])


# An entry with any of these is a move, which an undo can take back.
_ON_TABLE: dict[type, Callable[[Table, Any], Table]] = {
    ev.Mustered: _mustered,
    ev.Edited: lambda table, event: _surveyed(_set(table, event.piece, profile=event.profile)),
    ev.Removed: _removed,
    ev.Returned: _returned,
    ev.Joined: lambda table, event: _set(table, event.character, unit=event.unit.id),
    ev.Left: lambda table, event: _set(table, event.character, unit=None),
    ev.Resized: lambda table, event: _set(table, event.squad, models=event.models),
    ev.Changed: _changed,
    ev.FirstTurnGiven: lambda table, event: table._replace(first=event.side),
    ev.PhaseBegan: lambda table, event: table._replace(step=event.step),
    ev.Tested: _tested,
    ev.Slain: _slain,
    ev.Fled: lambda table, event: _leave(table, event.pieces, Status.FLED),
    ev.Martyred: _martyred,
    ev.SaintFell: _saint_fell,
    ev.PowerCast: _power_cast,
    ev.Resisted: _totals,
    ev.DestinySpent: _totals,
    ev.Settled: lambda table, event: table._replace(contest=None) if event.how != "unopposed" else table,
    ev.Invoked: lambda table, _: table,
    ev.AttackRolled: _attack_rolled,
    ev.AttackDropped: lambda table, event: table._replace(attacks=_for_side(table.attacks, event.side, None)),
    ev.TollTaken: _toll_taken,
}
