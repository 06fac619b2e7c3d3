"""A view is filled in again for a later message, which must show nothing of the earlier one."""

from bot.chat.dice.rolls import Again, RollNamed
from bot.chat.transport.reply import Line, Reply, Style, Tone
from bot.chat.transport.taps import button


def reply(word, tone, style):
    rows = [[button(word, RollNamed(word), style), button("Again", Again())]]
    lines = [Line(f"{word} line", button(f"{word} beside", RollNamed(f"{word}2"), style)), Line(f"{word} alone")]
    return Reply(word, f"{word} text", rows, tone=tone, byline=f"{word} by", footer=f"{word} foot", lines=lines)


async def test_a_view_that_was_put_back_shows_only_its_new_message():
    second = reply("second", Tone.BAD, Style.DANGER)
    expected = second.parts()["view"].to_components()
    used = reply("first", Tone.GOOD, Style.PRIMARY).parts()["view"]
    used.put_back()
    view = second.parts()["view"]
    assert view is used
    assert view.to_components() == expected


async def test_a_view_that_is_still_being_sent_is_not_given_to_another_message():
    reply("earlier", Tone.PLAIN, Style.PLAIN).parts()["view"].put_back()
    sending = reply("first", Tone.GOOD, Style.PRIMARY).parts()["view"]
    before = sending.to_components()
    reply("second", Tone.BAD, Style.DANGER).parts()
    assert sending.to_components() == before
