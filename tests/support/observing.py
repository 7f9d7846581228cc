"""What an operator or an auditor can see of a server: probes, metrics, logs and exports."""

import json
from urllib.error import HTTPError
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

from rapsheet.domain.audit.verify import verify
from rapsheet.support.plugins import installed_games
from tests.support.servers import Server
from tests.support.waiting import eventually


def http_get(server, path, tls=None):
    """The status and the body."""
    opener = build_opener(ProxyHandler({}), HTTPSHandler(context=tls))
    try:
        with opener.open(server.http_url + path, timeout=60) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        with error:
            return error.code, error.read().decode()


def health(api, service=""):
    request = health_pb2.HealthCheckRequest(service=service)
    answer = health_pb2_grpc.HealthStub(api.channel).Check(request, 60, wait_for_ready=True)
    return answer.ServingStatus.Name(answer.status)


def metric(server, name, **labels):
    """The sum of the samples that have that name and those labels."""
    assert not isinstance(server, Server), "servers in this process share their metrics"
    lines = [line for line in http_get(server, "/metrics")[1].split("\n") if line.startswith(name)]
    return sum(
        sample.value
        for family in text_string_to_metric_families("\n".join(lines))
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )


def log_lines(server, containing=""):
    """Parsed, which fails unless each is JSON."""
    lines = server.log_path.read_text().split("\n")[:-1]
    return [json.loads(line) for line in lines if containing in line]


def verified(api, game_id, **evidence):
    """The verdict on the game's export."""
    lines = [line for part in api.ExportGame(game_id=game_id) for line in part.lines]
    return verify(map(json.loads, lines), installed_games(), **evidence)


def patiently(call):
    """Sends it again while it is UNAVAILABLE, as a client should."""

    def attempt():
        try:
            return [call()]
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.UNAVAILABLE:
                raise
            return None

    return eventually(attempt)[0]


def watched(stream, last_version=None):
    """The events of a WatchGame stream, up to its end or that version."""
    events = []
    for message in stream:
        events += message.events
        if message.game.version == last_version:
            break
    return events


def chain(events):
    return [(event.version, event.hash) for event in events]
