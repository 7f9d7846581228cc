"""Damaged logs and feeds are refused or worked around, and reported."""

import math
from random import Random

import grpc
import pytest

from rapsheet.client import Client, Unavailable
from rapsheet.domain.chain import event_hash
from rapsheet.storage.v1.storage_pb2 import StoredEvent
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.player_service_pb2 import NOTICE_YOUR_TURN
from tests.support.api import next_move, play, refused
from tests.support.observing import log_lines, metric
from tests.support.waiting import eventually


def rewrite(client, key, change):
    """Replaces a stream by what `change` makes of its entries, in one step."""
    entries = client.xrange(key)
    change(entries)
    with client.pipeline() as at_once:
        at_once.delete(key)
        for entry_id, fields in entries:
            at_once.xadd(key, fields, entry_id)
        at_once.execute()


def replace_an_event(game_id, entries):
    """As a torn write does: the new event follows the one before it, but not the one after."""
    fields = entries[-4][1]
    stored = StoredEvent.FromString(fields[b"event"])
    envelope = Envelope.FromString(stored.public_bytes)
    envelope.unix_millis -= 1
    stored.public_bytes = envelope.SerializeToString()
    fields[b"event"] = stored.SerializeToString()
    digests = [part.digest for part in stored.hidden_parts]
    fields[b"hash"] = event_hash(game_id, entries[-5][1][b"hash"], stored.public_bytes, digests)


def change_a_secret(game_id, entries):
    stored = StoredEvent.FromString(entries[0][1][b"event"])
    data = stored.hidden_parts[0].data
    stored.hidden_parts[0].data = data[:5] + bytes([data[5] ^ 1]) + data[6:]
    entries[0][1][b"event"] = stored.SerializeToString()


def cut_a_command(game_id, entries):
    def ends_command(entry):
        public = StoredEvent.FromString(entry[1][b"event"]).public_bytes
        return Envelope.FromString(public).ends_command

    while ends_command(entries[-1]):
        entries.pop()


@pytest.mark.parametrize("damage", [replace_an_event, change_a_secret, cut_a_command])
def test_a_damaged_log_is_neither_served_nor_played_on(pair, damage):
    game_id, players = pair.a.start_game()
    play(game_id, players, Random(1), moves=8)
    player, move = next_move(game_id, players)
    (key,) = pair.redis.client.keys(f"*:game:{game_id}")

    rewrite(pair.redis.client, key, lambda entries: damage(game_id, entries))
    length = pair.redis.client.xlen(key)
    pair.redis.client.client_kill_filter(_type="normal")  # as a restart of Redis does

    for replica in (pair.a, pair.b):  # one has the game cached
        eventually(replica.guest, ignoring=grpc.RpcError)
        with refused("UNAVAILABLE", "UNREADABLE_GAME"):
            player.through(replica).SubmitMove(**move)
        for read in replica.GetGame, replica.ListEvents:
            with refused("UNAVAILABLE", "UNREADABLE_GAME"):
                read(game_id=game_id)
        for stream in replica.WatchGame, replica.ExportGame:
            with refused("UNAVAILABLE", "UNREADABLE_GAME"):
                next(stream(game_id=game_id))
    assert pair.redis.client.xlen(key) == length
    # An export asks each replica once. If it waited, `export --all` would do so for every game.
    auditor = Client([pair.a.address, pair.b.address], patience=math.inf)
    with auditor, pytest.raises(Unavailable, match="cannot read"):
        auditor.export_game(game_id)


@pytest.mark.parametrize("damage", [b"\xff\xff", b""])
def test_watchers_get_past_a_damaged_feed_entry(start_redis, start_process, connect, damage):
    # Without channels, so that only the feed can tell of a commit.
    redis = start_redis("--user", *["default", "on", "nopass", "~*", "resetchannels", "+@all"])
    options = "--redis", redis.url, "--partitions", "1"
    writer, reader = start_process(*options), start_process(*options)
    game_id, players = connect(writer).start_game()
    watch = connect(reader).WatchGame(game_id=game_id)
    next(watch)
    (feed,) = redis.client.keys("*:feed")
    redis.client.xadd(feed, {"digest": "0", "commit": damage}, f"{redis.client.xlen(feed) + 1}-0")

    last = play(game_id, players, Random(1), moves=3)[-1].game.version

    assert any(message.game.version == last for message in watch)
    assert metric(reader, "rapsheet_damaged_feed_reads_total") == 1
    assert "reindex" in log_lines(reader, "A feed is damaged")[0]["event"]


def test_a_player_is_told_what_the_read_models_have_while_redis_is_full(
    start_redis, start_process, connect
):
    redis = start_redis()
    server = start_process("--redis", redis.url)
    game_id, players = connect(server).start_game()
    player, _ = next_move(game_id, players)
    eventually(lambda: player.ListGames(my_turn=True).games)
    redis.client.set("rapsheet:read.lease:live", "no pass until Redis is full")
    player.CreateGame(game_type="duel", seat_count=2)
    redis.client.config_set("maxmemory", 1)
    redis.client.delete("rapsheet:read.lease:live")
    eventually(lambda: metric(server, "rapsheet_projection_lag_commits", projection="games"))

    first = next(player.WatchPlayer(timeout=15))

    assert (first.notice, first.game.id) == (NOTICE_YOUR_TURN, game_id)


def test_a_due_game_that_cannot_be_read_is_read_ever_less_often(start_redis, start_server, connect):
    redis = start_redis()
    api = connect(start_server("--redis", redis.url, "--partitions", "1", "--no-projections"))
    game_id, _ = api.start_game()
    (key,), (due,) = redis.client.keys("*:game:*"), redis.client.keys("*:due")
    redis.client.xadd(key, {"of": "another form"}, f"{redis.client.xlen(key) + 1}-0")

    def fall_due():
        redis.client.zadd(due, {game_id: 0})
        eventually(lambda: redis.client.zscore(due, game_id))

    with redis.client.monitor() as monitor:
        for _ in range(8):
            fall_due()
        redis.client.echo("end")
        commands = iter(lambda: monitor.next_command()["command"], "ECHO end")
        reads = [each for each in commands if each.startswith(f"XRANGE {key.decode()}")]

    assert 1 <= len(reads) <= 3
