"""Getting a game going, and ending it, through the API."""

from random import Random

import pytest
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.duration_pb2 import Duration
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2
from rapsheet.service.api.endpoints import find_endpoints
from rapsheet.v1 import game_pb2 as pb
from tests.support.api import play, refused, unpacked
from tests.support.sweeps import slow


def test_the_host_is_not_seated_and_the_last_seat_starts_the_game(api):
    host, rival = api.guest("Red"), api.guest("Blue")
    game = host.CreateGame(game_type="chase", seat_count=2).game
    assert (game.status, game.version, game.host) == (pb.GAME_STATUS_OPEN, 1, host.player_id)
    assert not game.seats and not game.HasField("your_seat")

    assert rival.JoinGame(game_id=game.id).seat == 0
    joined = host.JoinGame(game_id=game.id, client_seed=bytes(range(32)))

    assert (joined.seat, joined.game.status) == (1, pb.GAME_STATUS_RUNNING)
    assert [seat.display_name for seat in joined.game.seats] == ["Blue", "Red"]
    assert joined.game.head_hash == joined.events[-1].hash


def test_only_the_seat_that_is_waited_for_has_legal_moves(api):
    game_id, players = api.start_game("chase", 3)
    (waiting,) = api.game(game_id).waiting_for

    has_moves = [bool(reader.game(game_id).legal_moves) for reader in [*players, api]]

    assert has_moves == [seat == waiting for seat in range(4)]


def test_a_seat_that_was_left_is_free_again_and_an_early_start_closes_gaps(api):
    host, second, third = api.guest(), api.guest(), api.guest()
    game_id = host.CreateGame(game_type="chase", seat_count=5).game.id
    for player in (host, second, third):
        player.JoinGame(game_id=game_id)
    host.LeaveGame(game_id=game_id)
    assert host.AddBot(game_id=game_id, bot="random").seat == 0
    second.LeaveGame(game_id=game_id)

    game = host.StartGame(game_id=game_id).game

    assert (game.status, game.seat_count) == (pb.GAME_STATUS_RUNNING, 2)
    assert third.game(game_id).your_seat == 1


def test_cancelling_finishes_the_game_and_opens_its_seed(api):
    host = api.guest()
    game_id = host.CreateGame(game_type="duel", seat_count=2).game.id
    assert not unpacked(api.events(game_id)[0].payload).seed

    game = host.CancelGame(game_id=game_id).game

    assert (game.status, game.result.reason) == (pb.GAME_STATUS_FINISHED, "cancelled")
    assert len(unpacked(api.events(game_id)[0].payload).seed) == 32


def test_the_last_player_left_wins(api):
    game_id, players = api.start_game("chase", 3)
    assert players[0].Resign(game_id=game_id).game.status == pb.GAME_STATUS_RUNNING

    result = players[2].Resign(game_id=game_id).game.result

    assert (list(result.winners), result.reason) == ([1], "resigned")


@pytest.mark.parametrize("game_type", ["chase", "duel"])
@pytest.mark.parametrize("bots", [("random", "greedy"), slow(("strong", "greedy"))])
def test_bots_play_a_game_to_its_end(api, game_type, bots):
    host = api.guest()
    game_id = host.CreateGame(game_type=game_type, seat_count=2).game.id
    for bot in bots:
        host.AddBot(game_id=game_id, bot=bot)

    *_, last = api.WatchGame(game_id=game_id)

    assert last.game.status == pb.GAME_STATUS_FINISHED
    assert last.game.result.reason not in ("", "resigned", "expired")


def test_a_private_game_does_not_exist_for_strangers(api):
    host, friend, stranger = api.guest(), api.guest(), api.guest()
    game = host.CreateGame(game_type="chase", seat_count=3, private=True).game
    attempts = [
        lambda caller: caller.GetGame(game_id=game.id),
        lambda caller: caller.ListEvents(game_id=game.id),
        lambda caller: caller.ListEvents(game_id=game.id, invite_code="guessed"),
        lambda caller: caller.DescribeGameType(game_id=game.id),
        lambda caller: next(caller.WatchGame(game_id=game.id)),
        lambda caller: next(caller.ExportGame(game_id=game.id)),
    ]
    writes = [
        lambda caller: caller.JoinGame(game_id=game.id),
        lambda caller: caller.JoinGame(game_id=game.id, invite_code="guessed ü"),
        lambda caller: caller.AddBot(game_id=game.id, bot="random"),
        lambda caller: caller.Resign(game_id=game.id),
        lambda caller: caller.CancelGame(game_id=game.id),
    ]
    for caller, tries in [(api, attempts), (stranger, attempts + writes)]:
        for attempt in tries:
            with refused("NOT_FOUND", "GAME_NOT_FOUND"):
                attempt(caller)

    (first,) = friend.ListEvents(game_id=game.id, invite_code=game.invite_code).events
    assert first.hash == game.head_hash
    friend.JoinGame(game_id=game.id, invite_code=game.invite_code)
    assert all(attempt(friend) for attempt in attempts)

    watch = friend.WatchGame(game_id=game.id)
    next(watch)
    friend.LeaveGame(game_id=game.id)
    with refused("NOT_FOUND", "GAME_NOT_FOUND"):
        next(watch)


@pytest.mark.parametrize("invitation", ["started", "closed"])
def test_only_the_right_code_learns_why_an_invitation_is_over(api, invitation):
    host = api.guest()
    game = host.CreateGame(game_type="duel", seat_count=2, private=True).game
    host.JoinGame(game_id=game.id)
    if invitation == "started":
        host.AddBot(game_id=game.id, bot="random")
    else:
        host.CancelGame(game_id=game.id)

    for code, told in [(game.invite_code, invitation), ("guessed", None)]:
        with refused("NOT_FOUND", "GAME_NOT_FOUND") as refusal:
            api.ListEvents(game_id=game.id, invite_code=code)
        assert refusal.metadata.get("invitation") == told


def test_a_game_against_opponents_has_no_seat_for_a_stranger(api):
    player = api.guest()
    request = {"game_type": "chase", "opponents": ["Random", "greedy"], "command_id": "once"}

    game = player.CreateGame(**request).game

    seats = [(seat.bot, seat.reserved) for seat in game.seats]
    assert seats == [("", True), ("random", False), ("greedy", False)]
    assert game.HasField("deadline")
    with refused("FAILED_PRECONDITION", "SEATS_RESERVED"):
        api.guest().JoinGame(game_id=game.id)
    with refused("ALREADY_EXISTS", "COMMAND_ID_REUSED"):
        player.CreateGame(**request | {"opponents": ["random"]})
    assert player.JoinGame(game_id=game.id).game.status == pb.GAME_STATUS_RUNNING


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"opponents": [""]}, "UNKNOWN_BOT"),
        ({"opponents": ["random", "random"]}, "BAD_SEAT_COUNT"),
        ({"opponents": ["random"], "rated": True, "clock": {"bank": {"seconds": 60}}}, "BAD_TERMS"),
    ],
)
def test_opponents_that_do_not_fit_are_refused(api, terms, reason):
    with refused("INVALID_ARGUMENT", reason):
        api.guest().CreateGame(game_type="duel", **terms)


def test_events_come_in_pages(api):
    game_id, players = api.start_game()
    play(game_id, players, Random(1), moves=5)
    events = api.events(game_id)

    page = api.ListEvents(game_id=game_id, after_version=3, after_hash=events[2].hash, page_size=4)

    assert (list(page.events), page.version) == (events[3:7], len(events))
    assert all(event.description for event in events)


def test_a_game_keeps_the_options_and_timeout_that_it_was_given(api):
    options = pack(chase_pb2.Options(max_rounds=7))
    game_id, _ = api.start_game("chase", options=options, move_timeout=Duration(seconds=600))

    game, last = api.game(game_id), api.events(game_id)[-1]

    assert api.DescribeGameType(game_id=game_id).options == options
    assert game.deadline.ToMilliseconds() == last.time.ToMilliseconds() + 600_000


@pytest.mark.parametrize("game_type", ["chase", "duel"])
def test_the_descriptors_alone_read_everything_in_a_game(api, game_type):
    described, pool = api.DescribeGameType(game_type=game_type), descriptor_pool.DescriptorPool()
    for file in descriptor_pb2.FileDescriptorSet.FromString(described.descriptors).file:
        pool.Add(file)
    game_id, players = api.start_game(game_type)
    games = [player.game(game_id) for player in players]

    for packed in [
        *(described.options, described.content, games[0].view),
        *(legal.move for game in games for legal in game.legal_moves),
        *(event.payload for event in api.events(game_id)),
    ]:
        message_type = message_factory.GetMessageClass(
            pool.FindMessageTypeByName(packed.TypeName())
        )
        assert message_type.FromString(packed.value).SerializeToString() == packed.value


def test_health_and_reflection_cover_every_call(api):
    health = health_pb2_grpc.HealthStub(api.channel).Check(health_pb2.HealthCheckRequest())
    reflected = ProtoReflectionDescriptorDatabase(api.channel)
    pool = descriptor_pool.DescriptorPool(reflected)

    methods = {
        (service, method.name)
        for service in reflected.get_services()
        if service.startswith("rapsheet.")
        for method in pool.FindServiceByName(service).methods
    }

    assert health.status == health_pb2.HealthCheckResponse.SERVING
    assert methods == {(endpoint.service, endpoint.name) for endpoint in find_endpoints()}
    assert pool.FindMessageTypeByName("rapsheet.games.chase.v1.Drive")
    fresh = ProtoReflectionDescriptorDatabase(api.channel)
    assert fresh.FindFileContainingSymbol("rapsheet.v1.GameService.CreateGame").service
