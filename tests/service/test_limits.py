"""The limits and switches that an operator sets."""

import json
from random import Random

import grpc
import pytest

from rapsheet.client.local import ServerFailed
from tests.support.api import play, refused, unpacked
from tests.support.commands import output_of
from tests.support.waiting import eventually


def test_quotas_refuse_the_excess_and_free_up_again(start_server, connect):
    limits = "--max-open-games", "2", "--max-player-streams", "1", "--guest-rate", "2"
    api = connect(start_server(*limits, "--max-name-length", "5", "--max-message-bytes", "1024"))
    host, other = api.guest(), api.guest()
    terms = {"game_type": "duel", "seat_count": 2}
    games = [host.CreateGame(**terms, command_id=name).game.id for name in "ab"]
    watch = host.WatchGame(game_id=games[0])
    next(watch)

    with refused("RESOURCE_EXHAUSTED", "RATE_LIMITED"):
        api.guest()
    with refused("INVALID_ARGUMENT", "TOO_LONG"):
        api.guest("Guests")
    with refused("INVALID_ARGUMENT", "TOO_LARGE"):
        api.GetGame(game_id="x" * 1024)
    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_GAMES"):
        host.CreateGame(**terms)
    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_STREAMS"):
        next(host.WatchGame(game_id=games[1]))
    assert host.CreateGame(**terms, command_id="a").game.id == games[0]
    assert other.CreateGame(**terms).game and next(other.WatchGame(game_id=games[1]))

    host.CancelGame(game_id=games[1])
    watch.cancel()

    assert host.CreateGame(**terms).game.id not in games
    assert eventually(lambda: next(host.WatchGame(game_id=games[0])), ignoring=grpc.RpcError)


def test_one_players_rate_does_not_slow_another(start_server, connect):
    api = connect(start_server("--call-rate", "2"))
    hasty, calm = api.guest(), api.guest()

    with refused("RESOURCE_EXHAUSTED", "RATE_LIMITED") as refusal:
        for _ in range(100):
            hasty.GetPlayer()

    assert 0 < int(refusal.metadata["retry_after_millis"]) <= 500
    assert calm.GetPlayer().player_id == calm.player_id


def test_guests_and_anonymous_reads_can_be_switched_off(start_process, connect):
    switches = {"RAPSHEET_GUESTS": "false", "RAPSHEET_READS_NEED_TOKEN": "true"}
    api = connect(start_process(env=switches))

    info = api.GetServerInfo()

    assert (info.guests, info.reads_need_token) == (False, True)
    with refused("PERMISSION_DENIED", "GUESTS_DISABLED"):
        api.guest()
    for read in (lambda: api.game("0" * 20), api.ListGames):
        with refused("UNAUTHENTICATED", "TOKEN_REQUIRED"):
            read()


def test_a_game_outlives_the_content_file_it_was_made_with(start_server, connect, tmp_path):
    shown = output_of("content", "show", "duel")
    document = json.loads(shown) | {"name": "printed"}
    document["content"]["bonus"] = 5
    (tmp_path / "printed.json").write_text(json.dumps(document), encoding="utf-8-sig")
    server = start_server("--content-dir", tmp_path)
    api = connect(server)
    assert api.DescribeGameType(game_type="duel").content_names[1:] == ["printed"]
    game_id, players = api.start_game(content="printed")

    server.stop()
    (tmp_path / "printed.json").unlink()
    server.start()

    assert unpacked(api.DescribeGameType(game_id=game_id).content).bonus == 5
    assert play(game_id, players, Random(1))[-1].game.HasField("result")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--port", "many"], "--port (RAPSHEET_PORT)"),
        (["--tls-cert", "cert.pem"], "--tls-key"),
        (["--redis", "localhost"], "not a Redis URL"),
        (["--content-dir", "/no/such/folder"], "not a folder"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(start_process, options, named):
    with pytest.raises(ServerFailed) as failure:
        start_process(*options)

    assert named in str(failure.value).splitlines()[-1]
    assert "Traceback" not in str(failure.value)


def test_coming_and_going_cannot_grow_a_log_without_end(api):
    pest = api.guest()
    game_id = api.guest().CreateGame(game_type="duel", seat_count=2).game.id

    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_JOINS"):
        for _ in range(101):
            pest.JoinGame(game_id=game_id)
            pest.LeaveGame(game_id=game_id)
