"""The attack's panel, and the taps that lead back to it: changing a number, giving a figure, and taking an Act."""

from collections.abc import Sequence
from functools import partial

from bot.chat.combat import figures, settings
from bot.chat.combat.act_offers import Offer
from bot.chat.combat.drafts import Draft, changed, draft_of
from bot.chat.combat.numbers import target_line
from bot.chat.combat.panel_sections import Section, sections
from bot.chat.moves import play_with
from bot.chat.panels import panel
from bot.chat.status import coming, status
from bot.chat.transport.context import Context
from bot.chat.transport.offers import only_what_works
from bot.chat.transport.reply import MAX_ROWS, MAX_TEXT, Audience, Button, Reply, Style, in_rows
from bot.chat.transport.taps import GameTap, game_button
from bot.match import Match
from bot.referee import Press
from bot.reports.markdown import bold, fit, plain
from bot.rules.combat.attacks import describe, step_for
from bot.rules.combat.changes import EVERY_ROW, Setting, value_of
from bot.rules.combat.figures import MissingFigures, Supply
from bot.rules.combat.state import Mode
from bot.rules.combat.volleys import FACINGS, Matchup
from bot.rules.core.ruling import Action
from bot.rules.core.turns import player_turn_at
from bot.rules.faith.acts import Act, Gear
from bot.rules.faith.attempts import Attempt
from bot.rules.rulebook import fingerprint
from bot.values import copy_with

_CHANGE = "🔧 Change"


class ShowAttack(Draft, GameTap):
    skip_questions: bool = False  # show the half whose figures are known, or else ask for the other's
    next_turn_too: bool = False

    verb = "attack"

    async def answer(self, context: Context, match: Match) -> Reply:
        matchup = self.matchup(context, match)
        found, back = sections(match, matchup), (self.unit, self.target)
        known = [section for section in found if not section.missing]
        if found and (missing := found[0].missing) and not (self.skip_questions and known):
            instead = [_instead(match, matchup, section) for section in found[1:]]
            return GiveFigures.about(missing, back).ask(match, instead)
        if len(known) > 1 and not self.next_turn_too and _skips_the_enemys_turn(matchup, known[1]):
            known = known[:1]

        lines = [target_line(matchup), *(line for section in known for line in section.lines)]
        if not known:
            lines.append(
                "It has nothing to attack with." + (" Change can put weapons back." if matchup.changes else "")
            )
        if matchup.changes:
            lines.insert(1, f"Changed: {plain('; '.join(map(describe, matchup.changes)))}.")
        rows = []
        for section in known:
            rows += in_rows([*section.buttons, *(_act_button(match, matchup, offer) for offer in section.acts)])
        last_row = [_instead(match, matchup, section) for section in found if section not in known]
        last_row += [*_facings(match, matchup), game_button("Change", match, ChooseRow(*draft_of(matchup)))]
        title = f"⚔️ {matchup.attackers[0].name} against {matchup.targets[0].name}"
        return Reply(
            title, fit(lines, MAX_TEXT), [*rows[: MAX_ROWS - 1], last_row], Audience.PANEL, footer=status(match)
        )


def _skips_the_enemys_turn(matchup: Matchup, section: Section) -> bool:
    table = matchup.table
    return table.active == matchup.attackers[0].side and player_turn_at(section.step) > player_turn_at(table.step)


def _show(label: str, match: Match, matchup: Matchup, style: Style = Style.PLAIN) -> Button:
    return game_button(label, match, ShowAttack(*draft_of(matchup), skip_questions=True), style)


def _instead(match: Match, matchup: Matchup, section: Section) -> Button:
    """The way to the half of the panel that is not on show."""
    if section.missing is None:
        both_halves = ShowAttack(*draft_of(matchup), skip_questions=True, next_turn_too=True)
        return game_button(f"{section.name}…", match, both_halves)
    back = (matchup.attackers[0].id, matchup.targets[0].id)
    return game_button(f"{section.name}…", match, GiveFigures.about(section.missing, back))


def _facings(match: Match, matchup: Matchup) -> list[Button]:
    if not matchup.armour:
        return []
    chosen = value_of(matchup.changes, Setting.FACING) or 0
    return [
        _show(f"{name.title()} armour", match, changed(matchup, EVERY_ROW, Setting.FACING, facing or None))
        for facing, name in enumerate(FACINGS)
        if facing != chosen
    ]


async def _play_and_come_back(context: Context, action: Action, press: Press, back: ShowAttack | None) -> Reply:
    """The result is announced, and then the panel opens again under it, with its new numbers."""

    async def show(tap: ShowAttack) -> None:
        again = await tap.answer(context, await context.match(press.game))
        await context.services.open_panels.follow_up(context.interaction, await only_what_works(context, again))

    reply = await play_with(context, action, press)
    if back and context.committed:
        context.afterwards.append(partial(show, back))
    return reply


def _act_button(match: Match, matchup: Matchup, offer: Offer) -> Button:
    tap = ActFirst(*draft_of(matchup), offer.who.piece.id, offer.act, offer.using is Gear.LITANIES)
    attempt = tap.attempt(matchup)
    later = f" (in {coming(matchup.table, offer.who.piece.side, attempt.move_to)})" if attempt.move_to else ""
    return game_button(offer.label + later, match, copy_with(tap, fingerprint=fingerprint(match.game, attempt)))


class ActFirst(Draft, GameTap):
    """A Test of Faith before an assault. Its fields are few and short, to leave room in the button for the changes."""

    piece: int = 0
    act: Act = Act.HAND
    litanies: bool = False
    fingerprint: str = ""

    verb = "pray"

    def attempt(self, matchup: Matchup) -> Attempt:
        step = step_for(matchup.table, matchup.attackers[0].side, Mode.ASSAULT, matchup.changes)
        move_to = None if step == matchup.table.step else step
        return Attempt(self.piece, self.act, using=Gear.LITANIES if self.litanies else None, move_to=move_to)

    async def answer(self, context: Context, match: Match) -> Reply:
        attempt = self.attempt(self.matchup(context, match))
        back = ShowAttack(self.unit, self.target, self.changes, skip_questions=True)
        return await _play_and_come_back(context, attempt, Press(match.id, self.fingerprint), back)


class GiveFigures(figures.Questions, GameTap):
    """Asks for the next figure, and once it has them all, or a common profile, gives them to the piece."""

    verb = "figures"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        given = self.given()
        if given is None:
            return self.ask(match)
        back = ShowAttack(*self.attack, skip_questions=True) if self.attack else None
        return await _play_and_come_back(context, Supply(self.piece, given), Press(match.id), back)

    @classmethod
    def about(cls, missing: MissingFigures, attack: tuple[int, int] | None = None) -> "GiveFigures":
        return cls(missing.piece.id, figures.written(missing.stats), attack)

    def ask(self, match: Match, last_row: Sequence[Button] = ()) -> Reply:
        text, choices = self.next_question(match.game.table)
        return panel(
            self, match, "✏️ Figures", text, choices, lambda choice: game_button(choice[0], match, choice[1]), last_row
        )


class ChooseRow(Draft, GameTap):
    page: int = 0

    verb = "change"

    async def answer(self, context: Context, match: Match) -> Reply:
        matchup = self.matchup(context, match)

        def to_button(place: int | None) -> Button:
            label = "All your weapons" if place is None else matchup.rows()[place]
            return game_button(label, match, ChooseSetting(*draft_of(matchup), place))

        last_row = [_show("Back", match, matchup)]
        if matchup.changes:
            last_row.append(game_button("Undo all changes", match, ShowAttack(self.unit, self.target, "", True)))
        choices = [None, *range(len(matchup.rows()))]
        return panel(self, match, _CHANGE, "Whose numbers? Guns come first, then blows.", choices, to_button, last_row)


class ChooseSetting(Draft, GameTap):
    row: int | None = None

    verb = "change-row"

    async def answer(self, context: Context, match: Match) -> Reply:
        matchup = self.matchup(context, match)
        row = settings.row_name(matchup, self.row)
        buttons = [_show(label, match, then) for label, then in settings.switches(matchup, row)]
        for setting, label in settings.numbers(matchup, row).items():
            buttons.append(game_button(f"{label}…", match, ChooseValue(*draft_of(matchup), self.row, setting)))
        rows = [*in_rows(buttons), [game_button("Back", match, ChooseRow(*draft_of(matchup)))]]
        text = f"What changes for {bold(row) if row else 'all your weapons'}?"
        return Reply(_CHANGE, text, rows, Audience.PANEL, footer=status(match))


class ChooseValue(Draft, GameTap):
    row: int | None = None
    setting: Setting = Setting.MODELS
    page: int = 0

    verb = "change-to"

    async def answer(self, context: Context, match: Match) -> Reply:
        matchup = self.matchup(context, match)
        row = settings.row_name(matchup, self.row)

        def to_button(choice: tuple[str, int]) -> Button:
            label, value = choice
            return _show(label, match, changed(matchup, row, self.setting, value))

        text = f"{settings.LABELS[self.setting]}, for {bold(row) if row else 'all your weapons'}?"
        usual = _show("As the bot has it", match, changed(matchup, row, self.setting, None))
        return panel(self, match, _CHANGE, text, settings.values(matchup, self.setting), to_button, [usual])
