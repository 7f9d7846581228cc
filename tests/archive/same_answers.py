"""The checks that run on a folder and on S3, on one Redis and on a Cluster."""

import grpc

from tests.archive.scenes import Played, queries, status
from tests.compatibility import calls
from tests.support.commands import json_of, output_of
from tests.support.observing import metric
from tests.support.site import KEYS, SEAL_KEY, as_admin
from tests.support.waiting import eventually


def check_archiving_changes_no_answer(start_process, connect, redis_url, archive):
    where = "--redis", redis_url, "--partitions", "3"
    server = start_process(*where, *KEYS)
    api = connect(server)
    games = [Played(api), Played(api, "chase"), running := Played(api, finish=False)]
    early = sum(game.last.game.version for game in games)
    cursor = calls.feed_events(as_admin(api), "", early)[1]
    games += Played(api, private=True), Played(api), Played(api, "chase", moves=1)
    late = sum(game.last.game.version for game in games) - early
    finished = [game for game in games if game is not running]
    api.ListGames(freshness_tokens=[game.last.freshness_token for game in games])

    def answers(api):
        admin = as_admin(api)
        feeds = calls.feed_events(admin, "", early + late), calls.feed_events(admin, cursor, late)
        return [game.answers(api) for game in finished], feeds

    def asked():
        return queries(api, games)

    before = answers(api)
    eventually(lambda: api.GetStatistics(game_type="chase").games == 2)
    eventually(lambda: not json_of("audit", *where)["ledger"]["waiting"])
    listed, audit = asked(), json_of("audit", *where)
    server.stop()

    server = start_process(*where, *KEYS, "--archive", archive, "--archive-after", "0")
    api = connect(server)
    eventually(lambda: metric(server, "rapsheet_archived_games_total") == len(finished))
    output_of("archive", "run", *where, "--archive-after", "0", "--seal-key", SEAL_KEY)
    found = status(*where)
    assert (found["archived_games"], found["waiting_games"]) == (len(finished), 0)
    assert found["commits_in_redis"] <= len(running.commands) < found["archived_commits"]

    assert answers(api) == before
    assert json_of("audit", *where) == audit
    output_of("projections", "rebuild", *where)
    assert asked() == listed

    server.stop()
    assert output_of("reindex", *where) == f"Reindexed {len(games)} games.\n"
    assert status(*where)["commits_in_redis"] == len(running.commands)
    server.start()
    eventually(lambda: asked() == listed, ignoring=grpc.RpcError)
    assert calls.feed_events(as_admin(api), "", early + late)[0] == before[1][0][0]
    running.through(api).finish()
    eventually(lambda: metric(server, "rapsheet_archived_games_total") == 1)
    assert json_of("audit", *where)["holds"] == len(games)
