"""The Fire and Fight buttons, and what only the player can see: who is under a template, and what hits a vehicle."""

from bot.chat.combat.drafts import Draft, changed, draft_of
from bot.chat.combat.numbers import total_of
from bot.chat.panels import panel
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Button, Reply, Style
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.match import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.rules.combat.attacks import Fight, Fire, lacks_a_need, uncounted_templates
from bot.rules.combat.changes import EVERY_ROW, Setting
from bot.rules.combat.volleys import Matchup, blows


def fire_button(label: str, match: Match, matchup: Matchup, within: int, style: Style) -> Button:
    unit, target, changes = draft_of(matchup)
    if uncounted_templates(matchup, within):
        return game_button(label, match, CountTemplate(unit, target, changes, within), style)
    return move_button(label, match, Fire(unit, target, within, changes), style)


def fight_button(label: str, match: Match, matchup: Matchup, charging: bool, style: Style) -> Button:
    unit, target, changes = draft_of(matchup)
    if lacks_a_need(matchup):
        return game_button(label, match, PickNeed(unit, target, changes, charging), style)
    return move_button(label, match, Fight(unit, target, charging, changes), style)


class CountTemplate(Draft, GameTap):
    within: int = 0
    page: int = 0

    verb = "template"

    async def answer(self, context: Context, match: Match) -> Reply:
        matchup = self.matchup(context, match)
        uncounted = uncounted_templates(matchup, self.within)
        if not uncounted:
            raise Refusal("That unit no longer has a template to count. Tap Attack again.")
        volley, most = uncounted[0], uncounted[0].models * sum(piece.models for piece in matchup.targets)

        def to_button(models: int) -> Button:
            counted = changed(matchup, volley.name, Setting.COVERED, models)
            return fire_button(str(models), match, counted, self.within, Style.PRIMARY)

        text = f"How many models are under the template of the {bold(volley.name)}?"
        if volley.models > 1:
            text += f" Add up all {volley.models}."
        if len(uncounted) == 1:
            text += " Your answer fires."
        return panel(self, match, "🔥 Template", text, range(most + 1), to_button)


class PickNeed(Draft, GameTap):
    charging: bool = False
    page: int = 0

    verb = "need"

    async def answer(self, context: Context, match: Match) -> Reply:
        matchup = self.matchup(context, match)

        def to_button(need: int) -> Button:
            picked = changed(matchup, EVERY_ROW, Setting.HIT, need)
            how = f"on {need}+" if need > 1 else "with no roll"
            label = f"Fight, hitting {how} · {total_of(picked, blows(picked, charging=self.charging))}"
            return fight_button(label, match, picked, self.charging, Style.PRIMARY)

        text = f"{bold(matchup.targets[0].name)} has no Weapon Skill, so what hits it depends on how far it moved."
        return panel(self, match, "⚔️ To hit", text, (1, 4, 6, 2, 3, 5), to_button)
