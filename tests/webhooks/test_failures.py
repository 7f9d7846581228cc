"""Receivers that fail, and replicas and stores that do."""

from itertools import pairwise

import pytest

from tests.compatibility.calls import SENDER_VARIABLES
from tests.support.commands import rapsheet
from tests.support.observing import log_lines, metric, patiently
from tests.support.waiting import eventually
from tests.webhooks.conftest import play_game, status
from tests.webhooks.receiver import Receiver

pytestmark = pytest.mark.slow


def test_retries_back_off_and_nothing_overtakes_them(start_sender, connect, receiver, redis):
    moved = 307, {"location": receiver.url + "/moved"}
    answers = [(429, {"retry-after": "2"}), moved, 410]
    receiver.answer = lambda _: answers.pop(0) if answers else 200

    game_id, story = play_game(connect(start_sender()))

    assert receiver.story(game_id) == story
    tries = receiver.attempts[:4]
    assert len({(each.path, each.id, each.body) for each in tries}) == 1
    waits = [later.time - earlier.time for earlier, later in pairwise(tries)]
    assert all(wait > least - 0.01 for wait, least in zip(waits, [2, 1.5, 3], strict=True))
    assert status(redis.url)["last_failure"]["error"] == "HTTP 410"


def test_games_are_played_while_the_receiver_hangs_with_few_requests_open(
    start_sender, start_process, connect, receiver, redis
):
    receiver.answer = receiver.hang
    server = start_sender("--webhook-timeout", "300", "--partitions", "1", by=start_process)
    api = connect(server)

    for _ in range(64):
        api.start_game()
    eventually(lambda: len(receiver.attempts) == 64)
    game_id, story = play_game(api)

    eventually(lambda: status(redis.url, "--partitions", "1")["queued"] == 2 * 64 + len(story))
    eventually(lambda: metric(server, "rapsheet_webhook_lag_seconds") > 0)
    assert len(receiver.attempts) == 64
    # A server that is stopped gives its claims up, or they would last for 300 seconds.
    server.stop()
    receiver.answer = lambda _: 200
    server.start()
    assert receiver.story(game_id) == story
    eventually(lambda: len(receiver.accepted) == 2 * 64 + len(story))


def test_an_answer_that_is_late_fails_and_one_whose_body_never_ends_does_not(
    start_sender, connect, receiver, redis
):
    receiver.answer = receiver.hang
    server = start_sender("--webhook-timeout", "1")
    game_id, story = play_game(connect(server), 0)

    [warning] = eventually(lambda: log_lines(server, "A webhook failed"))
    receiver.answer = lambda _: (200, {"content-length": str(10**12)})

    assert warning["cause"] == "no answer within 1 s"
    assert receiver.story(game_id) == story


def test_a_refused_body_holds_up_no_other_game(start_sender, connect, receiver):
    api = connect(start_sender("--partitions", "1"))
    receiver.answer = lambda each: 500 if each.id == receiver.attempts[0].id else 200
    stuck, _ = play_game(api)
    eventually(lambda: receiver.attempts)  # or the next game's webhook might be the first

    game_id, story = play_game(api)

    assert receiver.story(game_id) == story
    assert not receiver.heard(stuck)


def test_what_is_given_up_on_is_counted_listed_and_can_be_resent_or_discarded(
    start_sender, start_process, connect, receiver, redis
):
    receiver.answer = lambda each: 422 if each.type == "game.started" else 200
    server = start_sender("--webhook-retry-for", "1s", by=start_process)
    games = dict(play_game(connect(server)) for _ in range(3))
    assert all(receiver.story(game_id) == story[1:] for game_id, story in games.items())
    first, second, third = games
    refused = {each.game_id: each.id for each in receiver.attempts if each.type == "game.started"}
    assert metric(server, "rapsheet_webhooks_given_up_total") == 3
    eventually(lambda: metric(server, "rapsheet_webhooks_failed") == 3)
    assert len(log_lines(server, "given up on")) == 3
    receiver.answer = lambda _: 200

    def webhooks(*arguments):
        return rapsheet("webhooks", *arguments, "--redis", redis.url)

    listed = {line.split(maxsplit=1)[1] for line in webhooks("failed").stdout.splitlines()}
    assert listed == {f"{each}  HTTP 422" for each in refused.values()}
    assert "No failed webhook" in webhooks("resend", first, "nonsense").stderr
    assert webhooks("discard").exit_code == 2
    assert webhooks("discard", refused[third]).stdout == "Discarded 1 webhook.\n"
    pasted = f"https://example.com/#/games/{first}", f' "{refused[second]}"'
    assert webhooks("resend", *pasted).stdout == "Queued 2 webhooks again.\n"
    for game_id in first, second:
        eventually(lambda game_id=game_id: receiver.heard(game_id)[-1].id == refused[game_id])
    assert "0 kept, 0 dropped" in webhooks("status").stdout
    assert receiver.story(third) == games[third][1:]


def test_another_replica_takes_over_from_one_that_is_killed_in_a_request(
    start_sender, start_process, connect, receiver
):
    receiver.answer = receiver.hang
    doomed = start_sender("--webhook-timeout", "2", by=start_process)
    game_id, story = play_game(connect(doomed))
    eventually(lambda: receiver.attempts)
    doomed.kill()
    receiver.answer = lambda _: 200

    start_sender()

    assert receiver.story(game_id) == story


def test_queued_webhooks_leave_a_full_redis(start_sender, connect, receiver, redis):
    receiver.answer = lambda _: 500
    game_id, story = play_game(connect(start_sender()))
    eventually(lambda: status(redis.url)["queued"] == len(story))

    redis.client.config_set("maxmemory", 1)
    receiver.answer = lambda _: 200

    assert receiver.story(game_id) == story


def test_after_a_rollback_the_commits_that_replace_lost_ones_have_new_ids(
    start_sender, start_redis, connect, receiver, redis
):
    api = connect(start_sender())
    game_id, players = api.start_game()
    backup = start_redis()
    backup.follow(redis.port)
    backup.client.replicaof("NO", "ONE")
    players[0].Resign(game_id=game_id)
    receiver.story(game_id)

    redis.follow(backup.port)
    redis.client.replicaof("NO", "ONE")
    patiently(lambda: players[1].Resign(game_id=game_id))

    eventually(lambda: len(receiver.heard(game_id)) == 4)
    lost, kept = (each.data for each in receiver.heard(game_id)[2:])
    assert lost["version"] == kept["version"]
    assert [each["game"]["result"]["winners"] for each in (lost, kept)] == [[1], [0]]


def test_a_damaged_position_is_reported_and_play_goes_on(
    start_redis, start_process, connect, stack
):
    redis, receiver = start_redis(), stack.enter_context(Receiver())
    options = "--redis", redis.url, "--partitions", "1", "--webhook-url", receiver.url
    server = start_process(*options, env=SENDER_VARIABLES)
    redis.client.hset(*redis.client.keys("*:webhooks"), "position", "garbage")

    game_id, players = connect(server).start_game()

    assert eventually(lambda: log_lines(server, "A job failed"))[0]["job"].startswith("webhook")
    assert players[0].Resign(game_id=game_id).game.HasField("result")
