import json

import pytest

from rapsheet.domain.catalog import GameType
from rapsheet.domain.table.state import SERVER
from rapsheet.service.core.errors import StartupError
from rapsheet.service.dev.recipe import Recipe, from_export, replay, without_last_move
from rapsheet.testing import LocalGame
from rapsheet.v1.game_pb2 import ON_EXPIRY_BOT
from rapsheet.v1.table_pb2 import AddBot, Join, RequestTakeback, Void
from tests.audit.logs import Header, Log, played
from tests.kit.pig import Pig, pb
from tests.table.given import GAME_ID, HOST, PIG, Given, clock

BLANK = Recipe("", 0, 0, None, "")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def test_a_game_with_a_bot_a_clock_and_a_takeback_is_made_again(path):
    game = Given(2, allow_takebacks=True, clock=clock(per_turn=30, on_expiry=ON_EXPIRY_BOT))
    game.do(HOST, Join())
    game.do(HOST, AddBot(bot="greedy"))
    game.move(pb.Roll(), after=5)
    game.do(HOST, RequestTakeback())
    game.time_out()
    game.move()
    before = game.table
    game.do(SERVER, Void())
    path.write_text(Log(Header(GAME_ID, "pig"), game.entries).text())

    recipe = from_export(BLANK, path, before.version)
    *_, first, unseating = replay(recipe, PIG).commits

    assert first.before.head_hash == before.head_hash
    assert unseating.after.bot_seat is None
    undone = without_last_move((*recipe.moves, unseating.entries[0].record))
    assert undone == recipe.moves[:-1]


def test_rules_that_raise_end_the_replay_with_their_traceback(path):
    class Broken(Pig):
        def decide(self, state, seat, move, chance):
            return super().decide(state, seat, move, chance) if seat == 0 else 1 / 0

    game = LocalGame(Pig)
    game.play_out()
    game.export(path)

    commits, held, objection = replay(from_export(BLANK, path, None), GameType(Broken()))

    assert held > 0 and commits[-1].after.deciding == (1,)
    assert "ZeroDivisionError" in objection


@pytest.mark.parametrize(
    ("lines", "at", "says"),
    [
        (lambda log: [], None, "it is empty"),
        (lambda log: log.lines()[:9], None, "it is cut off"),
        (lambda log: log.lines()[:5] + log.lines()[6:], None, "event 5 does not match its hash"),
        (lambda log: log.running().lines(), None, "lacks the seed"),
        (lambda log: log.up_to(2).lines(), None, "never started"),
        (lambda log: log.lines(), 10_000, "it has versions 1 to"),
    ],
)
def test_a_bad_export_is_named(path, lines, at, says):
    path.write_text("\n".join(map(json.dumps, lines(played("duel")))))

    with pytest.raises(StartupError, match=f"game.jsonl: .*{says}"):
        from_export(BLANK, path, at)
