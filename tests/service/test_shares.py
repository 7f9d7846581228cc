"""One caller cannot use up what all share, however many guests and addresses it has."""

from collections import Counter
from contextlib import closing
from http.client import HTTPConnection
from random import Random

import pytest

from rapsheet.domain.matching import surplus
from rapsheet.service.api.admission.meter import Backlog
from rapsheet.service.api.call import Call
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.sharing import Shares
from rapsheet.service.players.tokens import Identity
from rapsheet.service.transport.limits import Addresses, grpc_peer
from rapsheet.storage.v1.ledger_pb2 import StoredSeek
from tests.frontends.wire import CREATE_PLAYER, post
from tests.ledger.test_quick_match import game_of, seek
from tests.support.api import refused
from tests.support.observing import log_lines, metric
from tests.support.servers import ServerProcess
from tests.support.waiting import eventually


def sent_from(address):
    """As a proxy on loopback says it."""
    return [("x-forwarded-for", address)]


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "counted_as"),
    [
        ("192.0.2.1", None, "192.0.2.1"),
        ("2001:db8::1", None, "2001:db8::/64"),
        ("2001:DB8:0:0:ffff::2", None, "2001:db8::/64"),
        ("2001:db8:0:1::1", None, "2001:db8:0:1::/64"),
        ("::ffff:192.0.2.1", None, "192.0.2.1"),
        (grpc_peer("ipv4:192.0.2.1:4711"), None, "192.0.2.1"),
        (grpc_peer("ipv6:%5B2001:db8::7%5D:4711"), None, "2001:db8::/64"),
        (grpc_peer("ipv6:%5B::ffff:192.0.2.1%5D:4711"), None, "192.0.2.1"),
        (grpc_peer("ipv6:%5Bfe80::1%25eth0%5D:4711"), None, "fe80::/64"),
        ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
        ("127.0.0.1", "198.51.100.1, 192.0.2.1", "192.0.2.1"),
        ("::ffff:127.0.0.1", "192.0.2.1:4711,,127.0.0.1", "192.0.2.1"),
        ("::1", "[2001:db8::1]:4711", "2001:db8::/64"),
        ("127.0.0.1", "198.51.100.1, unknown", "127.0.0.1"),
    ],
)
def test_what_counts_as_one_address(monkeypatch, peer, forwarded_for, counted_as):
    monkeypatch.delenv("FORWARDED_ALLOW_IPS", raising=False)

    assert Addresses().of_caller(peer, forwarded_for) == counted_as


def test_the_operator_names_the_proxies(monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "192.0.2.0/24, 2001:db8::1\n")
    assert Addresses().of_caller("192.0.2.9", "198.51.100.1, 2001:db8::1") == "198.51.100.1"

    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "proxy.example")
    with pytest.raises(StartupError, match="FORWARDED_ALLOW_IPS"):
        Addresses()


def test_free_room_is_anyones_and_then_the_largest_holder_gives_way():
    shares = Shares(4)

    assert [shares.add("a", number) for number in range(5)] == [None] * 4 + [4]
    assert [shares.add("b", name) for name in "xyz"] == [3, 2, "z"]
    shares.remove(3)  # which has given way
    assert shares.add("a", 5) == 5
    shares.remove(0)
    assert [shares.add("c", "v"), shares.add("d", "w"), shares.add("e", "u")] == [None, "y", "u"]


def test_the_guests_of_one_address_leave_room_for_the_calls_of_others():
    def call(player, address):
        return Call(None, Identity(player), address, "", None, None, "en")

    backlog, guests = Backlog(), (call(str(number), "a") for number in range(1000))
    while backlog.seen_by(guest := next(guests)) < 100:
        backlog.add(guest, 1)

    assert backlog.total == backlog.seen_by(call("red", "b")) == 80


def test_the_address_with_most_seeks_gives_way():
    seeks = [StoredSeek(source=source) for source in [b"a"] * 8 + [b"b"] * 5 + [b"c"]]

    assert surplus(seeks, 14, Random(1)) == []
    assert Counter(each.source for each in surplus(seeks, 9, Random(1))) == {b"a": 4, b"b": 1}


@pytest.fixture(scope="module")
def small():
    """A server with room for 4 seeks, 8 streams and 16 HTTP connections."""
    shrink = (
        "from rapsheet.service.matchmaking import matchmaker\n"
        "from rapsheet.service.transport import limits\n"
        "matchmaker.MAX_WAITING, limits.IDLE_CONNECTIONS = 4, 0\n"
    )
    options = "--max-streams", "8", "--max-calls", "8", "--guest-rate", "30"
    with ServerProcess(*options, patch=shrink) as server:
        yield server


@pytest.fixture
def quiet(small, connect):
    eventually(lambda: metric(small, "rapsheet_watchers") == 0)
    return connect(small)


def test_seeks_that_match_nobody_shut_nobody_out(small, quiet):
    def guest():
        made = quiet.CreatePlayer(display_name="Guest", headers=sent_from("192.0.2.1"))
        return quiet.with_token(made.token)

    waiting = seek(guest(), headers=sent_from("192.0.2.1"))
    flood = [
        seek(guest(), clock={"bank": {"seconds": 60 + n}}, headers=sent_from(f"2001:db8::{n}"))
        for n in range(6)
    ]
    eventually(lambda: metric(small, "rapsheet_watchers") == 4)

    partner = guest().FindGame(game_type="duel", headers=sent_from("2001:db8::ffff"))

    assert game_of(partner).id == game_of(waiting).id
    ended = [stream for stream in flood if not stream.cancel()]
    assert len(ended) == 3
    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_SEEKS"):
        next(ended[0])


def test_streams_of_many_guests_shut_nobody_out(quiet):
    def watch(address):
        stream = quiet.guest().WatchPlayer(headers=sent_from(address))
        next(stream)
        return stream

    flood = [watch(f"2001:db8::{number}") for number in range(8)]
    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_STREAMS"):
        watch("2001:db8::ffff")

    other = watch("192.0.2.1")

    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_STREAMS"):
        next(flood[-1])
    assert [stream.cancel() for stream in (other, *flood[:-1])] == [True] * 8


def test_connections_shut_nobody_out(small, stack):
    def dial(source):
        http = HTTPConnection(
            small.http_url.removeprefix("http://"), timeout=60, source_address=(source, 0)
        )
        stack.enter_context(closing(http)).request("GET", "/livez")
        with http.getresponse() as response:
            return response.status

    with pytest.raises((ConnectionError, AssertionError)):
        for _ in range(17):
            assert dial("127.0.0.2") == 200

    assert dial("127.0.0.3") == 200


def test_guests_are_counted_by_network_on_both_ports(small, quiet):
    def over_http(address):
        return post(small, CREATE_PLAYER, {"displayName": "Red"}, x_forwarded_for=address).status

    assert 429 in (over_http(f"2001:db8:1::{number:x}") for number in range(1000))
    with refused("RESOURCE_EXHAUSTED", "RATE_LIMITED"):
        for number in range(20):
            quiet.CreatePlayer(display_name="Red", headers=sent_from(f"2001:db8:1::1:{number}"))
    assert over_http("2001:db8:2::1") == 200


def test_refused_calls_do_not_flood_the_log(small, quiet):
    for _ in range(1000):
        with refused("UNAUTHENTICATED", "BAD_TOKEN"):
            quiet.with_token("forged").GetPlayer()

    assert 500 <= len(log_lines(small, "A token was refused")) < 1000
    assert 500 <= len(log_lines(small, "BAD_TOKEN")) < 1000
