"""The webhooks' settings. No error message repeats the URL or a secret."""

import re
from base64 import b64decode
from typing import Self

from pydantic import AnyHttpUrl, Field, SecretStr, ValidationError, field_validator, model_validator

from rapsheet.service.core.settings import DAY, CoreSettings, Seconds

MIN_SECRET_BYTES = 24
SECRET_ADVICE = "make one with: echo whsec_$(openssl rand -base64 32)"


class WebhookSettings(CoreSettings):
    webhook_url: SecretStr | None = Field(None, description="The URL that webhooks are sent to.")
    webhook_secret: SecretStr | None = Field(
        None, description="whsec_ secrets, separated by commas. Each signs every webhook."
    )
    webhook_timeout: Seconds = Field(
        15, gt=0, le=300, description="Seconds that the receiver has to answer a webhook."
    )
    webhook_retry_for: Seconds = Field(
        DAY, ge=0, le=3650 * DAY, description="Seconds after which a failing webhook is given up."
    )

    @field_validator("webhook_url")
    @classmethod
    def _check_webhook_url(cls, url: SecretStr | None) -> SecretStr | None:
        return url and SecretStr(checked_url(url.get_secret_value()))

    @field_validator("webhook_secret")
    @classmethod
    def _check_webhook_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret:
            parse_secrets(secret.get_secret_value())
        return secret

    @model_validator(mode="after")
    def _require_webhook_secret(self) -> Self:
        if self.webhook_url and not self.webhook_secret:
            raise ValueError(f"--webhook-url needs RAPSHEET_WEBHOOK_SECRET; {SECRET_ADVICE}")
        return self


def checked_url(text: str) -> str:
    try:
        if re.fullmatch(r"https?://[^/\s]\S*", text, re.IGNORECASE):
            return str(AnyHttpUrl(text))
    except ValidationError:
        pass
    raise ValueError("give one whole URL, such as https://example.com/hooks")


def parse_secrets(text: str) -> list[bytes]:
    """The keys of `whsec_` secrets that are separated by commas or spaces."""
    keys = []
    for number, secret in enumerate(re.findall(r"[^\s,]+", text) or [""], start=1):
        encoded = secret.removeprefix("whsec_").rstrip("=")
        try:
            key = b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        except ValueError:
            key = b""
        if len(key) < MIN_SECRET_BYTES:
            form = f"whsec_ and the base64 of {MIN_SECRET_BYTES} bytes or more"
            raise ValueError(f"secret {number} is not {form}; {SECRET_ADVICE}")
        keys.append(key)
    return keys
