"""The operator's settings, read from KERMESSE_* environment variables."""

import logging
import os
import re
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from kermesse.errors import OperatorError
from kermesse.values.passwords import MAX_ITERATIONS

PREFIX = "KERMESSE_"
PRIVATE_FOLDER = ".kermesse"

_log = logging.getLogger(__name__)


def _default_data_dir() -> Path:
    here = Path.cwd()
    return here if (here / PRIVATE_FOLDER).is_dir() else user_data_path("kermesse", appauthor=False)


def _split(value: object) -> object:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


def _database_url(url: str) -> str:
    if not url.startswith(("postgresql://", "postgres://")):
        raise ValueError("must start with postgresql://, or be left unset for SQLite")
    return url


def _host_key(key: str) -> str:
    # Anything else could not be sent back in a header as it stands.
    if not re.fullmatch("[!-~]{32,}", key):
        raise ValueError(
            "must have 32 characters or more, in ASCII and with no space: try openssl rand -hex 32"
        )
    return key


def _origin(origin: str) -> str:
    if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^\s/*]+/?", origin, re.I):
        raise ValueError(f"{origin!r} is not an origin such as https://example.org")
    return origin.removesuffix("/").lower()


def _network(network: str) -> str:
    return str(ip_network(network))


def _root_path(path: str) -> str:
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*/?", path, re.A):
        raise ValueError("must be a path such as /jeux")
    return path.removesuffix("/")


def _public_url(url: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w.~-]+)*/?", url, re.A):
        raise ValueError("must be an address such as https://example.org/jeux")
    return url.removesuffix("/")


_Path = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
_Origins = list[Annotated[str, AfterValidator(_origin)]]
_Networks = list[Annotated[str, AfterValidator(_network)]]


class Settings(BaseSettings):
    """Each is given by name, or else read from its KERMESSE_* variable."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    data_dir: _Path = Field(default_factory=_default_data_dir)
    database_url: Annotated[str, AfterValidator(_database_url)] | None = Field(
        default=None, repr=False
    )
    host_key: Annotated[str, AfterValidator(_host_key)] | None = Field(default=None, repr=False)
    rules_file: _Path | None = None
    words_file: _Path | None = None
    moves_per_minute: int = Field(default=1200, ge=0)
    sign_ins_per_minute: int = Field(default=240, ge=0)
    password_iterations: int = Field(default=220_000, ge=1, le=MAX_ITERATIONS)
    claim_imported: bool | None = None
    cors_origins: Annotated[_Origins, NoDecode, BeforeValidator(_split)] = ["*"]
    root_path: Annotated[str, AfterValidator(_root_path)] = ""
    trusted_proxies: Annotated[_Networks, NoDecode, BeforeValidator(_split)] = []
    access_log: bool = False
    public_url: Annotated[str, AfterValidator(_public_url)] | None = None
    host_requests_per_minute: int = Field(default=6000, ge=0)


def load_settings() -> Settings:
    for name in map(str.upper, os.environ):
        if name.startswith(PREFIX) and name[len(PREFIX) :].lower() not in Settings.model_fields:
            _log.warning("%s is not a setting, and is ignored", name)
    try:
        return Settings()
    except ValidationError as error:
        # Pydantic's own text quotes the value, which may hold a database password.
        raise OperatorError(
            "; ".join(
                f"{PREFIX}{str(fault['loc'][0]).upper()}: "
                + fault["msg"].removeprefix("Value error, ")
                for fault in error.errors()
            )
        ) from None
