"""Brings request headers into the one form that the gateway and our libraries read."""

import re
from collections.abc import Iterable

from starlette.types import Scope

ACCEPTED_CODINGS = {"accept-encoding", "connect-accept-encoding", "grpc-accept-encoding"}
CODINGS = {"content-encoding", "connect-content-encoding", "grpc-encoding"}
# Several lines of one of these mean the same as one line with commas.
LISTS = {
    *ACCEPTED_CODINGS,
    *CODINGS,
    *("accept", "access-control-request-headers", "if-none-match", "x-forwarded-for"),
    *("baggage", "tracestate"),
}
MAX_PREFERENCES = 32
REFUSED = re.compile(r";\s*q=0(\.0*)?\s*(;|$)")


def combine(lines: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Takes names in lower case. Of a repeated header that is no list, the first counts."""
    headers: dict[str, str] = {}
    for name, value in lines:
        if name not in headers:
            headers[name] = value
        elif name in LISTS:
            headers[name] += f",{value}"
    return headers


def preferences(header: str) -> dict[str, bool]:
    """What a header such as `Accept` names, and whether it is wanted: `q=0` refuses it."""
    entries = header.lower().split(",", MAX_PREFERENCES)[:MAX_PREFERENCES]
    return {each.partition(";")[0].strip(): not REFUSED.search(each) for each in entries}


def http_headers(scope: Scope) -> dict[str, str]:
    return combine((k.decode("latin-1"), v.strip().decode("latin-1")) for k, v in scope["headers"])


def respell_codings(headers: dict[str, str]) -> None:
    """Simplifies the encoding headers: our libraries know no weights, case, `*` or `x-gzip`."""
    for name in ACCEPTED_CODINGS.intersection(headers):
        wanted = preferences(headers[name])
        gzip = wanted.get("gzip", wanted.get("x-gzip", wanted.get("*")))
        headers[name] = "gzip" if gzip else "identity"
    for name in CODINGS.intersection(headers):
        codings = headers[name].lower().replace("x-gzip", "gzip").replace("identity", "")
        headers[name] = codings.strip(", \t") or "identity"
