"""What a receiver may answer, and what the machine may lack."""

import os
import time

import pytest

from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import StartupError
from rapsheet.service.webhooks.client import DRAIN_BYTES, WebhookClient


@pytest.fixture
def post(receiver, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    client = WebhookClient(receiver.url, [bytes(32)], 60, Clock())
    return lambda: client.post("id", b"{}")


@pytest.mark.parametrize("status", [200, 500])
async def test_answers_with_a_body_share_a_connection(receiver, post, status):
    receiver.answer, receiver.body = lambda _: status, b"x" * 50_000

    for _ in range(20):
        await post()

    assert len(receiver.connections) <= 2  # the next request can overtake a connection's return


@pytest.mark.parametrize("sent", [10, 4 * DRAIN_BYTES])
async def test_a_body_that_never_ends_fails_no_webhook(receiver, post, sent):
    receiver.answer, receiver.body = lambda _: (200, {"content-length": str(2**40)}), b"x" * sent

    assert await post() is None


@pytest.mark.parametrize(
    ("form", "seconds"),
    [
        ("600", 600),
        (" 0000000000600 ", 600),
        ("%a, %d %b %Y %H:%M:%S GMT", 600),
        ("%A, %d-%b-%y %H:%M:%S GMT", 600),
        ("%a %b %e %H:%M:%S %Y", 600),
        ("Sun, 06 Nov 1994 08:49:37 GMT", 0),
        ("soon", 0),
        ("-5", 0),
    ],
)
async def test_retry_after_is_read_in_every_form(receiver, post, form, seconds):
    value = time.strftime(form, time.gmtime(time.time() + 600))
    receiver.answer = lambda _: (503, {"Retry-After": value})

    assert (await post()).retry_after == pytest.approx(seconds, abs=60)


async def test_only_https_needs_ca_certificates(receiver, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
    monkeypatch.setenv("SSL_CERT_DIR", os.devnull)

    assert await WebhookClient(receiver.url, [bytes(32)], 60, Clock()).post("id", b"{}") is None
    with pytest.raises(StartupError, match=r"No CA certificates.*SSL_CERT_FILE"):
        WebhookClient(receiver.url.replace("http", "https"), [bytes(32)], 60, Clock())
