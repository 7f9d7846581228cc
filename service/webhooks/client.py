"""Signs a webhook as Standard Webhooks says, and posts it to the operator's URL."""

import asyncio
import re
from base64 import b64encode
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit

from pyqwest import Client, HTTPTransport, Response
from standardwebhooks import Webhook

from rapsheet import __version__
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import StartupError

USER_AGENT = f"rapsheet/{__version__}"
MAX_ERROR_LENGTH = 200
DRAIN_BYTES, DRAIN_SECONDS = 256 * 1024, 1


class DeliveryFailure(NamedTuple):
    error: str
    status: int = 0  # of the answer, if there was one
    retry_after: float = 0  # in seconds, if the answer had that header


class WebhookClient:
    def __init__(self, url: str, secrets: list[bytes], timeout: float, clock: Clock) -> None:
        self._clock = clock
        self.timeout = timeout
        self._headers = {"content-type": "application/json", "user-agent": USER_AGENT}
        parts = urlsplit(url)
        login, _, host = parts.netloc.rpartition("@")
        if login:  # pyqwest would drop it
            basic = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
            self._headers["authorization"] = f"Basic {b64encode(basic).decode()}"
        self._url = parts._replace(netloc=host).geturl()
        self._signers = [Webhook(secret) for secret in secrets]
        try:
            self._client = _client(certificates=True)
        except RuntimeError as error:
            if parts.scheme == "https":
                advice = "Install ca-certificates, or name a PEM file in SSL_CERT_FILE."
                raise StartupError(f"Webhooks cannot be sent: {error}. {advice}") from None
            self._client = _client(certificates=False)

    async def post(self, webhook_id: str, body: bytes) -> DeliveryFailure | None:
        """Sends a webhook. None if its status is 2xx, even if the answer's body then fails."""
        seconds = self._clock.now() // 1000
        time = datetime.fromtimestamp(seconds, UTC)
        signatures = [signer.sign(webhook_id, time, body) for signer in self._signers]
        headers = self._headers | {
            "webhook-id": webhook_id,
            "webhook-timestamp": str(seconds),
            "webhook-signature": " ".join(signatures),
        }
        try:
            async with (
                asyncio.timeout(self.timeout) as limit,
                self._client.stream("POST", self._url, headers, body) as response,
            ):
                limit.reschedule(None)
                status, retry_after = response.status, response.headers.get("retry-after") or ""
                await _drain(response)
        except TimeoutError:
            return DeliveryFailure(f"no answer within {self.timeout:g} s")
        except Exception as error:  # pyqwest's errors have no base class
            return DeliveryFailure(_without_url(error))
        if 200 <= status < 300:
            return None
        wait = _seconds_to_wait(retry_after, self._clock.now() / 1000)
        return DeliveryFailure(f"HTTP {status}", status, wait)


def _client(certificates: bool) -> Client:
    transport = HTTPTransport(
        tls_include_system_certs=certificates,
        use_system_dns=True,
        follow_redirects=False,
        enable_otel=False,  # a span would record the URL, which may hold a credential
    )
    return Client(transport)


async def _drain(response: Response) -> None:
    """Reads a short body to its end, since only then can the connection be used again."""
    left = DRAIN_BYTES
    with suppress(Exception):
        async with asyncio.timeout(DRAIN_SECONDS):
            async for chunk in response.content:
                if (left := left - len(chunk)) < 0:
                    return


def _seconds_to_wait(retry_after: str, now: float) -> float:
    """The header has seconds or an HTTP date. Anything else counts as 0."""
    if re.fullmatch(r"[0-9]+", retry_after):
        return float(retry_after)
    try:
        date = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return max(0, date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now)


def _without_url(error: Exception) -> str:
    text = re.sub(r" for url \(\S*\)", "", str(error))
    return f"{type(error).__name__}: {text}"[:MAX_ERROR_LENGTH]
