import re

import pytest

from bot.chat.help.topics import TOPICS


async def test_help_lets_a_friend_join_and_a_player_end_the_game(club):
    await club.alice.tap("Start a game", on=await club.alice.slash("help"))
    await club.bob.tap("Join the game", on=await club.bob.slash("help"))
    await club.alice.tap("Agree")
    assert (await club.game()).holders(1)
    await club.alice.tap("End game…", "Abandon", "End game: Abandon", on=await club.alice.slash("help"))
    assert "Agree" in club.newest.labels


async def test_every_topic_has_a_button_and_is_shown_whole(club):
    first = await club.alice.slash("rules")
    second = await club.alice.tap("More ▶", on=first)
    assert {*first.labels, *second.labels} >= set(TOPICS)
    for title, text in TOPICS.items():
        shown = await club.alice.slash("rules", topic=title)
        assert shown.title == f"📖 {title}"
        assert text in shown.markdown


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("act", "Acts of Faith"),
        ("acts of faith", "Acts of Faith"),
        ("guidance", "Divine Guidance"),
        ("A5", "Who is Faithful"),
        ("infiltrators", "Light of the Emperor"),
        ("reroll", "Shooting"),
        ("re-rolls", "Shooting"),
        ("flee", "Morale and falling back"),
        ("killed", "Martyrdom"),
        ("what happens in a tie?", "Opposed rolls"),
        ("tanks", "Vehicles"),
        ("instant death", "Wounds and saves"),
    ],
)
async def test_rules_are_found_by_the_words_that_players_use(club, typed, title):
    found = await club.alice.slash("rules", topic=typed)
    assert found.title == f"📖 {title}" or title in found.labels[:3]
    assert "All topics" in found.labels


async def test_words_that_no_rule_has_lead_to_the_list_of_topics(club):
    found = await club.alice.slash("rules", topic="zzz")
    assert "no topic" in found
    assert "Acts of Faith" in found.labels


def test_every_rule_that_the_code_can_cite_is_numbered():
    numbered = set(re.findall(r"^- \*\*([AFC]\d+)\b", "\n".join(TOPICS.values()), re.MULTILINE))
    counts = {"A": 22, "F": 12, "C": 19}
    assert numbered == {f"{letter}{number}" for letter, count in counts.items() for number in range(1, count + 1)}
