"""The settings that features share. `service/settings.py` adds those of single features."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self, get_args, get_origin

from pydantic import (
    BeforeValidator,
    Field,
    SecretStr,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, SettingsConfigDict

from rapsheet.support.durations import parse_seconds
from rapsheet.support.object_store import normal_location

DAY = 86_400
# Taken as they are given: a space can be part of a secret, or of a folder that holds games.
VERBATIM = "issuer_key", "data_dir"
# The first group is the origin. Plain HTTP is for trying it out on one machine.
OPENID_ISSUER = re.compile(
    r"((?:https://[\w.-]+|http://(?:localhost|127\.0\.0\.1))(?::\d+)?)(?:/\S*)?", re.ASCII
)

Seconds = Annotated[float, BeforeValidator(lambda v: parse_seconds(v) if isinstance(v, str) else v)]


class CoreSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="RAPSHEET_", env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

    host: str = Field("127.0.0.1", description="The address that both ports listen on.")
    port: int = Field(50051, ge=0, le=65535, description="The gRPC port; 0 takes a free one.")
    http_port: int = Field(8080, ge=0, le=65535, description="The HTTP port; 0 takes a free one.")
    workers: int = Field(1, ge=1, le=256, description="Processes that share the ports, on Linux.")
    tls_cert: Path | None = Field(None, description="A PEM certificate chain, for both ports.")
    tls_key: Path | None = Field(None, description="The PEM private key of --tls-cert.")
    allowed_origins: str = Field(
        "", description="Origins that may call from a browser (CORS), separated by commas."
    )
    site_name: str = Field(
        "rapsheet", min_length=1, max_length=60, description="What the web page calls this site."
    )
    theme: Path | None = Field(None, description="A CSS file that restyles the web page.")
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="debug, info, warning or error. At debug, every call is logged."
    )

    data_dir: Path = Field(
        Path(".rapsheet"),
        description="The embedded Redis's folder. Without --archive, checkpoints are kept here.",
    )
    redis: SecretStr | None = Field(None, description="The URL of a Redis, Sentinel or Cluster.")
    redis_download: bool = Field(True, description="Install Redis if none is given or on PATH.")
    redis_prefix: str = Field(
        "rapsheet", pattern=r"^[\w.:-]{1,40}$", description="The prefix of every Redis key."
    )
    redis_timeout: Seconds = Field(2, gt=0, description="Seconds to wait for an answer from Redis.")
    partitions: int = Field(
        16,
        ge=1,
        le=256,
        description="The number of feed partitions. It cannot change after the first start.",
    )
    durability: Literal["checked", "unchecked"] = Field(
        "checked", description="checked refuses a Redis that may lose writes; unchecked does not."
    )
    wait_replicas: int | Literal["auto"] = Field(
        "auto",
        description="Redis replicas that must confirm each write, or auto for all that are online.",
    )
    memory_watermark: float = Field(
        0.9, gt=0, le=1, description="Refuse new games above this share of Redis's memory."
    )
    cached_games: int = Field(
        10_000,
        ge=1,
        description="Games kept in memory, besides watched ones. Each 256 events count as a game.",
    )
    projections: bool = Field(True, description="Run the projections in this server.")
    games: str = Field(
        "", description="The game types that can be started, separated by commas. Empty means all."
    )
    content_dir: Path | None = Field(
        None, description="A folder of extra boards and tile mixes (*.json)."
    )

    archive: str = Field(
        "", description="A folder or s3://BUCKET/PREFIX, to which finished games move from Redis."
    )
    archive_after: Seconds = Field(
        DAY, ge=0, le=3650 * DAY, description="Seconds after its end until a game is archived."
    )
    archiver: bool = Field(True, description="Move games to --archive from this server.")

    guests: bool = Field(True, description="Let CreatePlayer issue guest tokens.")
    player_tables: bool = Field(
        True, description="Let players call CreateGame. Without it, only admins arrange games."
    )
    reads_need_token: bool = Field(False, description="Require a token to read public games.")
    token_lifetime: Seconds = Field(
        30 * DAY, ge=1, description="Seconds until a guest token expires."
    )
    token_keys: SecretStr | None = Field(
        None,
        description="Token keys, separated by commas. The first signs; all verify.",
    )
    seal_key: SecretStr | None = Field(None, description="The Ed25519 key that signs exports.")
    issuer: str = Field("", description="The `iss` of an outside issuer's tokens.")
    issuer_audience: str = Field(
        "", description="The `aud` of the outside issuer's tokens, or else their `client_id`."
    )
    issuer_client_id: str = Field(
        "", description="The web table's OpenID Connect client id. With it, the page signs in."
    )
    issuer_origins: str = Field(
        "",
        pattern=r"^(https?://[\w.:\[\]-]+/?( *, *|$))*$",
        description="Other origins that the page calls to sign in, separated by commas.",
    )
    issuer_name_claim: str = Field(
        "name,preferred_username",
        description="Claims that may give a display name, separated by commas. The first wins.",
    )
    issuer_algorithm: Literal["RS256", "PS256", "ES256", "ES384", "EdDSA", "HS256"] = Field(
        "RS256", description="The one algorithm accepted for the outside issuer's tokens."
    )
    issuer_jwks: str = Field(
        "", pattern=r"^(https?://.+)?$", description="The URL of the outside issuer's JWKS."
    )
    issuer_key: SecretStr | None = Field(
        None,
        description="Its PEM public key, certificate or shared secret, in place of --issuer-jwks.",
    )

    bot_delay: Seconds = Field(0, ge=0, le=60, description="Seconds that a bot waits to move.")
    autopilot_delay: Seconds = Field(
        0.5,
        ge=0,
        le=60,
        description="Seconds that a bot waits to move while every player is on autopilot.",
    )
    bot_processes: int = Field(1, ge=1, le=64, description="Processes that compute bots' moves.")
    bot_timeout: Seconds = Field(
        5, gt=0, description="Seconds that a bot may think, before it gets the default move."
    )
    match_join_timeout: Seconds = Field(
        8, ge=0.1, le=3600, description="Seconds that a matched player has to take their seat."
    )
    idle_expiry: Seconds = Field(
        14 * DAY, gt=0, le=3650 * DAY, description="Seconds after which an idle game expires."
    )
    heartbeat: Seconds = Field(
        30, gt=0, description="Seconds of silence before a stream gets a heartbeat."
    )
    write_timeout: Seconds = Field(
        20, gt=0, description="Seconds before a stream that is not being read is dropped."
    )
    shutdown_grace: Seconds = Field(10, ge=0, description="Seconds for calls to finish at SIGTERM.")

    max_message_bytes: int = Field(
        65_536, ge=1024, le=2**22, description="The largest request, in bytes."
    )
    max_name_length: int = Field(64, ge=1, description="The longest display name, in characters.")
    call_rate: float = Field(
        5000, gt=0, description="Calls a second by one player, or one address without a token."
    )
    read_rate: float = Field(
        10_000, gt=0, description="Past events that one player or address may read a second."
    )
    bot_rate: float = Field(
        100, gt=0, description="Moves a second by the bots in one host's games."
    )
    analysis_rate: float = Field(
        15,
        ge=0,
        description="Seconds of analysis a minute for one player or address; 0 turns analysis off.",
    )
    guest_rate: float = Field(1000, gt=0, description="New guests a minute from one address.")
    max_open_games: int = Field(
        1000, ge=1, description="The most unfinished games that one player may host."
    )
    max_player_streams: int = Field(
        1000,
        ge=1,
        description="The most open streams of one player, or one address without a token.",
    )
    max_calls: int = Field(
        4000, ge=2, description="The most unary calls under way in one process; reads get half."
    )
    max_streams: int = Field(50_000, ge=1, description="The most open streams in one process.")

    @field_validator("*", mode="before")
    @classmethod
    def _tidy(cls, value: object, info: ValidationInfo) -> object:
        """Drops the spaces and quotes that `.env` files leave, and matches choices in any case."""
        name = info.field_name or ""
        if not isinstance(value, str) or name in VERBATIM:
            return value
        text, annotation = value.strip(), cls.model_fields[name].annotation
        if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
            text = text[1:-1].strip()
        # Kubernetes sets RAPSHEET_PORT=tcp://... for a Service named rapsheet.
        if (value and not text) or (name.endswith("port") and text.startswith("tcp://")):
            raise PydanticUseDefault
        if get_origin(annotation) is Literal:
            choices = {choice.lower(): choice for choice in get_args(annotation)}
            return (choices | {"warn": "warning"}).get(text.lower(), text)
        return (
            Path(text).expanduser()
            if text.startswith("~/") and Path in get_args(annotation)
            else text
        )

    @field_validator("wait_replicas", mode="before")
    @classmethod
    def _count_replicas(cls, value: object) -> int | str:
        """Gives one clear error, where pydantic would give one for each type of the union."""
        text = str(value).strip(" \t\r\n'\"").lower() or "auto"
        if text != "auto" and not (text.isascii() and text.isdigit()):
            raise ValueError("give auto, or a number of replicas")
        return text if text == "auto" else int(text)

    @field_validator("archive")
    @classmethod
    def _locate_archive(cls, value: str) -> str:
        return value and normal_location(value)

    @model_validator(mode="after")
    def _check_companions(self) -> Self:
        if (self.tls_cert is None) != (self.tls_key is None):
            raise ValueError("give --tls-cert and --tls-key together")
        sources = bool(self.issuer_jwks) + (self.issuer_key is not None)
        given = (bool(self.issuer), bool(self.issuer_audience or self.issuer_client_id), sources)
        if given not in {(False, False, 0), (True, True, 1)}:
            raise ValueError(
                "an outside issuer needs --issuer, --issuer-audience or --issuer-client-id, "
                "and one of --issuer-jwks and --issuer-key"
            )
        if self.issuer_client_id and not OPENID_ISSUER.fullmatch(self.issuer):
            raise ValueError("--issuer-client-id needs an --issuer that is an https:// address")
        if self.wait_replicas not in (0, "auto") and self.redis is None:
            raise ValueError("--wait-replicas needs --redis: the server's own Redis has no replica")
        return self
