import pytest

from bot.decoding import decoded

NAMES = ["Zoë", "“Zoë”", "Agna’s", "Éowyn", "Sœur Thérèse", "Æthel", "Inês", "• Mira – 150 pts", "½ × 2", "£5", "Mira"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("before", ["", "10 Battle Sisters ", "5 Seraphim\r\n" * 20_000], ids=["alone", "line", "late"])
def test_a_name_is_read_as_it_was_saved(encoding, before):
    for name in NAMES:
        assert decoded((before + name).encode(encoding)) == before + name


@pytest.mark.parametrize("text", ["", "Сестра", "修女", "🔥 Zoë"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_script_is_read_from_unicode(text, encoding):
    assert decoded(text.encode(encoding)) == text
