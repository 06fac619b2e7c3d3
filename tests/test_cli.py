import os
import shutil
from pathlib import Path

import pytest

from bot import config
from bot.chat import client
from bot.cli import main
from bot.refusal import Refusal

ROOT = Path(__file__).parent.parent
EXPORT = ROOT / "tests" / "releases" / "1.0.0.json"


@pytest.fixture(autouse=True)
def clean_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "FAITHKEEPER_", *config.WIPING_HOSTS))]:
        monkeypatch.delenv(name)


def last_words(*argv):
    with pytest.raises(SystemExit) as stop:
        main(list(argv))
    return stop.value.code


def test_the_example_config_holds_the_defaults():
    defaults = config.load()
    shutil.copy(ROOT / "config.example.toml", "config.toml")
    assert config.load() == defaults


def test_the_environment_wins_over_the_file(monkeypatch):
    Path("config.toml").write_text("token = 'file'\ndatabase = 'file.db'")
    assert (config.load().checked_token(), config.load().database) == ("file", Path("file.db"))
    monkeypatch.setenv("DISCORD_TOKEN", " environment\n")
    monkeypatch.setenv("FAITHKEEPER_DATABASE", "environment.db")
    assert (config.load().checked_token(), config.load().database) == ("environment", Path("environment.db"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_config_as_notepad_saves_it(encoding):
    Path("config.toml").write_bytes("token = 'abc'\r\ndatabase = 'C:\\Zoë\\games.db'\r\n".encode(encoding))
    assert str(config.load().database) == "C:\\Zoë\\games.db"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no bot token"),
        ("token = s3cret", "not valid TOML"),
        ("tokn = 's3cret'", "unknown setting, tokn"),
        ("_env_file = 's3cret'", "unknown setting"),
        ("token = 'Bot s3cret'", "a space"),
        ("token = ['s3cret']", "setting token is wrong"),
        ("token = 's3cret'\nreplicated = 'perhaps'", "setting replicated is wrong: it takes true or false"),
        ("token = 's3cret'\ndatabase = 5", "setting database is wrong: it takes text"),
        ("token = 's3cret'\ndatabase = '~nosuchuser/games.db'", "check the path"),
        ("token = 's3cret'\ndatabase = 'no/such/folder.db'", "check the path"),
        ("token = 's3cret'\ndatabase = ''", "check the path"),
    ],
)
def test_a_bad_setting_ends_in_one_sentence_that_keeps_the_token_secret(text, words):
    Path("config.toml").write_text(text)
    sentence = last_words()
    assert words in sentence
    assert "\n" not in sentence and "s3cret" not in sentence


@pytest.mark.parametrize("variable", ["DYNO", "FLY_APP_NAME", "RAILWAY_PROJECT_ID", "RENDER"])
def test_a_host_that_wipes_its_disk_is_refused_unless_the_database_is_replicated(monkeypatch, variable):
    monkeypatch.setenv(variable, "set")
    monkeypatch.setenv("DISCORD_TOKEN", "token")
    assert "attach a volume" in last_words()
    assert not Path("faithkeeper.db").exists()
    with pytest.raises(Refusal):
        config.load().check_durable()
    monkeypatch.setenv("FAITHKEEPER_REPLICATED", "true")
    config.load().check_durable()


def test_backup_names_a_missing_database():
    assert "no database" in last_words("backup", "copy.db")


def garbled(data):
    return data[:8192] + b"\xff" * 4096 + data[12288:]


def cut_short(data):
    return data[: len(data) // 2]


def out_of_step_with_its_index(data):
    return data.replace(b"macrobolters", b"macroboltors", 1)


@pytest.mark.parametrize("damage", [garbled, cut_short, out_of_step_with_its_index])
@pytest.mark.parametrize("command", [[], ["backup", "copy.db"]], ids=["start", "backup"])
def test_a_corrupt_database_is_neither_started_on_nor_backed_up(monkeypatch, damage, command):
    monkeypatch.setenv("DISCORD_TOKEN", "token")
    monkeypatch.setattr(client, "serve", lambda *_: pytest.fail("the bot started"))
    damaged = damage(EXPORT.with_suffix(".sqlite").read_bytes())
    Path("faithkeeper.db").write_bytes(damaged)
    assert "faithkeeper.db is damaged" in last_words(*command)
    assert Path("faithkeeper.db").read_bytes() == damaged
    assert not list(Path().glob("copy.db*"))


def test_verify_exits_with_its_verdict(capsys):
    main(["verify", str(EXPORT)])
    assert "match the seed" in capsys.readouterr().out
    assert "does NOT match" in last_words("verify", str(EXPORT), "--hash", "0" * 64)
    assert "Cannot read" in last_words("verify", "absent.json")
