"""Bots that hang, fail or play too much harm no other game."""

from pathlib import Path

import psutil
import pytest

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.table.lobby.create import Terms, arrange
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.games.bots.player import BotPlayer
from rapsheet.service.settings import Settings
from rapsheet.v1.game_pb2 import GAME_STATUS_RUNNING
from rapsheet.v1.table_pb2 import Arrange, SeatHolder
from tests.kit.pig import Pig
from tests.support.api import Api, next_move, refused
from tests.support.observing import log_lines, metric
from tests.support.plugins import with_games
from tests.support.servers import ServerProcess
from tests.support.waiting import eventually
from tests.table.given import NOON, PIG, SEED


class BrokenPig(Pig):
    name = "broken"

    def decide(self, state, seat, move, chance):
        raise KeyError("a bug in the rules")


class ExitingPig(Pig):
    name = "exiting"

    def decide(self, state, seat, move, chance):
        raise SystemExit("a bug in the rules")


@pytest.fixture(scope="module")
def plug_ins(tmp_path_factory):
    return with_games(
        tmp_path_factory.mktemp("site"), Path(__file__).parent, faulty="faulty_pig:FaultyPig"
    )


@pytest.fixture(scope="module")
def faulty(plug_ins):
    options = "--bot-timeout", "0.3"
    with ServerProcess(*options, env=plug_ins) as server, Api(server.address) as api:
        yield server, api


def bots_game(host, game_type, *bots):
    game_id = host.CreateGame(game_type=game_type, seat_count=len(bots)).game.id
    for bot in bots:
        host.AddBot(game_id=game_id, bot=bot)
    return game_id


def result_of(api, game_id):
    return list(api.WatchGame(game_id=game_id))[-1].game.result


@pytest.mark.parametrize("bot", ["hang", "raise", "exit", "illegal"])
def test_a_game_whose_bots_always_fail_is_played_to_its_end(faulty, bot):
    server, api = faulty
    failures = metric(server, "rapsheet_bot_failures_total")

    game_id = bots_game(api.guest(), "faulty", bot, bot)

    assert result_of(api, game_id).reason == "goal"
    assert metric(server, "rapsheet_bot_failures_total") >= failures + 3
    assert {line["bot"] for line in log_lines(server, game_id) if "bot" in line} == {bot}


def test_a_game_whose_rules_always_fail_expires(start_server, connect):
    server = start_server("--idle-expiry", "600", catalog=Catalog([BrokenPig()]))
    game_id = bots_game((api := connect(server)).guest(), "broken", "random", "random")
    eventually(lambda: log_lines(server, "A timer failed."))

    server.clock.advance(600)

    assert result_of(api, game_id).reason == "expired"


def test_rules_that_exit_in_a_move_or_in_a_job_harm_only_their_game(start_server, connect):
    server = start_server(catalog=Catalog([ExitingPig(), Pig()]))
    api = connect(server)
    player, move = next_move(*api.start_game("exiting"))

    with refused("INTERNAL", "INTERNAL"):
        player.SubmitMove(**move)
    bots_game(api.guest(), "exiting", "random", "random")
    eventually(lambda: log_lines(server, "A timer failed."))

    assert result_of(api, bots_game(api.guest(), "pig", "random", "random")).reason == "goal"


def test_a_hung_bot_delays_neither_other_bots_nor_the_shutdown(start_process, connect, plug_ins):
    server = start_process("--bot-timeout", "1h", env=plug_ins)
    api = connect(server)
    hung = [bots_game(api.guest(), "faulty", "hang", "hang") for _ in range(3)]

    assert result_of(api, bots_game(api.guest(), "faulty", "greedy", "greedy")).reason == "goal"
    assert {api.game(game_id).status for game_id in hung} == {GAME_STATUS_RUNNING}

    children = psutil.Process(server.process.pid).children(recursive=True)
    server.stop()
    assert server.process.returncode == 0
    eventually(lambda: not any(map(is_alive, children)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_bots_past_their_hosts_share_slow_down_and_another_hosts_do_not(start_server, connect):
    api = connect(start_server("--bot-rate", "0.25"))  # which allows 5 moves at once
    greedy_host, other_host = api.guest(), api.guest()
    slowed = [bots_game(greedy_host, "duel", "random", "random") for _ in range(40)]
    before = sum(api.game(game_id).version for game_id in slowed)

    other = other_host.CreateGame(game_type="duel", seat_count=2).game.id
    other_host.AddBot(game_id=other, bot="random")
    started = other_host.AddBot(game_id=other, bot="random").game.version
    eventually(lambda: api.game(other).version >= started + 5)

    moved = sum(api.game(game_id).version > started for game_id in slowed)
    assert before >= 40 * started and 0 < moved < 20


def test_games_against_opponents_share_their_players_rate():
    bots = BotPlayer(Settings(bot_rate=0.05), Randomness())  # which allows one move at once

    def wait(player, game_id):
        seats = [SeatHolder(player_id=player), SeatHolder(bot="random")]
        commit = arrange(PIG, game_id, Terms(2), Arrange(seats=seats, start=True), SEED, NOON)
        return bots.reserve_move(commit.after)

    assert [wait("red", "1") > 1, wait("red", "2") > 1, wait("blue", "3") > 1] == [0, 1, 0]
