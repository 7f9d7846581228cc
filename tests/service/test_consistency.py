"""Races, retries and caches, through two replicas."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import grpc
import pytest

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2
from rapsheet.games.duel.v1 import duel_pb2
from tests.service.forging import forge
from tests.support.api import next_move, play, refusal_of, refused


def race(calls):
    """How each call ended: "OK", or the reason of its refusal."""

    def attempt(call):
        try:
            call()
        except grpc.RpcError as error:
            return refusal_of(error).reason
        return "OK"

    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(attempt, calls))


def stream_key(pair, game_id):
    (key,) = pair.redis.client.keys(f"*:game:{game_id}")
    return key


def test_of_ten_who_race_for_the_last_seat_one_wins(pair):
    host = pair.a.guest()
    game_id = host.CreateGame(game_type="duel", seat_count=2).game.id
    host.JoinGame(game_id=game_id)
    rivals = [replica.guest() for replica in (pair.a, pair.b) * 5]

    outcomes = race([lambda each=each: each.JoinGame(game_id=game_id) for each in rivals])

    assert outcomes == ["OK"] + ["TABLE_FULL"] * 9


def test_of_two_moves_at_one_version_one_wins(pair):
    game_id, players = pair.a.start_game()
    for _ in range(20):
        player, move = next_move(game_id, players)
        moves = [
            (player, move),
            (player.through(pair.b), move | {"command_id": move["command_id"] + "b"}),
        ]

        outcomes = race([lambda p=p, m=m: p.SubmitMove(**m) for p, m in moves])

        assert outcomes == ["OK", "STALE_VERSION"]


def test_one_command_sent_to_two_replicas_at_once_counts_once(pair):
    game_id, players = pair.a.start_game()
    for _ in range(20):
        player, move = next_move(game_id, players)
        with ThreadPoolExecutor(2) as pool:
            sent = [
                pool.submit(each.SubmitMove, **move) for each in (player, player.through(pair.b))
            ]
        first, second = (each.result() for each in sent)

        assert first.events == second.events
        assert pair.a.game(game_id).version == first.game.version


def test_every_kind_of_command_gets_its_first_answer_again_even_after_the_end(pair):
    host, rival = pair.a.guest(), pair.a.guest()
    sent = []

    def send(caller, method, **fields):
        fields.setdefault("command_id", str(len(sent)))
        sent.append((caller, method, fields, getattr(caller, method)(**fields)))
        return sent[-1][-1]

    game_id = send(host, "CreateGame", game_type="chase", seat_count=4).game.id
    send(host, "JoinGame", game_id=game_id)
    send(rival, "JoinGame", game_id=game_id)
    send(rival, "LeaveGame", game_id=game_id)
    send(rival, "JoinGame", game_id=game_id)
    send(host, "StartGame", game_id=game_id)
    player, move = next_move(game_id, [host, rival])
    send(player, "SubmitMove", **move)
    version = send(host, "Resign", game_id=game_id).game.version

    for caller, method, fields, first in sent:
        again = getattr(caller.through(pair.b), method)(**fields)
        assert (again.game, again.events) == (first.game, first.events)
    assert pair.a.game(game_id).version == version


def test_a_command_id_belongs_to_one_caller_and_one_body(pair):
    host, rival = pair.a.guest(), pair.a.guest()
    game_id = host.CreateGame(game_type="chase", seat_count=3, command_id="1").game.id
    assert rival.CreateGame(game_type="chase", seat_count=3, command_id="1").game.id != game_id

    seats = [each.JoinGame(game_id=game_id, command_id="1").seat for each in (host, rival)]

    assert seats == [0, 1]
    with refused("ALREADY_EXISTS", "COMMAND_ID_REUSED"):
        rival.through(pair.b).LeaveGame(game_id=game_id, command_id="1")


def test_a_stale_cache_refuses_nothing_that_is_legal(pair):
    game_id, players = pair.a.start_game()
    random = Random(1)
    while pair.a.game(game_id).waiting_for:
        player, move = next_move(game_id, players, random)
        assert player.through(random.choice([pair.a, pair.b])).SubmitMove(**move).events


@pytest.mark.parametrize(
    ("game_type", "options"), [("chase", pack(chase_pb2.Options(max_rounds=15))), ("duel", None)]
)
def test_the_cache_never_differs_from_a_fresh_fold(pair, game_type, options):
    game_id, players = pair.a.start_game(game_type, options=options)
    random, seen = Random(2), []
    while True:
        seen += [(reader, reader.game(game_id)) for reader in [*players, pair.a]]
        if not play(game_id, players, random, moves=1):
            break

    for reader, cached in seen:
        folded = reader.through(pair.b).GetGame(game_id=game_id, at_version=cached.version).game
        assert folded == cached


def test_the_middle_of_a_command_has_a_view_and_no_moves(pair):
    game_id, players = pair.a.start_game()
    started = next(e for e in pair.a.events(game_id) if e.payload.type_url.endswith("GameStarted"))

    game = players[0].GetGame(game_id=game_id, at_version=started.version).game

    assert game.HasField("view") and not game.waiting_for and not game.legal_moves


def test_the_stream_has_one_readable_entry_an_event(pair):
    game_id, _ = pair.a.start_game()

    entries = pair.redis.client.xrange(stream_key(pair, game_id))

    assert [(name.decode(), fields[b"type"].decode()) for name, fields in entries] == [
        (f"{event.version}-0", event.payload.type_url.rpartition(".")[2])
        for event in pair.a.events(game_id)
    ]
    assert pair.redis.client.ttl(stream_key(pair, game_id)) == -1


def test_a_game_with_an_event_from_a_later_release_is_left_alone(pair):
    game_id, players = pair.a.start_game()
    player, move = next_move(game_id, players)
    version, key = move["expected_version"] + 1, stream_key(pair, game_id)
    forge(pair.redis, game_id, version, {"type_url": "type.googleapis.com/Later"})

    for replica in (pair.a, pair.b):
        with refused("UNAVAILABLE", "UNREADABLE_GAME"):
            player.through(replica).SubmitMove(**move)
        with refused("UNAVAILABLE", "UNREADABLE_GAME"):
            replica.game(game_id)
    assert pair.redis.client.xlen(key) == version


def test_a_game_whose_log_holds_a_command_twice_is_left_alone(pair):
    game_id, players = pair.a.start_game()
    [answer] = play(game_id, players, Random(1), moves=1)
    player, move = next_move(game_id, players)
    key, redis = stream_key(pair, game_id), pair.redis.client
    doubled = redis.xrange(key, answer.events[0].version)
    with redis.pipeline() as at_once:
        for version, (_, fields) in enumerate(doubled, answer.game.version + 1):
            at_once.xadd(key, fields, f"{version}-0")
        at_once.execute()

    for replica in (pair.a, pair.b):
        with refused("UNAVAILABLE", "UNREADABLE_GAME"):
            player.through(replica).SubmitMove(**move)
        with refused("UNAVAILABLE", "UNREADABLE_GAME"):
            replica.game(game_id)
    assert redis.xlen(key) == version


def test_a_cache_of_one_game_serves_many(start_server, connect):
    api = connect(start_server("--cached-games", "1"))
    games = [api.start_game() for _ in range(3)]
    watches = [api.WatchGame(game_id=game_id) for game_id, _ in games]
    random = Random(3)

    for game in games * 20:
        assert play(*game, random, moves=1)
    for game_id, players in games:
        players[0].Resign(game_id=game_id)

    for watch, (game_id, _) in zip(watches, games, strict=True):
        assert [e.hash for m in watch for e in m.events] == [e.hash for e in api.events(game_id)]


def test_a_retry_is_known_however_its_move_is_spelled(pair):
    game_id, players = pair.a.start_game()
    player, move = next_move(game_id, players)
    first, packed = player.SubmitMove(**move), move["move"]
    assert duel_pb2.PickDie.FromString(packed.value * 2) == duel_pb2.PickDie.FromString(
        packed.value
    )

    respelled = {"type_url": f"example/{packed.TypeName()}", "value": packed.value * 2}

    assert player.SubmitMove(**move | {"move": respelled}).events == first.events
