"""Gathering each attack from its entries, with its losses and the Acts that bore on it."""

from collections.abc import Iterable

from bot.reports.story.attacks import ActTaken, AttackMade
from bot.reports.story.moments import Incident
from bot.reports.story.timeline import Readers, Timeline
from bot.rules.combat.first_format import AttackRolled, LossesTaken
from bot.rules.combat.hits import HitsRolled
from bot.rules.combat.morale import AssaultDecided, Check, MoraleChecked, Pursued
from bot.rules.combat.moved_losses import LossMoved
from bot.rules.combat.picked_damage import DamagePicked
from bot.rules.combat.progress import AttackStands
from bot.rules.combat.saves import SavesRolled
from bot.rules.combat.state import Attack, Mode
from bot.rules.combat.vehicles import DamageRolled
from bot.rules.combat.wounds import WoundsRolled
from bot.rules.core.corrections import Resized
from bot.rules.core.game import Entry
from bot.rules.core.losses import Slain, Wounded
from bot.rules.faith.acts import Act
from bot.rules.faith.attempts import Tested

_AFTER_A_CHECK = {
    (Check.MORALE, True): "held firm",
    (Check.MORALE, False): "broke and fell back",
    (Check.PINNING, False): "went to ground",
    (Check.REGROUP, True): "regrouped",
}


class CombatReader:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._attacks: dict[int, AttackMade] = {}  # by id
        self._first_format_targets: dict[int, AttackMade] = {}  # there, an attack's losses were an entry of their own
        self._placed: set[AttackMade] = set()
        self._passed: dict[tuple[int, Act], ActTaken] = {}  # each piece's latest of each Act
        self._attack: AttackMade | None = None  # the one that the present entry is part of
        self._members: dict[int, tuple[int, ...]] = {}  # its pieces, by side

    def readers(self) -> Readers:
        return {
            Tested: self._tested, Slain: self._slain, Wounded: self._wounded,
            HitsRolled: self._hits, WoundsRolled: self._wounds, SavesRolled: self._saves,
            DamageRolled: self._damage, DamagePicked: self._damage_picked, LossMoved: self._loss_moved,
            AssaultDecided: self._decided, MoraleChecked: self._morale, Pursued: self._pursued,
            AttackRolled: self._first_format_attack,
        }  # fmt: skip

    def begin(self, entry: Entry) -> None:
        """Call this before reading the entry's events."""
        self._attack = None
        for event in entry.events:
            if isinstance(event, AttackStands):
                self._follow(event.attack)
            elif isinstance(event, LossesTaken):
                self._attack = self._first_format_targets.get(event.target)

    def _follow(self, attack: Attack) -> None:
        if attack.id not in self._attacks:
            made = AttackMade(attack.side, attack.unit, attack.target, attack.mode, attack.step, attack.charging)
            self._attacks[attack.id] = made
        self._attack = self._attacks[attack.id]
        self._members = {attack.side: attack.attackers, 1 - attack.side: attack.targets}

    def _consequence(self) -> AttackMade | None:
        """An attack takes its place in the story when something first comes of it, and so after an Act taken in it."""
        if self._attack and self._attack not in self._placed:
            self._placed.add(self._attack)
            self._timeline.add(self._attack)
        return self._attack

    def _tested(self, tested: Tested, entry: Entry) -> None:
        act = ActTaken(tested.side, tested)
        self._timeline.add(act)
        if tested.passed:
            for piece in tested.covers:
                self._passed[piece, tested.act] = act

    def _in_force(self, act: Act, pieces: Iterable[int], step: int) -> ActTaken | None:
        """The passed test that gave that Act to the first of those pieces to have it."""
        latest = (self._passed.get((piece, act)) for piece in pieces)
        return next((taken for taken in latest if taken and step < taken.tested.until), None)

    def _slain(self, slain: Slain, entry: Entry) -> None:
        self._timeline.now.slain[1 - slain.side] += slain.count
        if attack := self._consequence():
            attack.slain[1 - slain.side] += slain.count
            attack.fallen += slain.fallen
            for piece in slain.fallen:
                attack.wounded.pop(piece.id, None)
            return
        if slain.fallen:
            self._timeline.add(Incident(slain.side, list(slain.fallen), "fell"))
        if slain.size and slain.count > len(slain.fallen):
            self._timeline.now.other_losses[slain.unit] += slain.count - len(slain.fallen)

    def _wounded(self, wounded: Wounded, entry: Entry) -> None:
        if attack := self._consequence():
            attack.wounded[wounded.piece.id] = wounded
            if wounded.after == wounded.full:
                del attack.wounded[wounded.piece.id]

    def _credit(self, act: Act, pieces: Iterable[int]) -> ActTaken | None:
        """Tie the present attack to an Act that changed one of its rolls."""
        if self._attack and (taken := self._in_force(act, pieces, self._attack.step)):
            taken.bears_on(self._attack)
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
        if attack := self._consequence():
            attack.damage += rolled.results

    def _take_back_kills(self, attack: AttackMade, side: int, count: int) -> None:
        attack.slain[side] -= count
        self._timeline.now.slain[side] -= count

    def _damage_picked(self, picked: DamagePicked, entry: Entry) -> None:
        if attack := self._consequence():
            side = attack.side if picked.vehicle == attack.target else 1 - attack.side
            self._take_back_kills(attack, side, attack.slain[side])
            attack.fallen = [piece for piece in attack.fallen if piece != picked.vehicle]
            attack.damage = [picked.result] if picked.result else []

    def _loss_moved(self, moved: LossMoved, entry: Entry) -> None:
        if self._attack and entry.find(Resized):  # one of the rank and file lives after all
            killer = next(1 - side for side, members in self._members.items() if moved.to.id in members)
            self._take_back_kills(self._attack, killer, 1)

    def _decided(self, decided: AssaultDecided, entry: Entry) -> None:
        if attack := self._consequence():
            attack.decided = decided

    def _morale(self, checked: MoraleChecked, entry: Entry) -> None:
        if checked.roll is None and (act := self._in_force(Act.LIGHT, [checked.unit.id], entry.step)):
            act.outcome.checks_spared += 1
        what = _AFTER_A_CHECK.get((checked.check, checked.passed))
        if what and (attack := self._consequence()):
            attack.morale = checked.unit, what
        elif what and checked.roll:
            self._timeline.add(Incident(checked.side, [checked.unit], what))

    def _pursued(self, pursued: Pursued, entry: Entry) -> None:
        if self._attack and not pursued.escaped:
            self._attack.morale = pursued.unit, "broke and died in the rout"

    def _first_format_attack(self, rolled: AttackRolled, entry: Entry) -> None:
        so_far = rolled.attack
        if rolled.stage == "hit":  # each side had one attack open at a time
            self._attacks[-so_far.side] = AttackMade(so_far.side, so_far.unit, so_far.target, Mode.TYPED, entry.step)
        self._attack = self._attacks[-so_far.side]
        if so_far.target and so_far.unsaved:
            self._first_format_targets[so_far.target.id] = self._attack
        if rolled.stage == "wound" and so_far.sixes and (act := self._credit(Act.GUIDANCE, [so_far.unit.id])):
            act.outcome.past_armour += so_far.sixes
