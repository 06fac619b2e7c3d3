import random

import pytest


@pytest.mark.parametrize(
    "path",
    [
        ["Next phase"],
        ["Losses", "Agna", "2"],
        ["Losses", "Agna", "Destroyed"],
        ["Act", "Agna", "Light"],
        ["Act", "Agna", "Hand", "Overrule"],
        ["Act", "Agna", "Hand", "Move to Assault"],
        ["Next phase", "Undo"],
        ["Board", "Muster", "Heretics", "Muster as well"],
        ["First turn"],
    ],
)
async def test_a_double_tap_acts_once_and_is_explained_in_private(sisters, path):
    alice = sisters.alice
    message = await alice.tap(*path[:-1])
    entries = (await sisters.game()).entries
    first, second = await alice.double_tap(path[-1], on=message)
    assert (first.private, second.private, (await sisters.game()).entries) == (False, True, entries + 1)


async def test_unrelated_moves_do_not_spoil_a_button(sisters):
    panel = await sisters.alice.tap("Act", "Agna")
    await sisters.bob.slash("casualty", unit="Cultists")
    await sisters.alice.slash("casualty", unit="Seraphim")
    assert "Test of Faith" in await sisters.alice.tap("Light", on=panel)


async def test_a_chance_that_no_longer_holds_is_not_taken(sisters):
    panel = await sisters.alice.tap("Act", "Agna")
    await sisters.alice.slash("casualty", unit="Agna")
    assert "out of date" in await sisters.alice.tap("Light", on=panel)


async def test_an_old_button_never_meets_a_new_piece(club):
    await club.alice.slash("game start")
    await club.alice.slash("army add", list="5 Mob")
    panel = await club.alice.tap("Losses", "Mob")
    await club.alice.slash("undo")
    await club.alice.slash("army add", list="5 Horde")
    assert (await club.alice.tap("Destroyed", on=panel)).private


async def test_buttons_that_name_a_move_or_piece_of_an_earlier_game_do_nothing(sisters):
    old, panel = sisters.newest, await sisters.alice.tap("Losses")
    await sisters.alice.tap("Board", "End game…", "Victory for Bob", "End game", on=old)
    await sisters.alice.slash("game start")
    assert "earlier game" in await sisters.alice.tap("Next phase", on=old)
    assert "earlier game" in await sisters.alice.tap("Agna", on=panel)


async def test_a_button_that_only_opens_a_panel_serves_the_present_game(sisters):
    old = sisters.newest
    await sisters.alice.tap("Board", "End game…", "Victory for Bob", "End game")
    assert "has ended" in await sisters.alice.tap("Losses", on=old)
    await sisters.alice.slash("game start")
    await sisters.alice.slash("army add", list="5 Mob")
    assert "Mob" in await sisters.alice.tap("Losses", "Mob", on=old)


async def test_board_on_a_recap_never_shows_another_game(sisters):
    await sisters.alice.tap("Board", "End game…", "Victory for Bob", "End game")
    (recap,) = sisters.alice.followups
    assert "Final board" in await sisters.alice.tap("Board", on=recap)
    await sisters.alice.slash("game start")
    assert "earlier game" in await sisters.alice.tap("Board", on=recap)


async def test_a_spectator_can_look_and_roll_but_not_play(fleet):
    await fleet.alice.slash("cast", caster="Horror", power="Blast", target="Barge")
    game = await fleet.game()
    for label in ("Resist 1", "Decline", "Pool Faith", "Undo"):
        refusal = await fleet.carol.tap(label)
        assert refusal.private and "not playing" in refusal
    assert "Empire Barge" in await fleet.carol.tap("More…", "Board")
    assert not (await fleet.carol.slash("roll", dice="d6")).private
    assert await fleet.game() == game


async def test_the_caster_cannot_answer_for_the_target(fleet):
    await fleet.alice.slash("cast", caster="Horror", power="Blast", target="Barge")
    assert "other side's" in await fleet.alice.tap("Decline")


async def test_pooling_by_buttons(fleet):
    await fleet.alice.slash("cast", caster="Horror", power="Blast", target="Barge")
    result = await fleet.bob.tap("Pool Faith", "+1 Escort", "+1 Empire Barge", "+1 Captain Vale", "Resist 3 · 72%")
    assert all(share in result for share in ("Escort: Faith 1 → 0", "Barge: Faith 3 → 2", "Vale: Faith 2 → 1"))


async def test_an_open_roll_can_be_answered_from_whatever_is_newest(fleet):
    await fleet.alice.slash("cast", caster="Horror", power="Blast", target="Barge")
    later = await fleet.alice.slash("log note", text="The sky burns.")
    assert later.pinged == []
    assert "takes effect" in await fleet.bob.tap("Decline")


async def test_only_the_player_who_was_asked_agrees_or_refuses(sisters):
    await sisters.alice.tap("Board", "End game…", "Victory for Alice", "End game")
    request = sisters.newest
    for other in (sisters.alice, sisters.carol):
        assert (await other.tap("Agree", on=request)).private
    assert (await sisters.carol.tap("Refuse", on=request)).private
    assert "Agree" not in (await sisters.bob.tap("Refuse", on=request)).labels
    assert (await sisters.game()).result is None


async def test_an_offer_of_a_draw_lapses_once_play_moves_on(sisters):
    offer = await sisters.alice.tap("Board", "End game…", "A draw", "End game")
    await sisters.alice.slash("destroyed", unit="Agna")
    assert "out of date" in await sisters.bob.tap("Agree", on=offer)


async def test_joining_by_button_waits_for_the_starter_across_a_restart(club):
    await club.alice.slash("game start")
    assert (await club.bob.tap("Join the game")).pinged == [club.alice.id]
    assert (await club.bob.tap("Agree")).private
    await club.restart()
    assert "Bob takes side 2" in await club.alice.tap("Agree")


async def test_only_end_game_ends_a_game(sisters):
    assert "only your tap" in await sisters.alice.tap("Board", "End game…", "Victory for Bob")
    assert (await sisters.game()).result is None


async def test_an_old_request_does_not_seat_someone_who_has_left(sisters):
    request = await sisters.carol.slash("game join")
    assert "Carol" not in str(await sisters.alice.export())
    await sisters.bob.tap("Agree")
    await sisters.carol.slash("game leave")
    assert not {"Agree", "Refuse"} & set(sisters.now(request).labels)


async def test_guidance_is_not_taken_once_the_wounds_are_rolled(sisters):
    await sisters.alice.slash("phase")
    hits = await sisters.alice.slash("attack", unit="Agna", dice="99 2+ 2+ 3+")
    await sisters.alice.tap("to wound", on=sisters.board)
    assert sisters.now(hits) is None
    assert not [label for label in sisters.newest.labels + sisters.board.labels if "Guidance" in label]


async def test_an_attack_offers_litanies_when_the_pool_is_empty(sisters):
    await sisters.alice.slash("adjust", what="faith_points", by=-6, reason="spent")
    await sisters.alice.slash("attack", unit="Canoness", dice="99 2+ 2+")
    assert "no point spent" in await sisters.alice.tap("Divine Guidance · Litanies (in Shooting)")


async def test_a_moderator_ends_a_game_and_corrects_its_result(sisters):
    moderator = sisters.moderator
    await moderator.tap("Victory for Bob", "End game", on=await moderator.slash("game end"))
    assert "has ended" in await sisters.alice.slash("game end", winner="mine")
    assert "Victory for Alice" in await moderator.tap(
        "Correct result", on=await moderator.slash("game end", winner="mine")
    )
    assert "Alice · 3 points\n1 played: 1 won" in await moderator.slash("campaign standings")


async def test_legal_choices_come_first(sisters):
    await sisters.alice.slash("phase")
    await sisters.alice.slash("act", unit="Canoness", act="guidance")
    assert (await sisters.alice.tap("Act")).labels[-1].startswith("Canoness")
    assert (await sisters.alice.tap("Act", "Agna")).labels[0] == "Divine Guidance · 97%"
    assert (await sisters.alice.suggestions("act", "unit"))[-1].startswith("Canoness")
    assert (await sisters.alice.suggestions("act", "act", unit="Agna"))[:2] == [
        "Divine Guidance · 97%",
        "Hand of the Emperor · 97% · not now",
    ]


async def test_an_act_already_tried_offers_the_next_phase_for_it(sisters):
    await sisters.alice.tap("Act", "Agna", "Light")
    assert "Turn 2" in await sisters.alice.tap("Act", "Agna", "Light", "Skip 5 phases to your Movement of turn 2")


async def test_wargear_and_characters_by_buttons(sisters):
    alice = sisters.alice
    assert "Simulacrum drops" in await alice.tap("Act", "Agna", "Use Simulacrum", "Light of the Emperor · 20%")
    assert "Canoness joined Seraphim" in await alice.tap("Board", "Characters", "Canoness", "Seraphim")
    assert "no point spent" in await alice.tap("Act", "Seraphim", "Use Litanies", "Light of the Emperor · 100%")
    await alice.tap("Losses", "Seraphim", "Canoness slain")
    assert "returned to the table" in await alice.tap("Board", "Return", "Canoness")


async def test_the_controls_show_only_the_game_in_play(sisters, club):
    assert sisters.newest.labels[-7:] == ["Attack", "Act (Alice)", "Losses", "Dice", "Next phase", "Undo", "Board"]
    thread = await club.thread("void war")
    await club.alice.slash("game start", channel=thread)
    mustered = await club.alice.slash("army load", channel=thread, name="Eldritch Host")
    assert ("Cast" in mustered.labels, "Act" in mustered.labels, "Faith Points" in mustered) == (True, False, False)


async def test_a_phase_change_says_what_ended_and_what_is_open(sisters):
    await sisters.alice.slash("phase")
    await sisters.alice.slash("act", unit="Agna", act="guidance", dice="1 1")
    began = await sisters.alice.tap("Next phase")
    assert "Divine Guidance ends for Agna." in began
    assert "Alice can attempt Hand of the Emperor, Divine Guidance, The Passion or Spirit of the Martyr." in began


async def test_a_turn_pings_its_player_only_after_an_hours_silence(sisters):
    assert (await sisters.alice.slash("phase", side="theirs")).pinged == []
    await sisters.env.advance_time(3600)
    assert (await sisters.bob.slash("phase")).pinged == []
    assert (await sisters.bob.slash("phase", side="theirs")).pinged == [sisters.alice.id]


async def test_tapping_at_random_always_gets_an_answer_and_never_a_fault(fleet):
    rng = random.Random(1)
    await fleet.alice.slash("army load", name="Sisters of Battle")
    seen = [fleet.newest]
    for _ in range(150):
        person = rng.choice([fleet.alice, fleet.bob])
        public = [message for message in map(fleet.now, seen) if message][-3:]
        on_a_panel = person.last.private and person.last.labels and rng.random() < 0.8
        message = person.last if on_a_panel else rng.choice(public)
        labels = [label for label in message.labels if label not in ("End game…", "Paste a list", "Refuse")]
        reply = await person.tap(rng.choice(labels), on=message)
        assert "no longer knows that button" not in reply
        seen += [reply] * (not reply.private)
    assert (await fleet.game()).entries > 15


async def test_a_request_the_board_and_help_keep_every_answer_to_an_open_roll_within_reach(fleet):
    await fleet.bob.slash("unit edit", unit="Empire Barge", traits="faith 7")
    await fleet.bob.slash("army add", list="Ode, character, faith 7, joins Empire Barge")
    await fleet.alice.slash("cast", caster="Horror", power="Blast", target="Empire Barge")
    for message in (fleet.board, await fleet.bob.slash("help"), await fleet.bob.tap("Undo")):
        assert {"Decline", "Resist 1 · 42%", "More…"} <= set(message.labels)
    assert {"Resist 7 · 100%", "Ode: 1 · 42%", "Board"} <= set((await fleet.bob.tap("More…")).labels)
