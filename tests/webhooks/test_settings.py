import pytest
from pydantic import ValidationError

from rapsheet.service.settings import Settings
from rapsheet.service.webhooks.settings import parse_secrets
from tests.webhooks.receiver import SECRET

URL = "http://127.0.0.1/hooks"


@pytest.mark.parametrize(
    "typed", [SECRET, f" '{SECRET}'\r\n", f"{SECRET},", SECRET.rstrip("="), SECRET[len("whsec_") :]]
)
def test_a_secret_is_taken_as_people_paste_it(typed):
    secret = Settings(webhook_url=URL, webhook_secret=typed).webhook_secret

    assert parse_secrets(secret.get_secret_value()) == [bytes(range(32))]


@pytest.mark.parametrize(
    ("url", "secret", "cause"),
    [
        (URL, None, "needs RAPSHEET_WEBHOOK_SECRET"),
        (URL, "whsec_hush", "secret 1 is not whsec_ and the base64 of 24 bytes"),
        (URL, f"{SECRET},hush-{SECRET}", "secret 2 is not"),
        (URL, "hüsh" * 20, "secret 1 is not"),
        (URL, ",", "secret 1 is not"),
        ("127.0.0.1/hush", SECRET, "one whole URL"),
        ("ftp://127.0.0.1/hush", SECRET, "one whole URL"),
        ("http:///hush", SECRET, "one whole URL"),
        ("http://127.0.0.1:99999/hush", SECRET, "one whole URL"),
        (f"{URL} {URL}", SECRET, "one whole URL"),
    ],
)
def test_a_bad_url_or_secret_is_named_and_not_repeated(url, secret, cause):
    with pytest.raises(ValidationError) as caught:
        Settings(webhook_url=url, webhook_secret=secret)

    [error] = caught.value.errors()
    assert cause in error["msg"] and "hush" not in error["msg"]
