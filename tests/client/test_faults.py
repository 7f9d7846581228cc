"""The SDK when answers get lost and servers go away."""

import datetime
import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from rapsheet.client import Client, Unavailable
from tests.client.games import against_a_bot, commands_by, play_out
from tests.client.relay import Cut, Relay
from tests.support.waiting import eventually

SETTING_UP = 3  # commands: create, join, add a bot


def cut_every(nth, applies):
    counter = count(1)

    def meddle(name, response):
        if applies(name, response) and next(counter) % nth == 1:
            raise Cut

    return meddle


def test_a_write_whose_answer_is_lost_is_sent_again_as_it_was(guest, relay):
    client = guest(address=relay.address)
    relay.meddle = cut_every(2, lambda name, _: name in ("CreateGame", "JoinGame", "AddBot"))

    game = against_a_bot(client)

    for name in ("CreateGame", "JoinGame", "AddBot"):
        first, second = relay.sent(name)
        assert first == second
    assert len(game.seats) == 2


def test_a_move_whose_answer_is_lost_is_made_once(guest, relay):
    client = guest(address=relay.address)
    game = against_a_bot(client)
    relay.meddle = cut_every(5, lambda name, r: name == "Play" and r.HasField("answer"))

    game, moves = play_out(client, game.id)

    assert len(relay.sent("SubmitMove")) > 1
    assert commands_by(client, game.id) == SETTING_UP + moves


def test_a_move_whose_answer_never_comes_is_made_once_and_a_listener_misses_nothing(guest, relay):
    client = guest(address=relay.address, timeout=2)
    game, answers = against_a_bot(client), count()

    def stall(name, response):
        if name == "Play" and response.HasField("answer") and next(answers) == 0:
            eventually(lambda: relay.sent("SubmitMove"))

    relay.meddle = stall
    with client.play(game.id) as table, ThreadPoolExecutor() as pool:
        updates = table.updates()
        turn = next(update.game for update in updates if update.game.legal_moves)
        heard = pool.submit(next, updates)
        table.move(turn.legal_moves[0])
        assert heard.result().events[0].version == turn.version + 1

    assert relay.sent("SubmitMove")
    assert commands_by(client, game.id) == SETTING_UP + 1


def test_a_watch_that_keeps_breaking_resumes_by_version_and_hash(guest, relay):
    player, spectator = guest(), guest(address=relay.address)
    game = against_a_bot(player)
    relay.meddle = cut_every(3, lambda name, _: name == "WatchGame")
    updates, events = spectator.watch_game(game.id), []

    with player.play(game.id) as table:
        for turn in table.turns():
            table.move(turn.legal_moves[0])
            while not events or events[-1].version < table.game.version:
                events += next(updates).events
    events += [event for update in updates for event in update.events]

    assert [event.version for event in events] == list(range(1, table.game.version + 1))
    resumed = [request for request in relay.sent("WatchGame") if request.after_version]
    assert len(resumed) > 3
    assert all(events[each.after_version - 1].hash == each.after_hash for each in resumed)


def test_a_game_goes_on_through_a_restart_and_a_crash(guest, start_process):
    server = start_process()
    client = guest(address=server.address)
    moves = 0

    with client.play(against_a_bot(client).id) as table:
        for moves, turn in enumerate(table.turns(), start=1):
            if mishap := {3: server.stop, 6: server.kill}.get(moves):
                mishap()
                server.start()
            table.move(turn.legal_moves[0])

    assert commands_by(client, table.game.id) == SETTING_UP + moves


def test_patience_runs_out_when_no_server_answers():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with Client(address, patience=0.2) as client:
            with pytest.raises(Unavailable, match=f"No server answers at {address}"):
                client.get_server_info()
            with pytest.raises(Unavailable), client.play("game"):
                pass


def self_signed():
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=localhost")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(pem, pkcs8, serialization.NoEncryption()), certificate.public_bytes(
        pem
    )


def test_tls_needs_a_certificate_that_is_trusted(server):
    key, certificate = self_signed()
    with Relay(server.address, grpc.ssl_server_credentials([(key, certificate)])) as relay:
        address = relay.address.replace("127.0.0.1", "localhost")

        with Client(address, tls=grpc.ssl_channel_credentials(certificate)) as client:
            assert "duel" in client.get_server_info().game_types
        with Client(address, tls=True, patience=0) as client, pytest.raises(Unavailable):
            client.get_server_info()
