"""One pass over a log, which gathers each player turn's moments. What was undone is no part of the story."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from bot.reports.story.clashes import ActTaken, Clash
from bot.reports.story.moments import FaithAction, Martyrdom, Moment, PlayersNote, PowerUsed, SaintsFall, Turnabout
from bot.rules.affinity.opposed_rolls import DestinySpent, Resisted
from bot.rules.affinity.outcomes import Settled, TookEffect
from bot.rules.affinity.powers import Invoked, PowerCast
from bot.rules.combat.first_format import AttackRolled, LossesTaken
from bot.rules.combat.hits import HitsRolled
from bot.rules.combat.morale import AssaultDecided, Check, MoraleChecked, Pursued
from bot.rules.combat.moved_losses import LossMoved
from bot.rules.combat.picked_damage import DamagePicked
from bot.rules.combat.progress import AttackStands
from bot.rules.combat.saves import SavesRolled
from bot.rules.combat.state import Mode
from bot.rules.combat.vehicles import DamageRolled
from bot.rules.combat.wounds import WoundsRolled
from bot.rules.core.corrections import Edited, Removed, Resized
from bot.rules.core.ending import Ended
from bot.rules.core.game import Entry
from bot.rules.core.log import Log
from bot.rules.core.losses import Fled, Slain, Wounded
from bot.rules.core.muster import Mustered
from bot.rules.core.phases import PhaseBegan
from bot.rules.core.pieces import Ref
from bot.rules.core.returns import Returned
from bot.rules.core.rolls import Noted
from bot.rules.core.secrets import WasSealed
from bot.rules.core.stores import Changed, Store
from bot.rules.core.turns import player_turn_at
from bot.rules.faith.acts import Act
from bot.rules.faith.attempts import Tested
from bot.rules.faith.martyrdom import Martyred, SaintFell

_AFTER_A_CHECK = {
    (Check.MORALE, True): "held firm",
    (Check.MORALE, False): "broke and fell back",
    (Check.PINNING, False): "went to ground",
    (Check.REGROUP, True): "regrouped",
}


@dataclass
class Happenings:
    """What one player turn held."""

    moments: list[Moment] = field(default_factory=list)
    slain: list[int] = field(default_factory=lambda: [0, 0])  # by each side: all that the other one lost
    changes: Counter[tuple[Store, int]] = field(default_factory=Counter)  # in each side's points
    other_losses: Counter[Ref] = field(default_factory=Counter)  # that no attack caused


class LogReader:
    def __init__(self, log: Log) -> None:
        self.player_turns = [Happenings()]
        self.afterword: list[Moment] = []
        self.ending: Entry | None = None
        self._log = log
        self._clashes: dict[int, Clash] = {}  # by the attack's id
        self._first_format_targets: dict[int, Clash] = {}  # there, an attack's losses were an entry of their own
        self._placed: set[Clash] = set()
        self._passed: dict[tuple[int, Act], ActTaken] = {}  # each piece's latest of each Act
        self._power: PowerUsed | None = None  # the latest
        self._clash: Clash | None = None  # the one that the present entry is part of, and its pieces
        self._members: dict[int, tuple[int, ...]] = {}

        readers: dict[type, Callable[[Any, Entry], None]] = {
            PhaseBegan: self._phase, Noted: self._note, Ended: self._ended, Changed: self._changed,
            Tested: self._tested, Martyred: self._martyred, SaintFell: self._saint_fell,
            PowerCast: self._cast, Resisted: self._resisted, DestinySpent: self._destiny, Settled: self._settled,
            Invoked: self._invoked, TookEffect: self._took_effect,
            Slain: self._slain, Wounded: self._wounded, Fled: self._fled, Returned: self._returned,
            HitsRolled: self._hits, WoundsRolled: self._wounds, SavesRolled: self._saves,
            DamageRolled: self._damage, DamagePicked: self._damage_picked, LossMoved: self._loss_moved,
            AssaultDecided: self._decided, MoraleChecked: self._morale, Pursued: self._pursued,
            AttackRolled: self._first_format_attack,
        }  # fmt: skip
        for entry in log.not_undone:
            self._find_clash(entry)
            for event in entry.events:
                if reader := readers.get(type(event)):
                    reader(event, entry)

    @property
    def _now(self) -> Happenings:
        return self.player_turns[-1]

    def _add(self, moment: Moment) -> None:
        (self.afterword if self.ending else self._now.moments).append(moment)

    def _phase(self, began: PhaseBegan, entry: Entry) -> None:
        # Not each entry's own step: a note may have been made in a turn that was then undone.
        while len(self.player_turns) <= player_turn_at(began.step):
            self.player_turns.append(Happenings())

    def _note(self, noted: Noted, entry: Entry) -> None:
        if entry.text:  # a forgotten player's is blank
            player = self._log.game.players.get(entry.author)
            author = self._log.names.player(entry.author) + (" (game master)" if entry.by_master else "")
            sealed = entry.find(WasSealed)
            self._add(PlayersNote(player.side if player else None, author, entry.text, sealed.turn if sealed else None))

    def _ended(self, ended: Ended, entry: Entry) -> None:
        self.ending = entry

    def _changed(self, changed: Changed, entry: Entry) -> None:
        if isinstance(entry.events[0], Mustered | Edited | Removed):
            return  # what an army brings counts as there from the start
        if changed.piece is None or changed.piece.id in self._log.game.table.pieces:
            self._now.changes[changed.store, changed.side] += changed.after - changed.before

    # Acts of Faith

    def _tested(self, tested: Tested, entry: Entry) -> None:
        act = ActTaken(tested.side, tested)
        self._add(act)
        if tested.passed:
            for piece in tested.covers:
                self._passed[piece, tested.act] = act

    def _in_force(self, act: Act, pieces: Iterable[int], step: int) -> ActTaken | None:
        """The passed test that gave that Act to the first of those pieces to have it."""
        latest = (self._passed.get((piece, act)) for piece in pieces)
        return next((taken for taken in latest if taken and step < taken.tested.until), None)

    def _martyred(self, martyred: Martyred, entry: Entry) -> None:
        self._add(Martyrdom(martyred.side, martyred))

    def _saint_fell(self, fell: SaintFell, entry: Entry) -> None:
        self._add(SaintsFall(fell.side, fell))

    # Faith against Affinity

    def _cast(self, cast: PowerCast, entry: Entry) -> None:
        self._power = PowerUsed(cast.side, cast)
        self._add(self._power)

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
        self._add(FaithAction(self._side_of(invoked.hero), invoked, effect.power.words if effect else ""))

    def _took_effect(self, effect: TookEffect, entry: Entry) -> None:
        if self._power and entry.find(Settled):
            self._power.words = effect.power.words

    # Losses

    def _side_of(self, ref: Ref) -> int | None:
        piece = self._log.game.table.pieces.get(ref.id)
        return piece.side if piece else None

    def _slain(self, slain: Slain, entry: Entry) -> None:
        self._now.slain[1 - slain.side] += slain.count
        if clash := self._consequence():
            clash.slain[1 - slain.side] += slain.count
            clash.fallen += slain.fallen
            for piece in slain.fallen:
                clash.wounded.pop(piece.id, None)
            return
        if slain.fallen:
            self._add(Turnabout(slain.side, list(slain.fallen), "fell"))
        if slain.size and slain.count > len(slain.fallen):
            self._now.other_losses[slain.unit] += slain.count - len(slain.fallen)

    def _wounded(self, wounded: Wounded, entry: Entry) -> None:
        if clash := self._consequence():
            clash.wounded[wounded.piece.id] = wounded
            if wounded.after == wounded.full:
                del clash.wounded[wounded.piece.id]

    def _fled(self, fled: Fled, entry: Entry) -> None:
        self._add(Turnabout(fled.side, list(fled.pieces), "fled the table"))

    def _returned(self, returned: Returned, entry: Entry) -> None:
        if not self._clash:
            self._add(Turnabout(self._side_of(returned.piece), [returned.piece], "returned to the table"))

    # Attacks

    def _find_clash(self, entry: Entry) -> None:
        self._clash = None
        for event in entry.events:
            if isinstance(event, AttackStands):
                attack = event.attack
                if attack.id not in self._clashes:
                    clash = Clash(attack.side, attack.unit, attack.target, attack.mode, attack.step, attack.charging)
                    self._clashes[attack.id] = clash
                self._clash = self._clashes[attack.id]
                self._members = {attack.side: attack.attackers, 1 - attack.side: attack.targets}
            elif isinstance(event, LossesTaken):
                self._clash = self._first_format_targets.get(event.target)

    def _consequence(self) -> Clash | None:
        """An attack takes its place in the story when something first comes of it, and so after an Act taken in it."""
        if self._clash and self._clash not in self._placed:
            self._placed.add(self._clash)
            self._add(self._clash)
        return self._clash

    def _credit(self, act: Act, pieces: Iterable[int]) -> ActTaken | None:
        """Tie the present attack to an Act that changed one of its rolls."""
        if self._clash and (taken := self._in_force(act, pieces, self._clash.step)):
            taken.bears_on(self._clash)
            return taken
        return None

    def _hits(self, rolled: HitsRolled, entry: Entry) -> None:
        volley = rolled.volley
        if volley.strength_from or volley.initiative_from:
            self._credit(Act.HAND, [volley.piece])
        if volley.initiative_from:
            self._credit(Act.PASSION, [volley.piece])

    def _wounds(self, rolled: WoundsRolled, entry: Entry) -> None:
        if rolled.sixes_from and (act := self._credit(Act.GUIDANCE, self._members[rolled.side])):
            act.outcome.past_armour += rolled.sixes

    def _saves(self, rolled: SavesRolled, entry: Entry) -> None:
        if rolled.save_from and (act := self._credit(Act.SPIRIT, self._members[rolled.side])):
            act.outcome.saves += rolled.count
            act.outcome.saved += rolled.count - rolled.unsaved

    def _damage(self, rolled: DamageRolled, entry: Entry) -> None:
        if clash := self._consequence():
            clash.damage += rolled.results

    def _take_back_kills(self, clash: Clash, side: int, count: int) -> None:
        clash.slain[side] -= count
        self._now.slain[side] -= count

    def _damage_picked(self, picked: DamagePicked, entry: Entry) -> None:
        if clash := self._consequence():
            side = clash.side if picked.vehicle == clash.target else 1 - clash.side
            self._take_back_kills(clash, side, clash.slain[side])
            clash.fallen = [piece for piece in clash.fallen if piece != picked.vehicle]
            clash.damage = [picked.result] if picked.result else []

    def _loss_moved(self, moved: LossMoved, entry: Entry) -> None:
        if self._clash and entry.find(Resized):  # one of the rank and file lives after all
            killer = next(1 - side for side, members in self._members.items() if moved.to.id in members)
            self._take_back_kills(self._clash, killer, 1)

    def _decided(self, decided: AssaultDecided, entry: Entry) -> None:
        if clash := self._consequence():
            clash.decided = decided

    def _morale(self, checked: MoraleChecked, entry: Entry) -> None:
        if checked.roll is None and (act := self._in_force(Act.LIGHT, [checked.unit.id], entry.step)):
            act.outcome.checks_spared += 1
        what = _AFTER_A_CHECK.get((checked.check, checked.passed))
        if what and (clash := self._consequence()):
            clash.morale = checked.unit, what
        elif what and checked.roll:
            self._add(Turnabout(checked.side, [checked.unit], what))

    def _pursued(self, pursued: Pursued, entry: Entry) -> None:
        if self._clash and not pursued.escaped:
            self._clash.morale = pursued.unit, "broke and died in the rout"

    def _first_format_attack(self, rolled: AttackRolled, entry: Entry) -> None:
        attack = rolled.attack
        if rolled.stage == "hit":  # each side had one attack open at a time
            self._clashes[-attack.side] = Clash(attack.side, attack.unit, attack.target, Mode.TYPED, entry.step)
        self._clash = self._clashes[-attack.side]
        if attack.target and attack.unsaved:
            self._first_format_targets[attack.target.id] = self._clash
        if rolled.stage == "wound" and attack.sixes and (act := self._credit(Act.GUIDANCE, [attack.unit.id])):
            act.outcome.past_armour += attack.sixes
