"""The SDK across expiring tokens, outages, silent relays, several servers and forks."""

import subprocess
import sys
import time

import pytest

from rapsheet.client import Client, Invalid, Unauthenticated, Unavailable
from rapsheet.client.wire import channel, connection
from tests.client.games import against_a_bot, between, commands_by
from tests.client.relay import Relay, TcpRelay, later_deadline_in_heartbeats
from tests.support.observing import metric
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def has_expired(server, token):
    with Client(server.address, token) as client:
        try:
            client.get_player()
        except Unauthenticated:
            return True
    return False


def test_every_stream_carries_on_with_the_newest_token(start_server, guest):
    server = start_server("--heartbeat", "0.1", "--token-lifetime", "6")
    client = guest(address=server.address)
    game, first_token = against_a_bot(client), client.token
    notices = client.watch_player()
    watch = client.watch_game(game.id)
    next(notices), next(watch)

    with client.play(game.id) as table:
        turn = next(table.turns())
        client.refresh_token()
        eventually(lambda: client.refresh_token() and has_expired(server, first_token))
        moved = table.move(turn.legal_moves[0])
        client.resign(game.id)

        assert list(table.updates())[-1].game.finished
    assert moved.version > turn.version
    assert list(watch)[-1].game.finished
    client.refresh_token()
    other = against_a_bot(client)
    assert next(notice for notice in notices if notice.game.id == other.id)


def test_a_table_whose_token_ran_out_goes_on_once_it_is_replaced(start_redis, start_process, guest):
    shared = "--redis", start_redis().url, "--heartbeat", "0.1"
    brief, lasting = start_process(*shared, "--token-lifetime", "6"), start_process(*shared)
    keeper = guest(address=lasting.address)
    game = against_a_bot(keeper)

    with Client(brief.address, keeper.token) as client:
        client.refresh_token()
        with client.play(game.id) as table:
            turn = next(table.turns())
            eventually(lambda: metric(brief, "rapsheet_watchers") == 0)
            with pytest.raises(Unauthenticated, match="expired"):
                next(table.updates())
            client.token = keeper.token

            assert table.move(turn.legal_moves[0]).version > turn.version


def test_a_refused_new_guest_leaves_the_token_as_it_was(guest):
    client = guest("Red")

    with pytest.raises(Invalid):
        client.create_player("x" * 1000)

    assert client.get_player().display_name == "Red"


def test_a_deadline_restarted_after_an_outage_reaches_the_caller(start_process, guest):
    server = start_process()
    clients = [guest(address=server.address) for _ in range(2)]
    game, mover, other = between(*clients, move_timeout=5)
    watch = other.watch_game(game.id)
    next(watch)

    with mover.play(game.id) as table:
        updates = table.updates()
        next(updates)
        server.kill()
        eventually(lambda: time.time() > game.deadline.timestamp())
        server.start()

        for events, restarted in (next(watch), next(updates)):
            assert (events, restarted.version) == ([], game.version)
            assert restarted.deadline > game.deadline
        assert table.game.deadline > game.deadline


def test_a_restarted_deadline_does_not_offer_a_turn_that_was_taken(start_server, guest, stack):
    server = start_server("--heartbeat", "0.1")
    relay = stack.enter_context(Relay(server.address))
    clients = [guest(address=relay.address) for _ in range(2)]
    game, mover, _ = between(*clients, move_timeout=600)
    relay.meddle = later_deadline_in_heartbeats

    with mover.play(game.id) as table:
        updates = table.updates()
        turn = next(updates).game
        eventually(lambda: relay.answered["Play"] > 2)
        table.move(turn.legal_moves[0])

        assert next(updates).events[0].version == turn.version + 1


def test_pings_notice_a_connection_that_swallows_everything(server, guest, stack, monkeypatch):
    options = channel.CHANNEL_OPTIONS
    timers = "grpc.keepalive_time_ms", "grpc.http2.ping_timeout_ms"
    assert sum(options[name] for name in timers) < 45_000
    for name in timers:
        monkeypatch.setitem(options, name, 2_000)
    relay = stack.enter_context(TcpRelay(server.address))
    game = guest().create_game("duel", 2)
    watch = stack.enter_context(Client(relay.address, patience=0)).watch_game(game.id)
    next(watch)

    relay.swallowing = True

    with pytest.raises(Unavailable) as caught:
        next(watch)
    assert "ping timeout" in caught.value.metadata["details"]


def test_a_silent_stream_is_reopened_at_the_next_address(server, guest, stack, monkeypatch):
    assert connection.READ_TIMEOUT < 45
    monkeypatch.setattr(connection, "READ_TIMEOUT", 0.5)
    relay, host = stack.enter_context(TcpRelay(server.address)), guest()
    game = host.create_game("duel", 2)
    watch = stack.enter_context(Client([relay.address, server.address])).watch_game(game.id)
    next(watch)

    relay.swallowing = True
    joined = host.join_game(game.id)

    assert next(watch).game.version == joined.version


def test_every_address_is_tried_even_without_patience(server, nowhere):
    with Client([nowhere, server.http_url, server.address], patience=0) as client:
        assert "duel" in client.get_server_info().game_types
    with Client(f"{nowhere},{nowhere}", patience=0) as client, pytest.raises(Unavailable) as caught:
        client.get_server_info()

    assert caught.value.message == f"No server answers at {nowhere} or {nowhere}."


def test_a_game_goes_on_at_another_replica_when_its_own_dies(start_redis, start_process, guest):
    shared = "--redis", start_redis().url
    first, second = start_process(*shared), start_process(*shared)
    client = guest(address=[first.address, second.address])
    game = client.join_game(client.create_game("chase", 2).id)

    with client.play(game.id) as table:
        first.kill()
        client.add_bot(game.id)
        turn = next(table.turns())
        table.move(turn.legal_moves[0])

    assert commands_by(client, game.id) == 4  # create, join, add a bot, move


FORKING = """
import os, signal, sys
from rapsheet.client import Client

address, case = sys.argv[1:]
with Client(address) as parent:
    if case != "unused":
        parent.get_server_info()
if os.fork():
    sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
signal.alarm(60)
try:
    with parent if case == "inherited" else Client(address) as child:
        print("duel" in child.get_server_info().game_types, flush=True)
except RuntimeError as error:
    print(error, flush=True)
os._exit(0)
"""


@pytest.mark.parametrize(
    ("case", "says"), [("unused", "True"), ("used", "was forked"), ("inherited", "was forked")]
)
def test_a_client_in_a_forked_child_works_or_says_why_not(server, case, says):
    command = [sys.executable, "-c", FORKING, server.address, case]

    assert says in subprocess.check_output(command, text=True)
