"""Settings: config.toml in the working folder, under the environment."""

import os
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from bot.decoding import decoded
from bot.refusal import Refusal

CONFIG = Path("config.toml")
VARIABLES = {"token": "DISCORD_TOKEN", "database": "FAITHKEEPER_DATABASE", "replicated": "FAITHKEEPER_REPLICATED"}

# Hosts that wipe the app's own disk at every deploy, each by a variable that it sets.
WIPING_HOSTS = {
    "DYNO": "Heroku or Dokku",
    "FLY_APP_NAME": "Fly",
    "FLY_MACHINE_ID": "Fly",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RAILWAY_PROJECT_ID": "Railway",
    "RENDER": "Render",
    "KOYEB_APP_NAME": "Koyeb",
    "K_SERVICE": "Cloud Run",
}


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database: Path = Path("faithkeeper.db")
    replicated: bool = False

    def checked_token(self) -> str:
        token = self.token.strip()
        if not token:
            raise Refusal("There is no bot token: set DISCORD_TOKEN, or put token in config.toml.")
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise Refusal("The bot token has a space or a stray character in it: copy it again from the Bot page.")
        return token

    def check_durable(self) -> None:
        """Refuse a database that the host would wipe: one that is not on a volume of its own."""
        hosts = [host for variable, host in WIPING_HOSTS.items() if variable in os.environ]
        folder = self.database.resolve().parent
        if not hosts or self.replicated or not folder.is_dir():
            return
        wiped_folders = (Path("/"), Path(__file__).parent, Path(tempfile.gettempdir()), Path("/dev/shm"))
        wiped_disks = {path.stat().st_dev for path in wiped_folders if path.exists()}
        if folder.stat().st_dev in wiped_disks:
            raise Refusal(
                f"{hosts[0]} would wipe {self.database} at the next deploy: attach a volume and point "
                "FAITHKEEPER_DATABASE into it, or choose a host that has volumes."
            )


def _path(_: type, written: str) -> Path:
    return Path(os.path.expanduser(written))  # noqa: PTH111, since Path's own fails on the name of an unknown user


def load() -> Settings:
    """No message quotes a value, since any of them could be the token."""
    try:
        written = tomllib.loads(decoded(CONFIG.read_bytes())) if CONFIG.exists() else {}
        if unknown := written.keys() - VARIABLES.keys():
            raise Refusal(f"{CONFIG} has an unknown setting, {min(unknown)}: use token, database or replicated.")
        environment = {name: value for name, variable in VARIABLES.items() if (value := os.environ.get(variable))}
        return msgspec.convert(written | environment, Settings, strict=False, dec_hook=_path)
    except msgspec.ValidationError as error:
        name = str(error).rpartition("$.")[2].strip("`")  # from: Expected `bool`, got `str` - at `$.replicated`
        expected = "true or false" if name == "replicated" else "text in quotes"
        raise Refusal(f"The setting {name} is wrong: it takes {expected}. See config.example.toml.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{CONFIG} is not valid TOML ({error}): compare that line with config.example.toml.") from None
    except OSError as error:
        raise Refusal(f"Cannot read {CONFIG} ({error.strerror}): check its permissions.") from None
