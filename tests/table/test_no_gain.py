"""Whatever one player sends while the other does nothing, it gains them no time and no new roll."""

from contextlib import suppress
from random import Random

import pytest

from rapsheet.domain.refusal import Refusal
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import table_pb2 as pb
from tests.table.given import SECOND, Given, clock

REQUESTS = (
    *[pb.RequestTakeback()] * 4,
    pb.AnswerTakeback(accept=True),
    pb.SetAutopilot(bot="random"),
    *[pb.SetAutopilot()] * 3,
    pb.GiveBackTime(millis=1),
    pb.TimeOut(),
)


@pytest.mark.parametrize("name", ["chase", "duel"])
@pytest.mark.parametrize("seed", range(10))
def test_a_player_alone_gains_nothing(name, seed):
    random, game_type = Random(seed), installed_games().newest(name)
    terms = {"clock": clock(5, 60, 10), "allow_autopilot": True, "allow_takebacks": True}
    game = Given(2, "red", "blue", game_type=game_type, **terms)
    for _ in range(random.randrange(40)):
        game.move(random.choice(game.table.position().moves))
    seat, latest = game.table.waiting_for, game.table.deadline + 10 * SECOND  # with one increment
    player, draws_at = ("red", "blue")[seat], {}

    for _ in range(150):
        table = game.table
        draws_at[table.version] = table.draws
        moving = seat in table.deciding and random.random() < 0.5
        command = random.choice(table.position().moves if moving else REQUESTS)
        with suppress(Refusal):
            last = game.do(player, command, table.time + random.randrange(SECOND))[-1]
            if isinstance(last, pb.TakenBack):
                assert draws_at.get(last.to_version, table.draws) == table.draws
        assert (game.table.deadline_of(seat) or 0) <= latest
