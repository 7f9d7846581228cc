"""Signs a webhook as Standard Webhooks says, and posts it to the operator's URL."""

import asyncio
import re
from base64 import b64encode
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit

from pyqwest import Client, HTTPTransport
from standardwebhooks import Webhook

from rapsheet import __version__
from rapsheet.service.clock import now_millis

USER_AGENT = f"rapsheet/{__version__}"
MAX_ERROR_LENGTH = 200


class DeliveryFailure(NamedTuple):
    error: str
    status: int = 0  # of the answer, if there was one
    retry_after: int = 0  # in seconds, if the answer had that header


class WebhookReceiver:
    def __init__(self, url: str, secrets: list[bytes], timeout: float) -> None:
        self.timeout = timeout
        self._headers = {"content-type": "application/json", "user-agent": USER_AGENT}
        parts = urlsplit(url)
        login, _, host = parts.netloc.rpartition("@")
        if login:  # pyqwest would drop it
            basic = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
            self._headers["authorization"] = f"Basic {b64encode(basic).decode()}"
        self._url = parts._replace(netloc=host).geturl()
        self._signers = [Webhook(secret) for secret in secrets]
        transport = HTTPTransport(
            tls_include_system_certs=True,
            use_system_dns=True,
            follow_redirects=False,
            enable_otel=False,  # a span would record the URL, which may hold a credential
        )
        self._client = Client(transport)

    async def post(self, webhook_id: str, body: bytes) -> DeliveryFailure | None:
        """None if it was accepted. The answer's body is never read, so its size does not matter."""
        seconds = now_millis() // 1000
        time = datetime.fromtimestamp(seconds, UTC)
        signatures = [signer.sign(webhook_id, time, body) for signer in self._signers]
        headers = self._headers | {
            "webhook-id": webhook_id,
            "webhook-timestamp": str(seconds),
            "webhook-signature": " ".join(signatures),
        }
        try:
            async with (
                asyncio.timeout(self.timeout),
                self._client.stream("POST", self._url, headers, body) as response,
            ):
                status, retry_after = response.status, response.headers.get("retry-after") or ""
        except TimeoutError:
            return DeliveryFailure(f"no answer within {self.timeout:g} s")
        except Exception as error:  # pyqwest's errors have no base class
            return DeliveryFailure(_without_url(error))
        if 200 <= status < 300:
            return None
        wait = int(retry_after) if re.fullmatch(r"[0-9]{1,9}", retry_after) else 0
        return DeliveryFailure(f"HTTP {status}", status, wait)


def _without_url(error: Exception) -> str:
    text = re.sub(r" for url \(\S*\)", "", str(error))
    return f"{type(error).__name__}: {text}"[:MAX_ERROR_LENGTH]
