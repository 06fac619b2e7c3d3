from bot import demo


async def test_the_demo_opens_on_what_to_try_with_four_people_and_the_sample_armies():
    async with demo.table() as preview:
        shown = str(await preview.snapshot())
        assert preview.url.startswith("http://127.0.0.1:")
    assert all(name in shown for name in ("Sister", "Heretic", "Agna", "Eldritch Horror", "Empire Barge", "Cultists"))
    assert all(words in shown for words in ("What to try", "Aim Berenike", "Moderator", "Newcomer"))
