"""Traces, as an OTLP receiver gets them."""

import secrets
from random import Random

import pytest

from rapsheet import __version__
from rapsheet.client.local import LocalServer
from rapsheet.v1 import game_service_pb2 as pb
from tests.frontends.test_headers import JSON, send
from tests.frontends.wire import GAMES, frame, post
from tests.support.api import next_move, play, refused
from tests.support.observing import log_lines
from tests.support.otlp import OtlpReceiver
from tests.support.sweeps import slow
from tests.support.waiting import eventually

CALLERS_SPAN = "00f067aa0ba902b7"


@pytest.fixture
def receiver(stack):
    return stack.enter_context(OtlpReceiver())


@pytest.fixture
def start_traced(start_process, receiver):
    def start(*options, **variables):
        defaults = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": receiver.endpoints["http/protobuf"],
            "OTEL_BSP_SCHEDULE_DELAY": "50",
        }
        return start_process(*options, env=defaults | variables)

    return start


def new_trace(flags="01"):
    trace_id = secrets.token_hex(16)
    return trace_id, {"traceparent": f"00-{trace_id}-{CALLERS_SPAN}-{flags}"}


def received(receiver, trace_id):
    """The call's span, which ends last, and its children."""

    def trace():
        spans = [span for span in receiver.spans() if span.trace_id == trace_id]
        calls = [span for span in spans if span.parent == CALLERS_SPAN]
        return calls and (*calls, [span for span in spans if span.parent == calls[0].id])

    return eventually(trace)


def test_tracestate_may_have_several_lines_and_a_long_one_is_cut(start_traced, receiver, connect):
    server = start_traced()
    states = [("tracestate", each) for each in ("a=1", "b=2 , c=3", "d=4" + " " * 30_000 + "x")]

    def over_grpc(lines):
        connect(server).GetServerInfo(headers=lines)

    def over_http(lines):
        send(server, "POST", GAMES + "GetServerInfo", JSON, *lines, body=b"{}")

    for call in over_grpc, over_http:
        trace_id, headers = new_trace()
        call([*headers.items(), *states])

        assert received(receiver, trace_id)[0].trace_state == "a=1,b=2,c=3"


def test_a_move_is_followed_from_the_caller_to_redis(start_traced, receiver, connect):
    server = start_traced()
    game_id, players = connect(server).start_game()

    for protocol in ("grpc", "connectrpc"):
        trace_id, headers = new_trace()
        player, fields = next_move(game_id, players)
        if protocol == "grpc":
            player.SubmitMove(**fields, headers=headers.items())
        else:
            body = pb.SubmitMoveRequest(**fields).SerializeToString()
            headers["authorization"] = f"Bearer {player.token}"
            post(server, GAMES + "SubmitMove", body, "application/proto", **headers)

        call, children = received(receiver, trace_id)
        assert call.name == "rapsheet.v1.GameService/SubmitMove"
        assert call.attributes["rpc.system.name"] == protocol
        assert call.attributes["rpc.status_code"] == "OK"
        assert call.attributes["rapsheet.game_id"] == game_id
        assert call.resource["service.name"] == "rapsheet"
        assert call.resource["service.version"] == __version__
        [append] = [span for span in children if span.name == "EVALSHA game"]
        assert append.attributes["db.system.name"] == "redis"
        assert not call.failed and not append.failed

    roots = {span.name for span in receiver.spans() if not span.parent}
    assert all(name.startswith("rapsheet.v1.") for name in roots)  # polls are not traced


def test_a_stream_is_one_span_however_it_ends(start_traced, receiver, connect):
    server = start_traced()
    game_id, players = connect(server).start_game()
    (left, left_headers), (ended, ended_headers) = new_trace(), new_trace()

    watch = players[0].WatchGame(game_id=game_id, headers=left_headers.items())
    next(watch)
    watch.cancel()
    cancelled, _ = received(receiver, left)
    players[0].Resign(game_id=game_id)
    request = frame(pb.WatchGameRequest(game_id=game_id).SerializeToString())
    post(server, GAMES + "WatchGame", request, "application/connect+proto", **ended_headers)
    whole, reads = received(receiver, ended)

    assert (cancelled.attributes["rpc.status_code"], cancelled.failed) == ("CANCELLED", False)
    assert whole.attributes["rpc.status_code"] == "OK"
    assert "XRANGE game" in {span.name for span in reads}
    assert log_lines(server, '"level": "error"') == []


def test_only_the_servers_faults_are_errors_and_no_secret_is_sent(
    start_traced, start_redis, receiver, connect
):
    redis = start_redis()
    server = start_traced("--redis", redis.url)
    game_id, players = connect(server).start_game()
    (mistake, mistake_headers), (outage, outage_headers) = new_trace(), new_trace()
    player, fields = next_move(game_id, players)

    with refused("ABORTED", "STALE_VERSION") as stale:
        player.SubmitMove(**fields | {"expected_version": 1}, headers=mistake_headers.items())
    redis.kill()
    with refused("UNAVAILABLE", "STORE_UNAVAILABLE"):
        player.SubmitMove(**fields, headers=outage_headers.items())

    call, _ = received(receiver, mistake)
    assert (call.attributes["rapsheet.reason"], call.failed) == ("STALE_VERSION", False)
    [line] = log_lines(server, "STALE_VERSION")
    assert line["trace_id"] == mistake
    assert line["request_id"] == call.attributes["rapsheet.request_id"]
    call, commands = received(receiver, outage)
    assert call.failed and commands[-1].failed
    sent = b"".join(request.SerializeToString() for request in receiver.requests)
    for secret in (player.token, player.player_id, "player-0", stale.message):
        assert secret.encode() not in sent


@pytest.mark.parametrize("protocol", ["grpc", slow("http/protobuf")])
def test_the_standard_variables_are_followed_and_a_worker_flushes_at_the_end(
    start_traced, receiver, connect, protocol
):
    server = start_traced(
        *("--workers", "2"),
        OTEL_EXPORTER_OTLP_PROTOCOL=protocol,
        OTEL_EXPORTER_OTLP_ENDPOINT=receiver.endpoints[protocol],
        OTEL_EXPORTER_OTLP_HEADERS="x-tenant=games",
        OTEL_SERVICE_NAME="tables",
        OTEL_RESOURCE_ATTRIBUTES="region=north",
        OTEL_TRACES_SAMPLER="parentbased_always_off",
        OTEL_BSP_SCHEDULE_DELAY="600000",
    )
    api = connect(server)
    sampled, headers = new_trace()

    for sent in (headers, new_trace(flags="00")[1], {"traceparent": "nonsense"}, {}):
        api.CreatePlayer(display_name="Red", headers=sent.items())
    server.stop()

    call, _ = received(receiver, sampled)
    assert {span.trace_id for span in receiver.spans()} == {sampled}
    assert (call.resource["service.name"], call.resource["region"]) == ("tables", "north")
    assert receiver.headers["x-tenant"] == "games"


@pytest.mark.parametrize(
    ("variables", "warning"),
    [
        ({"OTEL_EXPORTER_OTLP_ENDPOINT": ""}, None),
        ({"OTEL_SDK_DISABLED": "True"}, None),
        ({"OTEL_TRACES_EXPORTER": "none", "OTEL_PROPAGATORS": "unheard-of"}, None),
        ({"OTEL_TRACES_EXPORTER": "unheard-of"}, "unheard-of"),
        ({"OTEL_PROPAGATORS": "unheard-of"}, "unheard-of"),
        ({"OTEL_EXPORTER_OTLP_PROTOCOL": "http/json"}, "http/protobuf or grpc"),
    ],
)
def test_a_server_that_does_not_trace_still_serves(
    start_traced, receiver, connect, variables, warning
):
    server = start_traced(**variables)

    connect(server).CreatePlayer(display_name="Red", headers=new_trace()[1].items())
    server.stop()

    assert receiver.spans() == []
    lines = log_lines(server, "Tracing is")
    assert [warning in line["cause"] for line in lines] == ([True] if warning else [])


def test_without_the_extra_a_warning_says_what_to_install(stack, receiver, connect, tmp_path):
    hide_sdk = "import sys; sys.modules['opentelemetry.sdk'] = None"
    (tmp_path / "sitecustomize.py").write_text(hide_sdk)

    env = {"PYTHONPATH": str(tmp_path), "OTEL_EXPORTER_OTLP_ENDPOINT": receiver.endpoints["grpc"]}
    server = stack.enter_context(LocalServer(env=env))  # not forked: nothing is imported yet

    assert connect(server).guest().token
    assert log_lines(server, "extra `otel`")


def test_play_and_shutdown_go_on_while_the_receiver_is_away(start_process, connect):
    with OtlpReceiver() as gone:
        endpoint = gone.endpoints["http/protobuf"]
    variables = {"OTEL_EXPORTER_OTLP_ENDPOINT": endpoint, "OTEL_EXPORTER_OTLP_TIMEOUT": "1"}
    server = start_process(env=variables)

    assert len(play(*connect(server).start_game(), Random(1), moves=10)) == 10
    server.stop()

    assert server.process.returncode == 0
    assert log_lines(server, "Failed to export")
