"""The largest message of each kind, with the longest names. `Seen` holds each to Discord's limits."""

import re

import pytest

from tests.chat.club import Person

HOSTILE = "@everyone <@&1> **x** [a](http://b)"


def longest(number):
    return f"{number:03}".rjust(40, "*")


async def every_page(person, page, turn):
    pages = [page]
    while turn in pages[-1].labels:
        pages.append(await person.tap(turn, on=pages[-1]))
    return pages


@pytest.fixture
async def crowd(club):
    """Two armies of 60 pieces with everything on them, under names that double in length when escaped."""
    club.alice, club.bob = Person(club, "_" * 32), Person(club, "*" * 32)
    await club.alice.slash("game start", opponent=club.bob.actor, name="|" * 100, table_dice=True)
    stores = "own faith 99, affinity 99, destiny 99, pools faith"
    powers = ", ".join(f"power {longest(n)} 9 assault, action {longest(n)} 9 assault" for n in range(10))
    for side, person in enumerate((club.alice, club.bob)):
        lines = [f'20 Battle Sisters "{longest(side * 100 + n)}", veteran, simulacrum, {stores}' for n in range(25)]
        lines += [
            f'Canoness "{longest(side * 100 + n)}", litanies, {stores}, {powers}, joins {longest(side * 100)}'
            for n in range(25, 35)
        ]
        mustered = await person.slash("army add", file=("list.txt", "\n".join(lines).encode()))
        assert "mustered 60 pieces" in mustered
        assert (await mustered.file()).count(b"\n- ") == 59
    return club


async def test_the_board_and_panels_page_until_every_piece_is_reachable(crowd):
    alice = crowd.alice
    for unit in range(25):
        await alice.slash("adjust", what="faith_points", by=1, reason="*" * 200)
        await alice.slash("act", unit=longest(unit), act="light", models=12, dice="6 6")
    board = "".join(page.text for page in await every_page(alice, crowd.board, "More ▶"))
    assert all(longest(side * 100 + n) in board for side in (0, 1) for n in range(35))
    for path, count in ((["Act"], 25), (["Losses"], 25), (["Cast"], 200), (["Losses", longest(0)], 0)):
        pages = await every_page(alice, await alice.tap(*path), "More ▶")
        assert sum(label.startswith("*") for page in pages for label in page.labels) >= count
    assert len(await alice.suggestions("casualty", "unit")) == 25
    assert len(await alice.suggestions("casualty", "unit", "024")) == 2
    await alice.slash("phase")
    assert "ends for" in await alice.slash("phase", to="movement", side="mine")
    assert "Victory" in await alice.tap("Board", "End game…", f"Victory for {'*' * 32}", "End game")


async def test_the_longest_refusals_requests_and_opposed_rolls_fit(crowd):
    alice, bob = crowd.alice, crowd.bob
    await bob.slash("attack", unit=longest(100), dice="2000 2+ reroll 1s 2+ 2+", target=longest(0))
    await alice.slash("attack", unit=longest(1), dice="2000 2+ 2+ 2+", target=longest(101))
    refusal = await alice.slash("cast", caster=longest(25), power=longest(9), target=longest(100), cost=99)
    assert "Overruled" in await alice.tap("Overrule", on=refusal)
    await alice.slash("roll", dice="2000d1000", label="*" * 100)
    answers = await every_page(bob, await bob.tap("Answer…"), "More ▶")
    assert sum("%" in label for page in answers for label in page.labels) == 11 * 7
    await bob.tap("Answer…", "Pool Faith", *[f"+1 {longest(n)}" for n in range(101, 108)], "Resist 7")
    assert "asks to take back" in await alice.tap("Undo")
    await bob.tap("Agree")
    await alice.slash("fled", unit=longest(2))
    await alice.slash("log note", text="*" * 1000)
    pages = await every_page(alice, await alice.slash("log show"), "Later ▶")
    numbers = [int(n) for page in pages for n in re.findall(r"^`(\d+)`", page.markdown, re.MULTILINE)]
    assert numbers == list(range(1, (await crowd.game()).entries + 1))


async def test_200_macros_stay_reachable(club):
    for number in range(200):
        await club.alice.slash("macro save", name=f"m{number:03}".ljust(40, "*"), dice="2d6 # " + "*" * 190)
    pages = await every_page(club.alice, await club.alice.slash("macro list"), "More ▶")
    assert sum(page.text.count("- m") for page in pages) == 200
    assert len(await club.alice.suggestions("roll", "dice", "m199")) == 1


async def test_the_command_tree_is_within_discords_limits(club):
    def size(node):
        children = node.get("options", []) + node.get("choices", [])
        assert len(children) <= 25
        assert "value" in node or (re.fullmatch(r"[-_a-z]{1,32}", node["name"]) and 1 < len(node["description"]) <= 100)
        assert "…" not in node.get("description", "")  # discord.py's mark for a missing or shortened one
        return sum(len(str(node.get(key, ""))) for key in ("name", "description", "value")) + sum(map(size, children))

    commands = [command.to_dict(club.bot.tree) for command in club.bot.tree.get_commands()]
    assert len(commands) <= 100
    assert max(map(size, commands)) <= 8000
    assert all(command["contexts"] == [0, 1, 2] and command["integration_types"] == [0, 1] for command in commands)


async def test_users_text_is_shown_as_typed_and_pings_nobody(sisters):
    alice = sisters.alice
    for shown in (
        await alice.slash("army add", list=f'5 Dominions "{HOSTILE}"'),
        await alice.slash("casualty", unit=HOSTILE),
        await alice.slash("log note", text=HOSTILE),
        await alice.slash("fled", unit=f"{HOSTILE}!"),
        await alice.slash("log show"),
        sisters.board,
    ):
        assert HOSTILE in shown
        assert not re.search(r"(?<!\\)(@|<|\[|://|\*\*x)", shown.markdown)
    sent = [request.json["data"] for request in sisters.env.http_requests if request.path.endswith("/callback")]
    assert all(message["allowed_mentions"] == {"parse": []} for message in sent[1:])  # the first invites Bob


async def test_costly_commands_are_limited_to_30_a_minute_and_play_is_not(sisters):
    for _ in range(30):
        assert "Odds" in await sisters.alice.slash("odds", dice="hand 10")
    for command in ("log export", "stats", "privacy export", "campaign chronicle"):
        assert "30 a minute" in await sisters.alice.slash(command)
    assert "Odds" in await sisters.bob.slash("odds", dice="hand 10")
    assert not (await sisters.alice.slash("roll", dice="d6")).private
