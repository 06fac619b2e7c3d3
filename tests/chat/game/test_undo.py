async def test_undo_goes_back_through_a_long_game_and_across_a_restart(sisters):
    earlier = []
    for points in range(1, 41):
        earlier.append((await sisters.game()).table)
        await sisters.alice.slash("adjust", what="victory_points", by=points, reason="An objective")
    while earlier:
        if len(earlier) == 21:
            await sisters.restart()
        await sisters.alice.slash("undo")
        assert (await sisters.game()).table == earlier.pop()
