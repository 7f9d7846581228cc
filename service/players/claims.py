"""Checks a token's times by the clock that all replicas share. PyJWT would use this machine's."""

import math
from collections.abc import Mapping
from typing import Any

import jwt
from jwt.types import Options

CLOCK_SKEW_SECONDS = 30  # that an issuer's clock may be ahead


def decode(token: str, key: Any, algorithm: str, issuers: list[str], now: float) -> dict[str, Any]:
    """The claims of a signed token that is valid at `now`. A `PyJWTError` says why it is not."""
    options: Options = {
        "require": ["exp", "sub"],
        "verify_aud": False,
        "verify_exp": False,
        "verify_iat": False,
        "verify_nbf": False,
    }
    claims = jwt.decode(token, key, [algorithm], options)
    if (found := claims.get("iss")) not in issuers:
        raise jwt.InvalidIssuerError(f"Its iss is {found!r}, not {issuers[0]!r}")
    if not claims["sub"]:
        raise jwt.InvalidTokenError("Its sub is empty")
    for name in ("iat", "nbf"):
        if (ahead := (seconds(claims, name) or 0) - now) > CLOCK_SKEW_SECONDS:
            raise jwt.ImmatureSignatureError(f"Its {name} is {ahead:.0f} s in the future")
    if (seconds(claims, "exp") or 0) <= now:
        raise jwt.ExpiredSignatureError
    return claims


def seconds(claims: Mapping[str, Any], name: str) -> float | None:
    """A time claim in Unix seconds, or None if the token lacks it."""
    if claims.get(name) is None:
        return None
    try:
        if math.isfinite(time := float(claims[name])):
            return time
    except (TypeError, ValueError, OverflowError):
        pass
    raise jwt.InvalidTokenError(f"Its {name} is not a number")
