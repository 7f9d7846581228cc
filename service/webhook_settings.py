"""Checks the webhook URL and secrets as the settings are read. No message repeats either."""

import re
from base64 import b64decode

from pydantic import AnyHttpUrl, ValidationError

MIN_SECRET_BYTES = 24
SECRET_ADVICE = "make one with: echo whsec_$(openssl rand -base64 32)"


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
