"""What a healthy receiver is sent."""

import json
import ssl
from base64 import b64encode
from random import Random

import pytest
from google.protobuf.json_format import ParseDict
from standardwebhooks import Webhook, WebhookVerificationError

from rapsheet.v1.game_pb2 import GameSummary
from tests.projections.test_streams import take
from tests.support.api import play
from tests.support.certificates import write_certificate
from tests.support.commands import rapsheet
from tests.support.observing import log_lines, metric
from tests.support.site import KEYS, SIGN_IN, as_admin, signed
from tests.support.topologies import redis_cluster
from tests.support.waiting import eventually
from tests.webhooks.conftest import play_game, status
from tests.webhooks.receiver import SECRET, Receiver


def test_two_replicas_send_each_start_turn_and_end_once_and_in_order(
    start_sender, start_process, connect, receiver, redis
):
    servers = [start_sender(by=start_process) for _ in range(2)]

    games = [play_game(connect(servers[n % 2]), 12, private=n == 0) for n in range(4)]

    assert [(game_id, receiver.story(game_id)) for game_id, _ in games] == games
    count = sum(len(story) for _, story in games)
    assert len(receiver.attempts) == count > 4 * 3
    name = "rapsheet_webhook_attempts_total"
    eventually(lambda: sum(metric(each, name, outcome="delivered") for each in servers) == count)
    idle = {"lag_seconds": 0, "lag_commits": 0, "queued": 0, "failed": 0, "dropped": 0}
    eventually(lambda: status(redis.url) == idle | {"enabled": True, "last_failure": None})
    assert {key.rpartition(b":")[2] for key in redis.client.keys("*webhooks*")} == {b"webhooks"}


def test_a_body_has_the_feeds_summary_and_an_id_made_of_the_events_hash(
    start_sender, connect, receiver
):
    api = connect(start_sender(*KEYS))
    game_id, _ = play_game(api, move_timeout={"seconds": 600})
    receiver.story(game_id)

    pages = take(as_admin(api).WatchFeed(), 3 + 8 + 1)
    commits = {commit.version: commit for page in pages for commit in page.commits}
    for each in receiver.heard(game_id):
        commit = commits[each.data["version"]]
        last = commit.events[-1]
        assert ParseDict(each.data["game"], GameSummary()) == commit.summary
        assert each.id == f"{game_id}_{last.hash.hex()}_{each.type.replace('.', '_')}"
        assert json.loads(each.body)["timestamp"] == last.time.ToJsonString()
        assert each.headers["content-type"] == "application/json"
        assert [seat.display_name for seat in commit.summary.seats] == ["player-0", "player-1"]


def test_bots_have_no_turns_and_a_cancelled_table_only_finishes(start_sender, connect, receiver):
    host = connect(start_sender()).guest()
    cancelled, bots = [host.CreateGame(game_type="duel", seat_count=2).game.id for _ in range(2)]

    host.CancelGame(game_id=cancelled)
    for _ in range(2):
        host.AddBot(game_id=bots, bot="random")

    assert receiver.story(cancelled) == [("game.finished", 2)]
    assert [kind for kind, _ in receiver.story(bots)] == ["game.started", "game.finished"]


def test_webhooks_begin_when_first_switched_on_and_go_on_where_they_stopped(
    start_server, start_sender, connect, receiver, redis
):
    api = connect(start_server("--redis", redis.url))
    play_game(api)
    assert "Webhooks are off" in rapsheet("webhooks", "status", "--redis", redis.url).stdout
    sender = start_sender()
    sender.stop()
    game_id, story = play_game(api)
    behind = status(redis.url)

    sender.start()

    assert behind["lag_commits"] == 3 + 8 + 1 and behind["lag_seconds"] > 0
    assert receiver.story(game_id) == story
    assert {each.game_id for each in receiver.attempts} == {game_id}


def test_every_secret_signs_so_that_one_can_be_rotated(start_sender, connect, receiver):
    new, other = ("whsec_" + b64encode(bytes([n]) * 32).decode() for n in (1, 2))
    api = connect(start_sender("--webhook-secret", f'"{new}, {SECRET}"'))

    receiver.story(play_game(api, 0)[0])

    _, headers, body, _ = receiver.accepted[0]
    assert Webhook(new).verify(body, headers) == Webhook(SECRET).verify(body, headers)
    with pytest.raises(WebhookVerificationError):
        Webhook(other).verify(body, headers)


def test_credentials_in_the_url_are_sent(start_sender, connect, receiver):
    url = receiver.url.replace("//", "//site:p%40ss@") + "?key=a%2Fb"

    receiver.story(play_game(connect(start_sender("--webhook-url", url)), 0)[0])

    path, headers, *_ = receiver.accepted[0]
    assert path == "/hooks?key=a%2Fb"
    assert headers["authorization"] == "Basic " + b64encode(b"site:p@ss").decode()


def test_an_untrusted_certificate_is_sent_nothing_and_the_url_is_not_logged(
    start_sender, connect, redis, stack, tmp_path
):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*write_certificate(tmp_path))
    impostor = stack.enter_context(Receiver(tls))
    server = start_sender("--webhook-url", f"{impostor.url}?key=hush")

    play_game(connect(server), 0)

    [warning] = eventually(lambda: log_lines(server, "A webhook failed"))
    assert "certificate" in warning["cause"]
    assert "hush" not in server.log_path.read_text() + str(status(redis.url))
    assert not impostor.attempts


def test_webhooks_work_on_a_cluster(start_sender, connect, receiver, stack):
    cluster = stack.enter_context(redis_cluster())
    url = cluster.nodes[0].url
    receiver.answer = lambda each: 400 if each.type == "game.started" else 200
    api = connect(start_sender("--redis", url, "--webhook-retry-for", "0"))

    games = [play_game(api, 4) for _ in range(8)]

    assert all(receiver.story(game_id) == story[1:] for game_id, story in games)
    receiver.answer = lambda _: 200
    assert rapsheet("webhooks", "resend", "--redis", url).stdout == "Queued 8 webhooks again.\n"
    eventually(lambda: all(len(receiver.heard(game_id)) == len(story) for game_id, story in games))


def test_an_arranged_games_webhooks_and_feed_say_all_that_its_backend_needs(
    start_sender, connect, receiver
):
    api = connect(start_sender(*KEYS, *SIGN_IN))
    admin = as_admin(api)
    subjects, labels = ["auth0|ada", "auth0|grace"], {"match": "final", "round": "Ünï"}
    terms = {"move_timeout": {"seconds": 600}, "join_timeout": {"seconds": 900}, "private": True}
    seats = [{"subject": subject} for subject in subjects]
    games = [admin.ArrangeGame(game_type="duel", seats=seats, labels=labels, **terms).game]
    game_id, users = games[0].id, [api.with_token(signed(each)) for each in subjects]

    games += [user.JoinGame(game_id=game_id).game for user in users]
    games += [answer.game for answer in play(game_id, users, Random(1), moves=10)]
    games += [users[0].Resign(game_id=game_id).game]

    receiver.story(game_id)
    pages = take(admin.WatchFeed(summaries_only=True), len(games))
    summaries = {commit.version: commit.summary for page in pages for commit in page.commits}
    for game in games:
        summary = summaries[game.version]
        assert (summary.labels, summary.deadline) == (labels, game.deadline)
        assert [seat.subject for seat in summary.seats] == subjects
        assert summary.HasField("finish_time") == (game is games[-1]) != game.HasField("deadline")
    assert summaries[games[-1].version].finish_time == admin.events(game_id)[-1].time
    for each in receiver.heard(game_id):
        assert ParseDict(each.data["game"], GameSummary()) == summaries[each.data["version"]]


def test_a_declined_seat_is_named_when_its_game_finishes(start_sender, connect, receiver):
    api = connect(start_sender(*KEYS))
    red, blue = api.guest(), api.guest()
    seats = [{"player_id": each.player_id} for each in (red, blue)]
    game_id = as_admin(api).ArrangeGame(game_type="duel", seats=seats).game.id
    blue.DeclineSeat(game_id=game_id)

    receiver.story(game_id)

    [finished] = receiver.heard(game_id)
    assert [seat.get("declined") for seat in finished.data["game"]["seats"]] == [None, True]


def test_a_removal_and_a_forfeit_say_whom_they_concern(start_sender, connect, receiver):
    api = connect(start_sender(*KEYS))
    host, kicked, rival = (api.guest() for _ in range(3))
    game_id = host.CreateGame(game_type="duel", seat_count=2).game.id
    kicked.JoinGame(game_id=game_id)
    host.KickPlayer(game_id=game_id, player_id=kicked.player_id)
    for player in rival, host:
        player.JoinGame(game_id=game_id)
    as_admin(api).ForfeitSeat(game_id=game_id, seat=0)

    receiver.story(game_id)

    assert [
        (x.type, x.data.get("playerId"), x.data.get("seat")) for x in receiver.heard(game_id)
    ] == [
        ("game.player_kicked", kicked.player_id, None),
        ("game.started", None, None),
        ("game.turn", None, None),
        ("game.seat_forfeited", None, 0),
        ("game.finished", None, None),
    ]
