from random import Random

import grpc
import pytest
from google.protobuf.duration_pb2 import Duration

from tests.support.api import play
from tests.support.commands import output_of
from tests.support.waiting import eventually


@pytest.mark.parametrize("lost", [(b":feed", b":due"), (b":feed", b":due", b"read")])
def test_all_but_profiles_and_keys_comes_back_from_the_streams(
    start_redis, start_server, connect, lost
):
    redis = start_redis()
    server = start_server("--redis", redis.url, "--partitions", "2")
    api = connect(server)
    games = [api.start_game(move_timeout=Duration(seconds=600)) for _ in range(4)]
    tokens = [
        play(*game, Random(1), moves)[-1].freshness_token
        for game, moves in zip(games, (999, 999, 5, 9), strict=True)
    ]
    player = games[0][1][0]

    def answers(**fresh):
        return api.ListGames(**fresh), player.GetPlayerStats(player_id=player.player_id, **fresh)

    def due_times():
        keys = sorted(redis.client.keys("*:due"))
        return [redis.client.zrange(key, 0, -1, withscores=True) for key in keys]

    before, due = answers(freshness_tokens=tokens), due_times()
    server.stop()
    redis.client.delete(
        *[key for key in redis.client.scan_iter() if any(part in key for part in lost)]
    )

    printed = output_of("reindex", "--redis", redis.url, "--partitions", "2")
    server.start()

    assert printed == "Reindexed 4 games.\n" and due_times() == due
    eventually(lambda: answers() == before, ignoring=grpc.RpcError)
    token = play(*games[3], Random(2))[-1].freshness_token
    finished = eventually(
        lambda: api.ListGames(status="GAME_STATUS_FINISHED", freshness_tokens=[token]).games,
        ignoring=grpc.RpcError,
    )
    assert len(finished) == 3
