"""Which sites' pages may call."""

import pytest

from rapsheet.client.local import ServerFailed
from tests.frontends.guide import serve_options
from tests.frontends.wire import CREATE_PLAYER, post, refusal, send
from tests.support.observing import log_lines, metric
from tests.support.servers import ServerProcess

ALLOWED = "https://games.example"
GUEST = {"displayName": "Red"}
SHARED_WITH = "access-control-allow-origin"


@pytest.fixture(scope="module")
def sharing(tmp_path_factory):
    with ServerProcess(*serve_options("origins.sh", tmp_path_factory.mktemp("origins"))) as server:
        yield server


def preflight(server, origin):
    asked = {"access_control_request_headers": "authorization,content-type,x-grpc-web"}
    return send(server, "OPTIONS", CREATE_PLAYER, origin=origin, **asked)


def test_no_other_site_may_call_by_default(server):
    for response in preflight(server, ALLOWED), post(server, CREATE_PLAYER, GUEST, origin=ALLOWED):
        assert refusal(response)[:2] == ("PERMISSION_DENIED", "ORIGIN_NOT_ALLOWED")
        assert SHARED_WITH not in response.headers


def test_the_log_names_a_refused_origin_once_and_cannot_be_flooded(sharing):
    for _ in range(3):
        preflight(sharing, "http://localhost:4000")
    for number in range(200):
        preflight(sharing, f"https://{number}.flood.example")

    [line] = log_lines(sharing, "localhost:4000")
    assert (line["origin"], line["level"]) == ("http://localhost:4000", "warning")
    assert "--allowed-origins" in line["event"]
    assert len(log_lines(sharing, "flood.example")) < 200


def test_the_servers_own_page_may_call_also_behind_a_proxy(server):
    proxied = {"origin": "https://proxy.example", "sec_fetch_site": "same-origin"}

    assert post(server, CREATE_PLAYER, GUEST, origin=server.http_url).status == 200
    assert post(server, CREATE_PLAYER, GUEST, **proxied).status == 200


def test_an_allowed_site_passes_its_preflight(sharing):
    response = preflight(sharing, ALLOWED)

    assert (response.status, response.headers[SHARED_WITH]) == (204, ALLOWED)
    assert response.headers["access-control-allow-methods"] == "POST"
    assert "authorization" in response.headers["access-control-allow-headers"]


@pytest.mark.parametrize(("body", "status"), [(GUEST, 200), ({}, 400)])
def test_an_allowed_site_may_read_answers_and_refusals(sharing, body, status):
    response = post(sharing, CREATE_PLAYER, body, origin=ALLOWED)

    assert (response.status, response.headers[SHARED_WITH]) == (status, ALLOWED)
    assert "grpc-status-details-bin" in response.headers["access-control-expose-headers"]
    assert "origin" in response.headers.get_all("vary")


@pytest.mark.parametrize(
    "origin", ["null", "http://games.example", ALLOWED + ":8443", ALLOWED + ".other.example"]
)
def test_a_call_from_any_other_site_has_no_effect(sharing, origin):
    calls = metric(sharing, "rapsheet_calls_total")

    assert post(sharing, CREATE_PLAYER, GUEST, origin=origin).status == 403
    assert metric(sharing, "rapsheet_calls_total") == calls
    assert post(sharing, CREATE_PLAYER, GUEST, origin=ALLOWED).status == 200
    assert metric(sharing, "rapsheet_calls_total") == calls + 1


@pytest.mark.parametrize("setting", ["*", " HTTPS://Games.Example:443/ ,"])
def test_the_setting_is_read_as_a_browser_would_write_it(start_server, setting):
    assert preflight(start_server("--allowed-origins", setting), ALLOWED).status == 204


def test_a_setting_that_is_no_origin_stops_the_start(start_process):
    with pytest.raises(ServerFailed, match=r"'games\.example' is not an origin") as failure:
        start_process("--allowed-origins", "games.example")

    assert "Traceback" not in str(failure.value)
