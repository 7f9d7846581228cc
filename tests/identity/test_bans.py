"""What a ban stops, what it leaves, and how long it lasts."""

import json
from queue import Queue

import grpc
import pytest

from rapsheet.service.players import standings
from rapsheet.v1.game_service_pb2 import PlayRequest
from tests.support.api import ENDPOINTS, refusal_of, refused
from tests.support.site import Site, new_subject, signed
from tests.support.waiting import eventually

DAY = 86_400
BANNED = "PERMISSION_DENIED", "BANNED"


def ban(site, player, **fields):
    return site.admin.BanPlayer(player_id=player.player_id, **{"reason": "Abuse"} | fields).player


def create(player, **terms):
    return player.CreateGame(game_type="duel", seat_count=2, **terms).game.id


def test_every_write_is_refused_but_those_that_it_takes_to_export_and_delete(site):
    ban(site, player := site.api.guest())
    allowed = set()

    for name, endpoint in ENDPOINTS.items():
        try:
            answer = getattr(player, name)(iter([]) if endpoint.streams_requests else None)
            if endpoint.streams_responses and not endpoint.only_reads:
                next(answer)
            if endpoint.streams_responses:
                answer.cancel()
        except grpc.RpcError as error:
            if refusal_of(error).reason == "BANNED":
                continue
        allowed.add(name)
        if name == "DeletePlayer" or name == "SignOutEverywhere":
            ban(site, player := site.api.guest())

    reads = {name for name, endpoint in ENDPOINTS.items() if endpoint.only_reads}
    assert allowed == reads | {"DeletePlayer", "RefreshToken", "RedeemCode", "SignOutEverywhere"}


def test_the_player_is_told_why_and_until_when_and_nobody_else_is(site):
    player = site.api.guest()
    shown = ban(site, player, reason=" Called {rival} <names> ", duration={"seconds": DAY}).ban

    with refused(*BANNED) as refusal:
        player.UpdatePlayer(display_name="New", headers=[("rapsheet-language", "de")])

    assert shown.end_time.seconds - shown.start_time.seconds == DAY
    assert refusal.message.endswith("UTC gesperrt: Called {rival} <names>")
    assert dict(refusal.metadata) == {"why": shown.reason, "until": shown.end_time.ToJsonString()}
    assert player.GetPlayer().ban == shown
    lines = [json.loads(line) for part in player.ExportPlayer() for line in part.lines]
    assert [x["moderation"]["ban"]["reason"] for x in lines if "moderation" in x] == [shown.reason]
    [line] = [each for each in site.logged(player.player_id) if each.get("method") == "BanPlayer"]
    assert (line["outcome"], line["seconds"], site.logged("<names>")) == ("OK", DAY, [])


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"reason": " \u200b"}, "MISSING_FIELD"),
        ({"reason": "x" * 201}, "TOO_LONG"),
        ({"reason": "a\x1b[2Jb"}, "MALFORMED"),
        *[({"duration": {"seconds": n}}, "MALFORMED") for n in (0, -5, 2**62)],
    ],
)
def test_a_ban_that_makes_no_sense_bans_nobody(site, fields, reason):
    player = site.api.guest()

    with refused("INVALID_ARGUMENT", reason):
        ban(site, player, **fields)

    assert not player.GetPlayer().HasField("ban")


def test_seats_are_forfeited_or_freed_and_own_tables_are_cancelled(site):
    running, (rival, player) = site.api.start_game()
    hosted, joined = create(player), create(rival)
    player.JoinGame(game_id=joined)
    arranged = site.arrange(player, rival).game.id

    ban(site, player)

    eventually(lambda: all(rival.game(x).HasField("result") for x in (running, hosted, arranged)))
    eventually(lambda: not rival.game(joined).seats)
    game = rival.game(running)
    assert (game.result.reason, game.result.winners, game.seats[1].forfeited) == (
        "forfeited",
        [0],
        True,
    )
    assert {rival.game(each).result.reason for each in (hosted, arranged)} == {"cancelled"}
    with refused("FAILED_PRECONDITION", "PLAYER_UNAVAILABLE"):
        rival.Rematch(game_id=running)
    with refused("FAILED_PRECONDITION", "PLAYER_BANNED"):
        site.arrange(rival, player)
    with refused("FAILED_PRECONDITION", "PLAYER_BANNED"):
        site.admin.ReplaceSeat(game_id=site.api.start_game()[0], seat=0, player_id=player.player_id)


def test_a_ban_reaches_another_replica_and_its_idle_streams_at_once(stack, monkeypatch):
    monkeypatch.setattr(standings, "CACHE_SECONDS", 3600)
    site = Site(stack, "--heartbeat", "3600", replicas=2, partitions=1)
    game_id, _ = site.api.start_game()
    player, requests = site.a.guest().through(site.b), Queue()
    requests.put(PlayRequest(watch={"game_id": game_id}))
    stack.callback(requests.put, None)
    streams = [player.WatchPlayer(), player.WatchGame(game_id=game_id)]
    streams += player.FindGame(game_type="duel"), player.Play(iter(requests.get, None))
    for stream in streams:
        next(stream)

    ban(site, player)

    for stream in streams:
        with refused(*BANNED):
            list(stream)
    with refused(*BANNED):
        player.UpdatePlayer(display_name="New")
    watch = player.WatchGame(game_id=game_id)
    assert next(watch).game.id == game_id
    watch.cancel()
    site.admin.UnbanPlayer(player_id=player.player_id)
    eventually(lambda: create(player), ignoring=grpc.RpcError)


def test_a_ban_with_a_duration_ends_by_itself(stack):
    site = Site(stack, partitions=1)
    ban(site, player := site.api.guest(), duration={"seconds": DAY // 24 // 2})
    with refused(*BANNED):
        create(player)

    site.clock.advance(DAY // 24 // 2)

    assert create(player)
    assert not player.GetPlayer().HasField("ban")


def test_deleting_lifts_no_ban_on_a_subject(stack):
    site, subject = Site(stack, partitions=1), new_subject()
    ban(site, user := site.user(subject))
    user.DeletePlayer()
    site.clock.advance(5)
    issued = site.clock.now() // 1000

    with refused(*BANNED):
        site.api.guest().LinkIdentity(issuer_token=signed(subject, iat=issued))
    with refused("FAILED_PRECONDITION", "PLAYER_BANNED"):
        site.admin.ArrangeGame(game_type="duel", seats=[{"subject": subject}, {"bot": "random"}])
    back = site.user(subject, iat=issued)
    with refused(*BANNED):
        create(back)

    assert back.player_id != user.player_id
    back.DeletePlayer()
    assert not site.admin.UnbanPlayer(subject=subject).HasField("player")
    site.clock.advance(5)
    assert create(site.user(subject, iat=site.clock.now() // 1000))


def test_a_ban_is_completed_though_its_first_search_of_the_games_fails(stack, monkeypatch):
    async def nothing(*_):
        pass

    monkeypatch.setattr("rapsheet.service.players.unseating.Unseater.unseat_now", nothing)
    site = Site(stack, partitions=1)
    game_id, (rival, player) = site.api.start_game()

    ban(site, player)
    site.clock.advance(2)

    eventually(lambda: rival.game(game_id).result.reason == "forfeited")
