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
        """Heroku and Dokku, which set DYNO, wipe the app's own disk at every deploy."""
        folder = self.database.resolve().parent
        if "DYNO" not in os.environ or self.replicated or not folder.is_dir():
            return
        wiped = (Path("/"), Path.cwd(), Path(tempfile.gettempdir()), Path("/dev/shm"))
        if folder.stat().st_dev in {path.stat().st_dev for path in wiped if path.exists()}:
            raise Refusal(
                f"This host would wipe {self.database} at the next restart: attach a volume (on Dokku, "
                "storage:mount) and point FAITHKEEPER_DATABASE into it, or set FAITHKEEPER_REPLICATED=true "
                "if Litestream replicates it."
            )


def load() -> Settings:
    """No message quotes a value, since any of them could be the token."""
    try:
        saved = CONFIG.read_bytes() if CONFIG.exists() else b""
        written = tomllib.loads(decoded(saved)) if saved else {}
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
