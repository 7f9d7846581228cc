"""No sequence of requests escapes a loss, stalls a game for ever, or pesters a rival."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rapsheet.domain.refusal import Refusal
from rapsheet.domain.table.agreements.gifts import MOST_AMONG_MORE, MOST_BETWEEN_TWO
from rapsheet.domain.table.agreements.pauses import MAX_PAUSED_MILLIS
from rapsheet.domain.table.agreements.proposals import MAX_REFUSED
from rapsheet.domain.table.state import SERVER
from rapsheet.domain.table.time.spans import DAY, MINUTE
from rapsheet.v1 import table_pb2 as pb
from tests.table.given import ABORT, DRAW, NO, PAUSE, SECOND, YES, clock, under_way

PLAYERS = "red", "blue", "green"
SERVERS_OWN = pb.TimeOutAndAbort(), pb.EndPause(), pb.Expire(), pb.Void(), pb.GiveBackTime(millis=1)
seeds = pytest.mark.parametrize("seed", range(8))


def delay(random):
    """A request that may win time, and cannot end the game."""
    millis = random.choice([SECOND, MINUTE, DAY // 2, DAY, 20 * DAY])
    pause = pb.Propose(kind=PAUSE.kind, pause_millis=millis)
    gift = pb.GiveTime(seat=random.randrange(3), millis=millis)
    return random.choice([pause, gift, YES, NO, pb.Resume()])


def anything(random):
    others = DRAW, ABORT, pb.RequestTakeback(), pb.GrantTakeback(), pb.SetAutopilot(bot="random")
    return random.choice([delay(random), delay(random), *others, random.choice(SERVERS_OWN)])


def attempt(game, player, command, now=0):
    """The server acts first on whatever is due by then."""
    now = max(now, game.table.time)
    while not game.table.finished and (game.table.pause_end or game.table.deadline) <= now:
        act_as_server(game)
    with suppress(Refusal):
        return game.do(player, command, now)
    return []


def act_as_server(game):
    if end := game.table.pause_end:
        game.do(SERVER, pb.EndPause(), end)
    else:
        game.time_out()


@seeds
@pytest.mark.parametrize("allies", [["red"], ["red", "blue"]])
def test_those_who_stop_moving_lose_in_time_to_a_rival_who_agrees_to_nothing(allies, seed):
    random, rival = Random(seed), PLAYERS[len(allies)]
    game = under_way(*allies, rival, clock=clock(5, 60))
    each = 65 * SECOND + MOST_AMONG_MORE * (len(allies) > 1)
    now = game.table.time
    latest = now + len(allies) * each

    while not game.table.finished:
        assert game.table.deadline <= latest
        now += random.randrange(3 * SECOND)
        attempt(game, random.choice(allies), anything(random), now)
        if not game.table.finished and random.random() < 0.2:
            attempt(game, rival, NO, now)

    result = game.shown().result
    assert (result.reason, result.winners) == ("timed_out", [len(allies)])
    assert not game.table.seating.casual


@seeds
def test_players_who_agree_to_every_delay_still_reach_an_end(seed):
    random, game = Random(seed), under_way(clock=clock(5, 60))
    latest = game.table.deadline + MAX_PAUSED_MILLIS + MOST_BETWEEN_TWO

    for _ in range(400):
        attempt(game, random.choice(PLAYERS[:2]), delay(random))
        for player in PLAYERS[:2]:
            attempt(game, player, YES)
        if game.table.pause_end and random.random() < 0.3:
            act_as_server(game)
    while not game.table.finished:
        act_as_server(game)

    assert game.table.time <= latest
    assert game.table.turns.used.paused_millis > 20 * DAY


@seeds
def test_a_rival_is_asked_for_each_thing_once_a_move_and_hears_ten_proposals_at_most(seed):
    random, game = Random(seed), under_way(clock=clock(bank=600), allow_takebacks=True)
    proposals = 0

    while not game.table.finished and game.table.version < 300:
        asked = Counter()
        for _ in range(30):
            for event in attempt(game, "red", anything(random)):
                if getattr(event, "asked", None):
                    asked[getattr(event, "kind", "takeback")] += 1
                    proposals += isinstance(event, pb.Proposed)
            attempt(game, "blue", random.choice([NO, pb.AnswerTakeback()]))
        assert max(asked.values(), default=0) <= 1
        game.move(random.choice(game.table.position().moves))
        while game.table.waiting_for == 1:
            game.move(random.choice(game.table.position().moves))

    assert 0 < proposals <= MAX_REFUSED
