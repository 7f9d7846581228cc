"""The SDK's queries and operators' calls."""

from rapsheet.client import Client
from rapsheet.v1 import table_pb2
from tests.client.games import against_a_bot, between, play_out
from tests.support.commands import output_of
from tests.support.waiting import eventually


def test_a_query_carries_the_last_write_of_each_game_and_pages_by_itself(guest, relay):
    client = guest(address=relay.address)
    opened = [client.create_game("chase", 2) for _ in range(2)]
    played, _ = play_out(client, against_a_bot(client).id)

    games = list(client.list_games(player_id=client.get_player().player_id, page_size=2))

    assert {game.id for game in games} == {game.id for game in (*opened, played)}
    assert [len(request.freshness_tokens) for request in relay.sent("ListGames")] == [3, 3]


def test_records_statistics_and_progress_reflect_ones_own_writes(guest):
    client = guest()
    winner = guest("Blue")
    game, *_ = between(client, winner, game_type="chase", options={"max_rounds": 1})
    client.resign(game.id)

    assert client.get_player_stats().games_lost == 1
    assert client.get_player_stats(winner.get_player().player_id, game_type="chase").games_won == 1
    assert client.get_statistics("chase").games >= 1
    assert [each.unlocked for each in client.get_campaign_progress("duel")[:2]] == [True, False]
    ranks = [each.rank for each in client.get_leaderboard("chase", page_size=1)]
    assert ranks
    assert ranks == sorted(ranks)


def test_an_admin_voids_a_game_and_resumes_the_feed_from_a_cursor(start_process, guest):
    server = start_process()
    token = output_of("token", "--admin", "--data-dir", server.data_dir)
    game = guest(address=server.address).create_game("duel", 2)

    with Client(server.address, token) as admin:
        first = next(admin.watch_feed())
        assert admin.void_game(game.id, "a test").result.reason == "voided"
        second = next(admin.watch_feed(first.cursor))

    assert [(c.game_id, type(c.events[0].payload)) for c in first.commits + second.commits] == [
        (game.id, table_pb2.GameCreated),
        (game.id, table_pb2.GameFinished),
    ]


def test_queries_go_on_after_the_store_has_lost_our_writes(start_redis, start_server, guest):
    redis = start_redis()
    client = guest(address=start_server("--redis", redis.url).address)
    game = client.create_game("duel", 2)
    assert [each.id for each in client.list_games()] == [game.id]

    redis.client.delete(*redis.client.keys("*:game:*"), *redis.client.keys("*:feed"))

    eventually(lambda: not list(client.list_games()))
