"""Autopilots, replacements, takebacks and rematches on two real replicas."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from rapsheet.service.players.keyring import parse_token_keys
from rapsheet.service.players.tokens import ADMIN_SUBJECT, Scope, mint
from rapsheet.v1.game_pb2 import GAME_STATUS_RUNNING
from rapsheet.v1.player_service_pb2 import NOTICE_SEAT_RESERVED, NOTICE_STARTED, NOTICE_YOUR_TURN
from tests.archive.scenes import await_archived
from tests.kit.gavel import pb as gavel
from tests.support.api import next_move, play, refused
from tests.support.observing import log_lines
from tests.support.site import KEYS, TOKEN_KEY, as_admin
from tests.support.waiting import eventually
from tests.table.given import clock
from tests.table.served import first_move, kinds, listed, notices, verdict


def test_an_autopilot_plays_for_a_player_whom_nothing_then_waits_for(club):
    game_id, players = club.a.start_game(allow_autopilot=True)
    seat = club.a.game(game_id).waiting_for[0]

    answer = players[seat].SetAutopilot(game_id=game_id, bot="Greedy")

    assert not listed(players[seat], answer, my_turn=True)
    eventually(lambda: club.b.game(game_id).waiting_for == [1 - seat])
    assert not players[seat].SetAutopilot(game_id=game_id).game.seats[seat].autopilot
    assert verdict(club.b, game_id) == "unfinished"


def test_a_move_holds_across_a_request_for_a_takeback_and_cancels_it(club):
    game_id, players = club.a.start_game("gavel", allow_takebacks=True)
    chosen = players[1].game(game_id)
    first_move(players[0], players[0].game(game_id))

    asked = players[0].RequestTakeback(game_id=game_id).game

    assert asked.takeback.waiting_for == [1]
    assert not first_move(players[1].through(club.b), chosen).game.HasField("takeback")
    with refused("FAILED_PRECONDITION", "NO_TAKEBACK"):
        players[1].AnswerTakeback(game_id=game_id, accept=True)


def test_a_takeback_returns_the_position_on_every_replica(club):
    game_id, players = club.a.start_game(allow_takebacks=True, clock=clock(bank=600))
    play(game_id, players, Random(1), moves=70)  # past a checkpoint
    player, move = next_move(game_id, players)
    before = player.game(game_id)
    player.SubmitMove(**move)

    for seat in player.RequestTakeback(game_id=game_id).game.takeback.waiting_for:
        players[seat].through(club.b).AnswerTakeback(game_id=game_id, accept=True)

    for api in (player, player.through(club.b)):
        after = api.game(game_id)
        assert (after.view, after.legal_moves) == (before.view, before.legal_moves)
        assert api.GetGame(game_id=game_id, at_version=before.version).game == before
    with refused("ABORTED", "STALE_VERSION"):
        player.SubmitMove(**move | {"command_id": "again"})
    assert verdict(club.b, game_id) == "unfinished"


@pytest.mark.parametrize("used", ["nothing", "autopilot", "takeback", "replacement"])
def test_a_casual_game_counts_for_nothing(club, used):
    game_id, players = club.a.start_game("gavel", allow_autopilot=True, allow_takebacks=True)
    first_move(players[0], players[0].game(game_id))
    if used == "autopilot":
        players[0].SetAutopilot(game_id=game_id, bot="random")
    elif used == "replacement":
        players[1] = club.a.guest()
        club.admin.ReplaceSeat(game_id=game_id, seat=1, player_id=players[1].player_id)
    else:
        players[0].RequestTakeback(game_id=game_id)
        players[1].AnswerTakeback(game_id=game_id, accept=used == "takeback")

    answer = players[1].Resign(game_id=game_id)

    fresh, counts = {"freshness_tokens": [answer.freshness_token]}, used == "nothing"
    standings = club.a.GetLeaderboard(game_type="gavel", **fresh).standings
    assert answer.game.casual != counts
    assert players[0].GetPlayerStats(**fresh).games_won == counts
    assert (players[0].player_id in [each.player_id for each in standings]) == counts
    assert listed(players[0], answer, player_id=players[0].player_id) == [game_id]


@pytest.mark.parametrize("private", [False, True])
def test_a_replaced_player_loses_the_game_and_its_secrets_to_the_new_one(club, private):
    game_id, (host, former) = club.a.start_game("gavel", private=private)
    new = club.a.guest()
    told = notices(new.through(club.b).WatchPlayer())
    request = {"game_id": game_id, "seat": 1, "player_id": new.player_id, "command_id": game_id}

    answer = club.admin.ReplaceSeat(**request)

    assert club.admin.through(club.b).ReplaceSeat(**request).events == answer.events
    assert [next(told).notice for _ in range(2)] == [NOTICE_STARTED, NOTICE_YOUR_TURN]
    for player, games in (new, [game_id]), (former, []):
        assert listed(player, answer, my_turn=True) == games
        assert listed(player, answer, player_id=player.player_id) == games
    first_move(new, new.game(game_id))
    if private:
        with refused("NOT_FOUND", "GAME_NOT_FOUND"):
            former.game(game_id)
    else:
        assert not former.events(game_id)[-1].hidden_parts[0].data
        assert not gavel.View.FromString(former.game(game_id).view.value).hands[1].HasField("bid")
    with refused("FAILED_PRECONDITION", "HELD_ANOTHER_SEAT"):
        club.admin.ReplaceSeat(game_id=game_id, seat=0, player_id=former.player_id)
    new.DeletePlayer()
    eventually(lambda: host.game(game_id).result.reason == "abandoned")
    assert verdict(host, game_id) == "holds"


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
def test_a_replaced_players_export_has_their_own_bid_and_no_later_one(club, private, seat):
    game_id, players = club.a.start_game("gavel", private=private)
    former, new = players[seat], club.a.guest()
    held_until = first_move(former, former.game(game_id), 2).game.version
    club.admin.ReplaceSeat(game_id=game_id, seat=seat, player_id=new.player_id)
    for player in (players[1 - seat], new):
        head = first_move(player, player.game(game_id)).game.version

    lines = [json.loads(line) for part in former.ExportPlayer() for line in part.lines]

    events = [line["event"] for line in lines if "event" in line]
    assert [line["game"]["id"] for line in lines if "game" in line] == [game_id]
    assert len(events) == (held_until if seat else head)
    assert [event["payload"]["card"] for event in events if "card" in event["payload"]] == [3]
    assert lines[-1] == {"end": {"games": 1}}


def test_replacing_a_seat_needs_the_scope_and_is_logged(club):
    game_id, players = club.a.start_game()
    keys, request = parse_token_keys(TOKEN_KEY), {"game_id": game_id, "seat": 0, "bot": "random"}
    desk, judge = (
        club.a.with_token(mint(keys, ADMIN_SUBJECT, 600, name="the desk", scopes=[scope])[0])
        for scope in (Scope.ARRANGE, Scope.MODERATE)
    )

    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        players[0].ReplaceSeat(**request)
    with refused("PERMISSION_DENIED", "SCOPE_REQUIRED"):
        desk.ReplaceSeat(**request)
    with refused("INVALID_ARGUMENT", "MISSING_FIELD"):
        judge.ReplaceSeat(game_id=game_id, bot="random")
    with refused("NOT_FOUND", "PLAYER_NOT_FOUND"):
        judge.ReplaceSeat(game_id=game_id, seat=0, player_id="0" * len(game_id))
    judge.ReplaceSeat(**request)

    outcomes = [line["outcome"] for line in log_lines(club.servers[0], '"the desk"')]
    assert outcomes == ["SCOPE_REQUIRED", "MISSING_FIELD", "PLAYER_NOT_FOUND", "OK"]
    eventually(lambda: club.b.game(game_id).waiting_for == [1])


def test_the_host_swaps_a_bot_for_a_player(club):
    host = club.a.guest()
    game_id = host.CreateGame(game_type="duel", seat_count=2).game.id
    host.AddBot(game_id=game_id, bot="random")
    with refused("INVALID_ARGUMENT", "MISSING_FIELD"):
        host.RemoveBot(game_id=game_id)

    answer = host.RemoveBot(game_id=game_id, seat=0)

    assert (kinds(answer.events), answer.game.seats) == (["BotRemoved", "PlayerLeft"], [])
    assert host.JoinGame(game_id=game_id).seat == 0
    assert verdict(host, game_id) == "unfinished"


def test_all_who_ask_get_the_same_rematch(club):
    players = [club.a.guest() for _ in range(3)]
    seats = [{"player_id": each.player_id} for each in players]
    terms = {"clock": clock(bank=600), "private": True, "labels": {"match": "7"}, "start": True}
    old = club.admin.ArrangeGame(game_type="gavel", seats=seats, **terms).game
    with refused("FAILED_PRECONDITION", "NOT_FINISHED"):
        players[0].Rematch(game_id=old.id)
    club.admin.VoidGame(game_id=old.id)
    told = notices(players[2].WatchPlayer())
    assert not players[2].game(old.id).rematch_id

    with ThreadPoolExecutor(2) as pool:
        callers = players[0], players[1].through(club.b)
        first, second = pool.map(lambda each: each.Rematch(game_id=old.id).game, callers)

    assert first.id == second.id == players[2].game(old.id).rematch_id
    assert [seat.player_id for seat in first.seats] == [players[n].player_id for n in (2, 0, 1)]
    assert (first.clock, first.private, dict(first.labels)) == (old.clock, True, {})
    notice = next(each for each in told if each.notice == NOTICE_SEAT_RESERVED)
    assert (notice.game.id, notice.game.rematch_of) == (first.id, old.id)
    with refused("NOT_FOUND", "GAME_NOT_FOUND"):
        club.a.guest().Rematch(game_id=old.id)
    joined = [each.JoinGame(game_id=first.id) for each in players]
    assert joined[-1].game.status == GAME_STATUS_RUNNING
    assert verdict(players[0], first.id) == "unfinished"


def test_a_deleted_player_gets_no_rematch(club):
    game_id, players = club.a.start_game()
    players[1].DeletePlayer()
    eventually(lambda: club.a.game(game_id).HasField("result"))

    with refused("FAILED_PRECONDITION", "PLAYER_DELETED"):
        players[0].Rematch(game_id=game_id)


def test_archived_games_keep_their_one_rematch(start_redis, start_server, connect, tmp_path):
    redis = start_redis()
    options = *KEYS, "--redis", redis.url, "--archive", tmp_path, "--archive-after", "0"
    server = start_server(*options)
    game_id, players = connect(server).start_game(clock=clock(bank=600))
    ended = players[0].Resign(game_id=game_id).game
    await_archived(redis.client, game_id)
    second = players[0].Rematch(game_id=game_id).game.id
    for player in players:
        player.JoinGame(game_id=second)
    players[0].Resign(game_id=second)
    await_archived(redis.client, second)

    rival = players[1].through(connect(start_server(*options)))

    assert rival.Rematch(game_id=game_id).game.id == rival.game(game_id).rematch_id == second
    assert rival.game(game_id).seats == ended.seats


def test_a_deleted_replacement_is_removed_without_a_read_model(start_server, connect):
    api = connect(server := start_server(*KEYS, "--no-projections"))
    game_id, _ = api.start_game()
    new = api.guest()
    as_admin(api).ReplaceSeat(game_id=game_id, seat=1, player_id=new.player_id)

    new.DeletePlayer()
    server.clock.advance(10)  # to the next search for their games

    eventually(lambda: api.game(game_id).result.reason == "abandoned")
