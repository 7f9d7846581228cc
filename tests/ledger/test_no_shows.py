"""Quick match remembers who did not turn up."""

import json
from contextlib import ExitStack
from datetime import datetime

import grpc
import pytest

from rapsheet.domain.no_shows import (
    DAY,
    FIRST_MOVE_MILLIS,
    MINUTE,
    blamed_for_abort,
    kept_out_until,
)
from rapsheet.domain.table.lobby.create import Terms, arrange
from rapsheet.service.matchmaking.attendance import EXCUSED_MILLIS
from rapsheet.storage.v1.ledger_pb2 import StoredSeek
from rapsheet.support.plugins import installed_games
from rapsheet.v1.game_pb2 import PROPOSAL_KIND_ABORT
from rapsheet.v1.table_pb2 import Arrange, SeatHolder
from tests.ledger.test_quick_match import game_of, seated, seek
from tests.support.api import refusal_of
from tests.support.site import Site
from tests.support.waiting import eventually
from tests.table.served import first_move

JOIN_SECONDS = 600


@pytest.fixture(scope="module")
def club():
    with ExitStack() as stack:
        yield Site(stack, "--match-join-timeout", JOIN_SECONDS, partitions=1)


def test_the_time_out_grows_from_ten_minutes_to_three_days():
    waits = [kept_out_until([0] * count) for count in (2, 3, 4, 5, 9, 500)]

    assert waits == [0, 10 * MINUTE, 30 * MINUTE, 90 * MINUTE, 3 * DAY, 3 * DAY]


def misses(player):
    lines = [json.loads(line) for part in player.ExportPlayer() for line in part.lines]
    return [line["missed_match"]["game_id"] for line in lines if "missed_match" in line]


def matched(club, one, other, **terms):
    """The time skipped ends any hold, and any excuse by a stall of the machine."""
    club.clock.advance(EXCUSED_MILLIS / 1000 + 1)
    streams = seek(one, **terms), other.FindGame(game_type="duel", **terms)
    game, _ = map(game_of, streams)
    return game.id


def end_of(club, game_id):
    return eventually(
        lambda: club.clock.advance(JOIN_SECONDS) or club.a.game(game_id).result.reason
    )


def stand_up(club, absent, honest):
    honest.JoinGame(game_id=(game_id := matched(club, absent, honest)))
    assert end_of(club, game_id) == "expired"


def decline(club, absent, honest):
    absent.DeclineSeat(game_id=matched(club, absent, honest))


def started(club, one, other, **terms):
    """A quick match in which the game waits for `other`, who has not moved."""
    game_id = matched(club, one, other, **terms)
    for each in one, other:
        each.JoinGame(game_id=game_id)
    while (game := one.game(game_id)).legal_moves:
        first_move(one, game)
    return game_id


def let_the_clock_abort(club, absent, honest):
    game_id = started(club, honest, absent, clock={"bank": {"seconds": JOIN_SECONDS}})
    assert end_of(club, game_id) == "aborted"


def keep_the_rival_waiting(club, absent, honest):
    game_id = started(club, honest, absent)
    club.clock.advance(FIRST_MOVE_MILLIS / 1000)
    honest.Propose(game_id=game_id, kind=PROPOSAL_KIND_ABORT)


def abort_a_slow_game(club, absent, honest):
    game_id = started(club, absent, honest, clock={"bank": {"seconds": DAY // 1000}})
    club.clock.advance(FIRST_MOVE_MILLIS / 1000)
    absent.Propose(game_id=game_id, kind=PROPOSAL_KIND_ABORT)


def resign_unmoved(club, absent, honest):
    absent.Resign(game_id=started(club, honest, absent))


def stall_in_the_first_turn(club, absent, honest):
    """The rival has had no chance to move, and aborts."""
    game_id = matched(club, absent, honest)
    for each in absent, honest:
        each.JoinGame(game_id=game_id)
    if (game := absent.game(game_id)).legal_moves:
        first_move(absent, game)
    if absent.game(game_id).legal_moves:
        club.clock.advance(FIRST_MOVE_MILLIS / 1000)
        honest.Propose(game_id=game_id, kind=PROPOSAL_KIND_ABORT)


def let_an_untimed_game_expire(club, absent, honest):
    game_id = started(club, honest, absent)
    first_move(absent, absent.game(game_id))
    while (game := honest.game(game_id)).legal_moves:
        first_move(honest, game)
    club.clock.advance(14 * DAY / 1000)
    assert end_of(club, game_id) == "expired"


def miss(club, absent, how):
    """Tries again if a stall of the machine has excused it. The rival is never blamed."""
    count, honest = len(misses(absent)), club.a.guest()
    eventually(lambda: how(club, absent, honest) or len(misses(absent)) > count)
    assert not misses(honest)


def test_the_third_miss_keeps_a_player_out_and_they_are_told_until_when(club):
    absent = club.a.guest()
    for how in stand_up, stand_up, decline:
        miss(club, absent, how)
    missed_at = max(club.a.events(each)[-1].time.seconds for each in misses(absent))

    with pytest.raises(grpc.RpcError) as caught:
        seek(absent)

    refusal = refusal_of(caught.value)
    assert (caught.value.code().name, refusal.reason) == ("FAILED_PRECONDITION", "KEPT_OUT")
    assert datetime.fromisoformat(refusal.metadata["until"]).timestamp() - missed_at in (600, 601)
    assert refusal.metadata["until"] in caught.value.details()
    assert matched(club, absent, club.a.guest())


@pytest.mark.parametrize(
    "how",
    [
        let_the_clock_abort,
        keep_the_rival_waiting,
        abort_a_slow_game,
        stall_in_the_first_turn,
        resign_unmoved,
        let_an_untimed_game_expire,
    ],
)
def test_a_spoilt_game_is_a_miss_of_the_player_who_caused_it(club, how):
    miss(club, absent := club.a.guest(), how)

    assert len(misses(absent)) == 1


def test_a_rival_is_not_to_blame_for_an_abort_that_comes_sooner():
    terms, seats = Terms(2, quick_match=True), [SeatHolder(player_id=each) for each in "ab"]
    duel = installed_games().newest("duel")
    table = arrange(duel, "game", terms, Arrange(seats=seats, start=True), bytes(32), 0).after
    waiter = 1 - table.waiting_for

    assert blamed_for_abort(table, waiter, FIRST_MOVE_MILLIS - 1) == [waiter]
    assert blamed_for_abort(table, waiter, FIRST_MOVE_MILLIS) == [table.waiting_for]


def test_a_game_that_is_played_makes_up_for_a_miss_and_deletion_leaves_nothing(club):
    player, rival = club.a.guest(), club.a.guest()
    miss(club, player, decline)
    game_id = matched(club, player, rival)
    for each in player, rival:
        each.JoinGame(game_id=game_id)
    rival.Resign(game_id=game_id)

    assert not misses(player)

    miss(club, player, decline)
    player.DeletePlayer()
    assert not club.redis.client.keys(f"*:player:{player.player_id}")


def test_a_stuck_client_does_not_starve_the_honest(club):
    stuck, first, second = (club.a.guest() for _ in range(3))
    first.JoinGame(game_id=matched(club, stuck, first))

    again = seek(stuck)
    [stored] = club.redis.client.hvals("rapsheet:{seeks}:waiting")
    held = StoredSeek.FromString(stored)
    again.cancel()

    assert held.held_until - held.since > 10_000
    eventually(lambda: not club.redis.client.exists("rapsheet:{seeks}:waiting"))
    stream = seek(second)
    assert seated(game_of(first.FindGame(game_type="duel"))) == seated(game_of(stream))


def test_an_outage_excuses(start_server, connect):
    server = start_server("--match-join-timeout", JOIN_SECONDS)
    absent, honest = connect(server).guest(), connect(server).guest()
    streams = seek(absent), honest.FindGame(game_type="duel")
    game, _ = map(game_of, streams)
    honest.JoinGame(game_id=game.id)

    server.stay_down_for(30)

    api = connect(server)
    eventually(lambda: server.clock.advance(JOIN_SECONDS) or api.game(game.id).result.reason)
    assert not misses(absent.through(api))
