async def finish(club):
    await club.alice.slash("destroyed", unit="Agna")
    await club.alice.tap("End game", on=await club.alice.slash("game end", winner="theirs"))
    return club.alice.followups[0]


async def test_a_rematch_keeps_the_sides_and_settings_and_offers_each_army_at_full_strength(club):
    await club.alice.slash("game start", opponent=club.bob.actor, edition=5, table_dice=True)
    await club.alice.slash("army load", name="Sisters of Battle")
    await club.bob.slash("army load", name="Heretics")
    armies = (await club.alice.export())["state"]["sides"]
    recap = await finish(club)

    assert "players or its master" in await club.carol.tap("Rematch", on=recap)
    invitation = await club.bob.tap("Rematch", on=recap)
    assert (invitation.pinged, "Alice is invited to take side 1" in invitation) == ([club.alice.id], True)
    assert "earlier game" in await club.alice.tap("Rematch", on=recap)
    await club.restart()
    await club.alice.tap("Same army", on=invitation)
    assert "on the table already" in await club.alice.tap("Same army", on=invitation)
    assert "Same army" not in (await club.bob.tap("Same army")).labels
    rematch = await club.alice.export()
    assert (rematch["edition"], rematch["table_dice"], rematch["state"]["sides"]) == (5, True, armies)


async def test_the_game_before_a_rematch_is_read_afresh_once_it_is_corrected_or_a_player_is_forgotten(sisters):
    referee, channel, moderator = sisters.bot.referee, sisters.channel.id, sisters.moderator
    earlier = (await referee.match(channel)).id
    await sisters.bob.tap("Rematch", on=await finish(sisters))
    await moderator.tap("Victory for Alice", "Correct result", on=await moderator.slash("game end", game=str(earlier)))
    assert (await referee.match_by_id(channel, earlier)).game.result.winner == 0

    earlier = (await referee.match(channel)).id
    await sisters.bob.tap("Close it alone", on=await sisters.bob.slash("game end", winner="mine"))
    await sisters.alice.slash("game start")
    await referee.forget(sisters.bob.id)
    assert (await referee.match_by_id(channel, earlier)).number_of(sisters.bob.id) is None


async def test_a_rematch_that_is_never_accepted_gives_no_result(sisters):
    await sisters.bob.tap("Rematch", on=await finish(sisters))
    await sisters.bob.tap("Same army")
    await sisters.bob.tap("Close it alone", on=await sisters.bob.slash("game end", winner="mine"))
    assert "1 played" in await sisters.alice.slash("stats")


async def test_a_master_calls_a_rematch_and_still_has_no_seat(club):
    master = club.moderator
    await master.slash("game start", player=club.alice.actor, opponent=club.bob.actor)
    await master.tap("Abandon", "End game", on=await master.slash("game end"))
    invitation = await master.tap("Rematch")
    assert invitation.pinged == [club.alice.id, club.bob.id]
    assert ("as game master" in invitation, "Same army" in invitation.labels) == (True, False)


async def test_a_player_who_was_forgotten_is_not_invited(sisters):
    recap = await finish(sisters)
    asked = await sisters.bob.slash("privacy forget")
    await sisters.bob.tap(asked.labels[0], on=asked)
    opened = await sisters.alice.tap("Rematch", on=recap)
    assert (opened.pinged, "Join the game" in opened.labels) == ([], True)
