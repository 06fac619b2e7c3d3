"""Settings: config.toml in the working folder, under the environment."""

import os
import tempfile
import tomllib
from pathlib import Path

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from bot.decoding import decoded
from bot.refusal import Refusal

CONFIG = Path("config.toml")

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


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, populate_by_name=True, env_prefix="FAITHKEEPER_")

    token: SecretStr = Field(SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Path = Path("faithkeeper.db")
    replicated: bool = False

    @field_validator("database")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    def checked_token(self) -> str:
        token = self.token.get_secret_value().strip()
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


def load() -> Settings:
    """No message quotes a value, since any of them could be the token."""
    try:
        written = tomllib.loads(decoded(CONFIG.read_bytes())) if CONFIG.exists() else {}
        if unknown := written.keys() - Settings.model_fields.keys():
            raise Refusal(f"{CONFIG} has an unknown setting, {min(unknown)}: use token, database or replicated.")
        return Settings(**written)
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0]).removeprefix("DISCORD_").lower()
        raise Refusal(f"The setting {name} is wrong ({problem['msg']}): see config.example.toml.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{CONFIG} is not valid TOML ({error}): compare that line with config.example.toml.") from None
    except OSError as error:
        raise Refusal(f"Cannot read {CONFIG} ({error.strerror}): check its permissions.") from None
