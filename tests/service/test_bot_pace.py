"""The time that a bot takes tells a person nothing. benchmarks/bots.py measures that."""

from itertools import islice, pairwise

import pytest

from rapsheet.domain.catalog import GameType
from rapsheet.domain.chase import Chase
from rapsheet.service.games.bots.player import (
    JITTER_SECONDS,
    REMEMBERED_MOVES,
    SHORTEST_SECONDS,
    BotPace,
    needs_pace,
)
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.envelope_pb2 import Envelope
from tests.support.api import unpacked
from tests.support.positions import chase_with_a_kept_card
from tests.table.given import HOST, Given


def test_only_a_seat_with_a_secret_and_a_person_against_it_is_paced():
    pig = Given(3, "red", allow_autopilot=True)  # which deals every seat a secret
    chase = Given(2, "red", game_type=GameType(Chase()))
    for game in (pig, pig, chase):
        game.do(HOST, pb.AddBot(bot="greedy"))
    pig.do("red", pb.SetAutopilot(bot="greedy"))

    assert [needs_pace(pig.table, seat) for seat in range(3)] == [False, True, True]
    assert not needs_pace(chase.table, 1)
    pig.do("red", pb.Resign())
    assert not needs_pace(pig.table, 1)


@pytest.mark.parametrize("taken", [0, 0.001, 0.1, 0.25])
def test_a_quick_move_takes_as_long_as_the_slowest_recent_one(taken):
    pace = BotPace()
    pace.note("chase", "slow", 0.2)

    assert 0 <= taken + pace.seconds_to_wait("chase", "slow", taken) - 0.256 <= JITTER_SECONDS


def test_a_slow_move_slows_no_other_bot_and_is_forgotten():
    pace = BotPace()
    pace.note("chase", "slow", 3)
    other = pace.seconds_to_wait("chase", "quick", 0)
    for _ in range(REMEMBERED_MOVES):
        pace.note("chase", "slow", 0.001)

    assert max(other, pace.seconds_to_wait("chase", "slow", 0)) <= SHORTEST_SECONDS + JITTER_SECONDS


def test_a_server_holds_back_every_such_move(api):
    game_id, version, holder, rival = chase_with_a_kept_card(api, allow_autopilot=True)
    seat = holder.game(game_id).your_seat
    for player in holder, rival:
        player.SetAutopilot(game_id=game_id, bot="random")

    def waits():
        updates = api.WatchGame(game_id=game_id, after_version=version)
        for before, event in pairwise(event for update in updates for event in update.events):
            envelope = Envelope.FromString(event.public_bytes)
            by_a_bot = envelope.HasField("command") and not envelope.actor
            if by_a_bot and getattr(unpacked(event.payload), "seat", None) == seat:
                yield envelope.unix_millis - before.time.ToMilliseconds()

    shortest = min(islice(waits(), 10))

    assert shortest >= SHORTEST_SECONDS * 1000 - 2  # times are in whole milliseconds
