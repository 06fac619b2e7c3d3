"""A refusal as a private message: its cause, and the way forward."""

from bot.chat.transport.reply import MAX_TEXT, Reply, Tone
from bot.dice.notation import Misread
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.reports.markdown import plain
from bot.rules.core.refusals import Remedy, RuleRefusal

WAYS_FORWARD = {
    Remedy.JOIN_GAME: "Ask for a seat with /game join.",
    Remedy.END_GAME: "/game end closes it.",
    Remedy.NEW_GAME: "/log show tells its story, and /game start opens a new one.",
    Remedy.CHANGE_PHASE: "/phase moves on to either side's turn.",
    Remedy.EDIT: "/unit edit changes a piece's figures.",
    Remedy.ADJUST: "/adjust corrects a number.",
    Remedy.RETURN: "/unit return brings a piece back.",
    Remedy.JOIN_UNIT: "/unit join adds a character to a unit.",
    Remedy.CASUALTY: "/casualty records a slain model.",
    Remedy.ANSWER: "The answers are on the buttons below.",
}


def refused(refusal: Refusal) -> Reply:
    text = clip(plain(str(refusal)).replace("\\/", "/"), MAX_TEXT - 500)  # the commands that it names stay live
    if isinstance(refusal, Misread) and refusal.pointer:
        text += f"\n```\n{refusal.pointer}\n```"
    if isinstance(refusal, RuleRefusal) and refusal.remedy:
        text += f" {WAYS_FORWARD[refusal.remedy]}"
    return Reply("✋ Not done", text, tone=Tone.QUIET)
