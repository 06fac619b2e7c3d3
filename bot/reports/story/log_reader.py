"""One pass over a log, which gathers each player turn's moments. What was undone is no part of the story."""

from bot.reports.sentences import with_role
from bot.reports.story.combat_reader import CombatReader
from bot.reports.story.moments import FaithAction, Incident, Martyrdom, PlayersNote, PowerUsed, SaintsFall
from bot.reports.story.timeline import Readers, Timeline, TurnRecord
from bot.rules.affinity.opposed_rolls import DestinySpent, Resisted
from bot.rules.affinity.outcomes import Settled, TookEffect
from bot.rules.affinity.powers import Invoked, PowerCast
from bot.rules.combat.progress import AttackStands
from bot.rules.core.corrections import Edited, Removed
from bot.rules.core.ending import Ended
from bot.rules.core.game import Entry
from bot.rules.core.log import Log
from bot.rules.core.losses import Fled
from bot.rules.core.muster import Mustered
from bot.rules.core.phases import PhaseBegan
from bot.rules.core.pieces import Ref
from bot.rules.core.returns import Returned
from bot.rules.core.rolls import Noted
from bot.rules.core.secrets import WasSealed
from bot.rules.core.stores import Changed
from bot.rules.core.turns import player_turn_at
from bot.rules.faith.martyrdom import Martyred, SaintFell


def timeline_of(log: Log) -> Timeline:
    timeline = Timeline()
    combat = CombatReader(timeline)
    readers = _OtherReader(log, timeline).readers() | combat.readers()
    for entry in log.not_undone:
        combat.begin(entry)
        for event in entry.events:
            if reader := readers.get(type(event)):
                reader(event, entry)
    return timeline


class _OtherReader:
    """Reads what has no bearing on an attack: turns, notes, points, martyrs and powers."""

    def __init__(self, log: Log, timeline: Timeline) -> None:
        self._log, self._timeline = log, timeline
        self._power: PowerUsed | None = None  # the latest

    def readers(self) -> Readers:
        return {
            PhaseBegan: self._phase, Noted: self._note, Ended: self._ended, Changed: self._changed,
            Martyred: self._martyred, SaintFell: self._saint_fell, Fled: self._fled, Returned: self._returned,
            PowerCast: self._cast, Resisted: self._resisted, DestinySpent: self._destiny, Settled: self._settled,
            Invoked: self._invoked, TookEffect: self._took_effect,
        }  # fmt: skip

    def _phase(self, began: PhaseBegan, entry: Entry) -> None:
        # Not each entry's own step: a note may have been made in a turn that was then undone.
        while len(self._timeline.player_turns) <= player_turn_at(began.step):
            self._timeline.player_turns.append(TurnRecord())

    def _note(self, noted: Noted, entry: Entry) -> None:
        if entry.text:  # a forgotten player's is blank
            player = self._log.game.players.get(entry.author)
            author = with_role(self._log.names.player(entry.author), by_master=entry.by_master)
            sealed = entry.find(WasSealed)
            self._timeline.add(
                PlayersNote(player.side if player else None, author, entry.text, sealed.turn if sealed else None)
            )

    def _ended(self, ended: Ended, entry: Entry) -> None:
        self._timeline.ending = entry

    def _changed(self, changed: Changed, entry: Entry) -> None:
        if isinstance(entry.events[0], Mustered | Edited | Removed):
            return  # what an army brings counts as there from the start
        if changed.piece is None or changed.piece.id in self._log.game.table.pieces:
            self._timeline.now.changes[changed.store, changed.side] += changed.after - changed.before

    def _martyred(self, martyred: Martyred, entry: Entry) -> None:
        self._timeline.add(Martyrdom(martyred.side, martyred))

    def _saint_fell(self, fell: SaintFell, entry: Entry) -> None:
        self._timeline.add(SaintsFall(fell.side, fell))

    def _cast(self, cast: PowerCast, entry: Entry) -> None:
        self._power = PowerUsed(cast.side, cast)
        self._timeline.add(self._power)

    def _resisted(self, resisted: Resisted, entry: Entry) -> None:
        assert self._power
        self._power.resisted = resisted

    def _destiny(self, spent: DestinySpent, entry: Entry) -> None:
        assert self._power
        self._power.destiny.append(spent)

    def _settled(self, settled: Settled, entry: Entry) -> None:
        assert self._power
        self._power.settled = settled

    def _invoked(self, invoked: Invoked, entry: Entry) -> None:
        effect = entry.find(TookEffect)
        self._timeline.add(FaithAction(self._side_of(invoked.hero), invoked, effect.power.words if effect else ""))

    def _took_effect(self, effect: TookEffect, entry: Entry) -> None:
        if self._power and entry.find(Settled):
            self._power.words = effect.power.words

    def _side_of(self, ref: Ref) -> int | None:
        piece = self._log.game.table.pieces.get(ref.id)
        return piece.side if piece else None

    def _fled(self, fled: Fled, entry: Entry) -> None:
        self._timeline.add(Incident(fled.side, list(fled.pieces), "fled the table"))

    def _returned(self, returned: Returned, entry: Entry) -> None:
        if not entry.find(AttackStands):  # there, it only moves a loss or changes a vehicle's damage
            self._timeline.add(Incident(self._side_of(returned.piece), [returned.piece], "returned to the table"))
