"""Taking a Test of Faith: A6 to A14."""

from collections.abc import Hashable, Iterable

from bot.dice.chance import percent
from bot.dice.cup import Roll
from bot.rules.core.corrections import resize
from bot.rules.core.exchanges import Continued, stage_of
from bot.rules.core.game import Entry, Game, Heading, TableEvent, Thrown
from bot.rules.core.marks import State, unmark
from bot.rules.core.phases import PhasedAction, move_on, steps_that_fit
from bot.rules.core.pieces import Effect, Piece, Ref
from bot.rules.core.ruling import Faces, Ruling
from bot.rules.core.stores import Store, change_for_side
from bot.rules.core.table import Table
from bot.rules.core.turns import phase_at, player_turn_at
from bot.rules.core.writer import Detail, Lines, Writer, source_of
from bot.rules.faith.acts import ACTS, Act, Gear, Need, effect_of
from bot.rules.faith.eligibility import DICE_WITH, FaithTester, end_of, lack_of_means, may_catch_up, objections, tester
from bot.rules.faith.state import FaithState
from bot.values import Value, copy_with

_MOST_FIGURES_TOLD = 4


class Figure(Value):
    """The Strength, Initiative or save that an Act gives a piece."""

    name: str
    value: int


class Tested(TableEvent, tag="tested"):
    unit: Ref
    side: int
    act: Act
    size: int
    leadership: int | None  # set when the test was on Leadership
    using: Gear | None
    bearer: int | None
    roll: Roll | None
    chance: float
    passed: bool
    covers: tuple[int, ...]
    until: int
    figures: tuple[Figure, ...]
    earlier_step: int | None = None  # set when it was taken for the phase of an attack that had been kept waiting

    paragraph = "act"
    begins_play = True

    def apply(self, table: Table) -> Table:
        step = table.step if self.earlier_step is None else self.earlier_step
        # Earlier phases matter only to an attack that still waits.
        oldest = 0 if table.waiting else step
        state = table.state(FaithState)
        attempts = {attempt for attempt in state.attempts if attempt[2] >= oldest}
        attempts.update((piece, self.act, step) for piece in self.covers)
        state = copy_with(state, attempts=frozenset(attempts))
        if self.bearer is not None and self.using is Gear.LITANIES:
            state = copy_with(state, litanies_spent=state.litanies_spent | {self.bearer})
        elif self.bearer is not None:
            state = copy_with(state, simulacrum_uses=state.simulacrum_uses | {(self.bearer, player_turn_at(step))})
        if self.passed:
            effect = effect_of(self.act, step, self.until)
            table = table.with_pieces([_with_effect(table.pieces[piece], effect, oldest) for piece in self.covers])
        return table.with_state(state)

    def heading(self, entry: Entry) -> Heading:
        return Heading("✅ Test of Faith passed" if self.passed else "❌ Test of Faith failed", good=self.passed)

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        return [Thrown(self.side, self.roll, f"{self.unit.name}: {self.act}")] if self.roll else []

    def tell(self, write: Writer, entry: Entry) -> Lines:
        verdict = "passed" if self.passed else "failed"
        yield f"{write.bold(self.unit.name)} {verdict} {write.bold(ACTS[self.act].name)}."
        if self.roll:
            yield from self._tell_dice(self.roll, write)
        else:
            yield f"Size {self.size}. Litanies of Faith: no test, and no point spent."
        if self.passed:
            yield from map(Detail, self._tell_effect(write))

    def _tell_dice(self, roll: Roll, write: Writer) -> Lines:
        need = Need(self.leadership, under=True) if self.leadership else Need.by_size(self.act, self.size)
        basis = f"Leadership {self.leadership}" if self.leadership else f"Size {self.size}"
        yield f"{basis} needs {need} ({percent(self.chance)})."
        kept, spare = list(roll.faces), ""
        if self.using is Gear.SIMULACRUM:
            dropped = sum(kept) - need.total(kept)
            kept.remove(dropped)
            spare = f"; the Simulacrum drops a {dropped}"
        yield f"Rolled {kept[0]} + {kept[1]} = {write.bold(sum(kept))}{spare}{source_of(roll)}."

    def _tell_effect(self, write: Writer) -> Lines:
        rule = ACTS[self.act]
        own = next((figure.value for figure in self.figures if figure.name == self.unit.name), rule.unknown_figure)
        yield write.bold(f"{rule.effect.format(own)}.")
        for figure in self.figures[:_MOST_FIGURES_TOLD]:
            if figure.name != self.unit.name:
                effect = rule.effect.format(figure.value)
                yield f"{write.plain(figure.name)}: {effect[0].lower()}{effect[1:]}."
        if self.leadership and len(self.covers) < self.size:
            yield "It covers her alone."
        if self.earlier_step is not None:
            yield f"For the {phase_at(self.earlier_step).title()} phase in which the attack was made."
        else:
            yield f"{'Until its next Movement' if rule.until_own_movement else 'This phase'}; tested {rule.moment}."


def _with_effect(piece: Piece, new: Effect, oldest_step: int) -> Piece:
    """The new one takes the place of the same Act's where they end together, as after an Overrule."""
    kept = [effect for effect in piece.effects if effect.steps.stop > oldest_step]
    others = [effect for effect in kept if (effect.key, effect.steps.stop) != (new.key, new.steps.stop)]
    return copy_with(piece, effects=(*others, new))


class CaughtUp(TableEvent, tag="caught_up"):
    """A5: a Faithful character was slain while the phase was behind, so her squad's last phase of Faith is this one."""

    unit: Ref

    paragraph = "act"

    def apply(self, table: Table) -> Table:
        state = table.state(FaithState)
        state = copy_with(state, caught_up=state.caught_up | {(self.unit.id, table.step)})
        return table.with_piece(self.unit.id, faithful_at=table.step).with_state(state)

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"The Faithful character of {write.plain(self.unit.name)} counts as slain in this phase."


class Attempt(PhasedAction):
    act: Act
    size: int | None = None
    using: Gear | None = None
    faces: Faces = ()
    move_to: int | None = None
    during: int | None = None  # the attack that waits for it
    earlier_step: int | None = None  # that attack's step, if the game has moved on since

    verb = "act"
    doing = "test"
    stale = "that test is taken, or its moment has passed, or the unit's size has changed"

    def relies_on(self, game: Game) -> Hashable:
        table = game.table
        if self.piece not in table.pieces:
            return None
        attempts, members = table.state(FaithState).attempts, table.unit_of(table.pieces[self.piece]).members
        tried = any((member.id, self.act, table.step) in attempts for member in members)
        # An overruled second try changes none of the rest, but it does spend a point.
        pool = table.faith_points[members[0].side] if tried else None
        return table.step, pool, table.size_with(self.piece), stage_of(game, self.during)

    def decide(self, ruling: Ruling) -> None:
        act, using = self.act, self.using
        named = ruling.own_piece(self.piece)
        ruling.use_table_dice(self.faces)
        before = ruling.table
        catches_up = may_catch_up(before, tester(before.unit_of(named), named))
        move_on(ruling, self.move_to, during=self.during)
        if catches_up and self.move_to is not None:
            ruling.record(CaughtUp(before.unit_of(named).head.ref))
        if self.size is not None:
            resize(ruling, ruling.table.unit_of(named), self.size)
        table = ruling.table if self.earlier_step is None else copy_with(ruling.table, step=self.earlier_step)
        who = tester(table.unit_of(named), table.pieces[named.id])
        if lack := lack_of_means(table, who, using):
            raise lack
        if against := objections(table, who, act, using):

            def objections_in(later: Table) -> list[str]:
                then = copy_with(who, piece=copy_with(who.piece, faithful_at=later.step)) if catches_up else who
                return objections(later, then, act, using)

            ruling.object_if(against, steps_that_fit(before, objections_in))

        tested = self._test(ruling, table, who)
        ruling.record(tested)
        if tested.roll:
            change_for_side(ruling, Store.FAITH_POINTS, named.side, -1)
        if tested.passed and ACTS[act].modifiers.fearless:
            for piece in who.covers:
                unmark(ruling, piece, State.FALLING_BACK)  # C18
        if self.during is not None and self.during in ruling.table.exchanges:
            ruling.record(Continued(self.during))

    def _test(self, ruling: Ruling, table: Table, who: FaithTester) -> Tested:
        act, using, side = self.act, self.using, who.piece.side
        bearer = who.bearer(table, using)
        roll = None if using is Gear.LITANIES else ruling.roll(DICE_WITH[using])
        passed = roll is None or who.need(act).met_by(roll.faces)
        return Tested(
            unit=who.piece.ref,
            side=side,
            act=act,
            size=who.unit.size,
            leadership=who.piece.profile.leadership if who.on_leadership else None,
            using=using,
            bearer=bearer.id if bearer else None,
            roll=roll,
            chance=float(who.chance(act, using)),
            passed=passed,
            covers=tuple(piece.id for piece in who.covers),
            until=end_of(table, side, act),
            figures=_figures(who, act) if passed else (),
            earlier_step=self.earlier_step,
        )


def _figures(who: FaithTester, act: Act) -> tuple[Figure, ...]:
    """The figure of whoever tested, then of anyone with them whose figure differs."""
    figure = ACTS[act].figure
    own = figure(who.piece.profile)
    shown = [who.piece, *(p for p in who.covers if figure(p.profile) != own)]
    return tuple(Figure(p.name, value) for p in shown if (value := figure(p.profile)))
