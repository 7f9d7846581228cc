"""Nothing that a rival or a spectator can get at holds a kept card or the seed."""

import base64
from random import Random
from urllib.request import urlopen

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.v1.envelope_pb2 import HiddenFields
from tests.support.api import play, refused, unpacked
from tests.support.positions import chase_with_a_kept_card
from tests.support.servers import ServerProcess
from tests.support.site import Site


def test_a_kept_card_shows_to_its_holder_alone_until_the_game_ends(pair):
    game_id, version, holder, rival = chase_with_a_kept_card(pair.a)
    seat = holder.game(game_id).your_seat

    def seen_by(reader):
        watched = next(reader.WatchGame(game_id=game_id, after_version=version - 1))
        listed = reader.events(game_id)[version - 1]
        assert watched.events[0] == listed
        hand = unpacked(reader.game(game_id).view).players[seat]
        return (
            unpacked(listed.payload).card.kind,
            bool(listed.hidden_parts[0].data),
            len(hand.cards),
        )

    kind, *_ = seen_by(holder)
    assert kind and seen_by(holder) == (kind, True, 1)
    assert seen_by(rival) == seen_by(pair.b) == (0, False, 0)

    rival.Resign(game_id=game_id)

    assert seen_by(pair.b) == (kind, True, 1)
    for reveal in (False, True):
        then = pair.b.GetGame(game_id=game_id, at_version=version, reveal=reveal).game
        assert len(unpacked(then.view).players[seat].cards) == reveal


def test_no_call_log_metric_or_feed_gives_a_secret_away(stack):
    pair = Site(stack, "--no-projections", "--log-level", "debug", replicas=2, kind=ServerProcess)
    game_id, version, holder, rival = chase_with_a_kept_card(pair.a)
    head = rival.game(game_id).version
    with refused("ABORTED", "STALE_VERSION") as refusal:
        rival.SubmitMove(game_id=game_id, expected_version=1, move=pack(chase.PlayPub()))
    exposed = [refusal.message.encode()]
    for reader in (rival, pair.b):
        messages = [
            reader.ListEvents(game_id=game_id),
            reader.DescribeGameType(game_id=game_id),
            next(reader.WatchGame(game_id=game_id)),
            *reader.ExportGame(game_id=game_id),
            *(reader.GetGame(game_id=game_id, at_version=v) for v in (1, version, head)),
        ]
        exposed += [message.SerializeToString() for message in messages]
    for server in pair.servers:
        exposed += [server.log_path.read_bytes(), urlopen(f"{server.http_url}/metrics").read()]
    redis = pair.redis.client
    exposed += [f[b"commit"] for key in redis.keys("*:feed") for _, f in redis.xrange(key)]

    rival.Resign(game_id=game_id)
    events = pair.a.events(game_id)
    parts = [events[0].hidden_parts[0].data, events[version - 1].hidden_parts[0].data]
    salts = [HiddenFields.FromString(part).salt for part in parts]

    everything = b"\n".join(exposed)
    assert holder.token.encode() not in everything
    for secret in [unpacked(events[0].payload).seed, *parts, *salts]:
        for spelling in (secret, secret.hex().encode(), base64.b64encode(secret)[:-4]):
            assert spelling not in everything


def test_a_forged_watcher_stays_shut_out_after_the_real_player_arrives(pair):
    game_id, players = pair.a.start_game()
    forged = pair.a.with_token(players[0].token.rpartition(".")[0] + ".").WatchGame(game_id=game_id)
    assert next(players[0].WatchGame(game_id=game_id)).events
    play(game_id, players, Random(1), moves=1)

    with refused("UNAUTHENTICATED", "BAD_TOKEN"):
        next(forged)


def test_nothing_that_others_see_gets_them_a_seat_or_a_token(pair):
    owner = pair.a.guest("Red")
    game_id = owner.CreateGame(game_type="duel", seat_count=2).game.id
    owner.JoinGame(game_id=game_id, command_id="seen")
    pair.a.guest().JoinGame(game_id=game_id)
    namesake = pair.a.guest("Red")

    assert namesake.player_id != owner.player_id
    with refused("FAILED_PRECONDITION", "TABLE_FULL"):
        namesake.JoinGame(game_id=game_id, command_id="seen")
    with refused("UNAUTHENTICATED", "BAD_TOKEN"):
        pair.a.with_token(owner.player_id).Resign(game_id=game_id)


def test_games_made_at_one_frozen_instant_have_different_seeds(start_process, connect):
    freeze = (
        "import time\n"
        "time.time_ns = lambda: 2 * 10**18\n"
        "from rapsheet.service.core.clock import Clock\n"
        "Clock.now = lambda _: 2 * 10**12\n"
    )
    host = connect(start_process(patch=freeze, seeded=False)).guest()
    firsts = []
    for _ in range(100):
        game_id = host.CreateGame(game_type="duel", seat_count=2).game.id
        host.CancelGame(game_id=game_id)
        firsts.append(host.events(game_id)[0])

    assert {event.time.seconds for event in firsts} == {2 * 10**9}
    assert len({unpacked(event.payload).seed for event in firsts}) == 100
