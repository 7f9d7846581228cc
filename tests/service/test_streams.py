"""WatchGame and Play."""

import queue
import re
from concurrent.futures import ThreadPoolExecutor
from random import Random
from urllib.request import urlopen

import grpc
import pytest

from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED
from tests.archive.scenes import append_all, opened
from tests.chase.given import CHASE
from tests.support.api import CHANNEL_OPTIONS, next_move, play, refused
from tests.support.waiting import eventually


def metric(server, name):
    text = urlopen(f"{server.http_url}/metrics").read().decode()
    return float(re.search(rf"^{name} (\S+)", text, re.MULTILINE)[1])


class Playing:
    def __init__(self, player, game_id, after_version=0):
        self.requests = queue.Queue()
        self.responses = player.Play(iter(self.requests.get, None))
        self.send(watch={"game_id": game_id, "after_version": after_version})
        self.responses.add_callback(lambda: self.requests.put(None))
        self.events = []
        self.read()

    def send(self, **request):
        self.requests.put(pb.PlayRequest(**request))

    def read(self):
        response = next(self.responses)
        self.events += response.events
        self.game = response.game
        return response

    def move(self, **fields):
        self.send(move=fields)
        while not (response := self.read()).HasField("answer"):
            pass
        return response


def test_a_watcher_that_keeps_reconnecting_sees_each_version_once(pair):
    game_id, players = pair.a.start_game()
    random, seen = Random(1), []
    with ThreadPoolExecutor() as pool:
        pool.submit(play, game_id, players, Random(2))
        while not seen or not seen[-1].payload.type_url.endswith("GameFinished"):
            after = {"after_version": len(seen), "after_hash": seen[-1].hash} if seen else {}
            watch = random.choice([pair.a, pair.b]).WatchGame(game_id=game_id, **after)
            for _, message in zip(range(random.randint(1, 3)), watch, strict=False):
                seen += message.events
                assert message.game.version == len(seen)
            watch.cancel()

    assert [(e.version, e.hash) for e in seen] == [
        (e.version, e.hash) for e in pair.a.events(game_id)
    ]


async def test_a_long_game_is_sent_in_pages_of_whole_commands(pair):
    commits = list(simulate(CHASE, Terms(), [random_bot] * 2, Random(1)))
    async with opened(pair.redis.url, archive="", partitions=16) as store:
        game = pair.a.game(game_id := await append_all(store, commits))
    assert game.version > 1100

    pages = list(pair.b.WatchGame(game_id=game_id))

    assert len(pages) > 2
    assert [e.version for page in pages for e in page.events] == list(range(1, game.version + 1))
    for page in pages:
        assert Envelope.FromString(page.events[-1].public_bytes).ends_command
        assert page.game == pair.a.GetGame(game_id=game_id, at_version=page.events[-1].version).game


def test_watching_a_finished_game_from_its_end_gives_one_message(pair):
    game_id, players = pair.a.start_game()
    version = players[0].Resign(game_id=game_id).game.version

    (only,) = pair.b.WatchGame(game_id=game_id, after_version=version)

    assert (only.game.status, list(only.events)) == (GAME_STATUS_FINISHED, [])


def test_two_players_finish_a_game_on_play_through_two_replicas(pair):
    game_id, players = pair.a.start_game()
    seats = [Playing(players[0], game_id), Playing(players[1].through(pair.b), game_id)]
    random, game = Random(3), seats[0].game
    while game.status != GAME_STATUS_FINISHED:
        seat = seats[game.waiting_for[0]]
        while seat.game.version < game.version:
            seat.read()
        move = random.choice(seat.game.legal_moves).move
        response = seat.move(command_id=str(game.version), expected_version=game.version, move=move)
        game = response.game
        assert response.answer.version == game.version == response.events[-1].version

    for seat in seats:
        seat.events += [event for response in seat.responses for event in response.events]
        assert [event.version for event in seat.events] == list(range(1, game.version + 1))


def test_play_goes_on_after_a_refusal_and_knows_a_retry(pair):
    game_id, players = pair.a.start_game()
    player, move = next_move(game_id, players)
    playing = Playing(player, game_id)

    refusal = playing.move(**move | {"expected_version": 1}).answer.refusal
    first, again = playing.move(**move), playing.move(**move)

    assert (refusal.code, refusal.reason) == (grpc.StatusCode.ABORTED.value[0], "STALE_VERSION")
    assert first.events and not again.events
    assert first.answer.version == again.answer.version == player.SubmitMove(**move).game.version


@pytest.mark.parametrize("requests", [[], [pb.PlayRequest(move={})], [b"\xff\xff"]])
def test_play_must_begin_with_a_watch(pair, requests):
    with refused("INVALID_ARGUMENT", "MALFORMED"):
        next(pair.a.Play(iter(requests)))


def test_a_quiet_stream_has_heartbeats_and_a_stalled_one_is_dropped(start_process, connect):
    server = start_process("--heartbeat", "0.002", "--write-timeout", "0.5")
    api = connect(server)
    game_id, players = api.start_game()
    # A small fixed window, or the client's buffers would take many megabytes first.
    options = [*CHANNEL_OPTIONS, ("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
    slow = connect(server, channel=grpc.insecure_channel(server.address, options))
    stalled = slow.WatchGame(game_id=game_id)
    seen, beat = list(next(stalled).events), next(stalled)
    assert not beat.events and beat.game.version == len(seen)

    eventually(lambda: metric(server, "rapsheet_dropped_watchers_total") == 1)
    play(game_id, players, Random(1))

    with refused("UNAVAILABLE", "TOO_SLOW"):
        for message in stalled:
            seen += message.events
    seen += [e for m in api.WatchGame(game_id=game_id, after_version=len(seen)) for e in m.events]
    assert [event.hash for event in seen] == [event.hash for event in api.events(game_id)]
    eventually(lambda: metric(server, "rapsheet_watchers") == 0)
