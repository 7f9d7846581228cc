"""GetAnalysis, on a real server."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import pytest

from rapsheet.client import Client
from rapsheet.domain.language import LANGUAGE_HEADER
from rapsheet.service.analysis.analyses import MOST_QUEUED, MOST_QUEUED_BY_ONE
from tests.support.api import play, refusal_of, refused
from tests.support.commands import json_of
from tests.support.plugins import with_games


def short_game(api, random, moves=6, **terms):
    """A game of random moves, which seat 1 resigns."""
    game_id, players = api.start_game(**terms)
    play(game_id, players, random, moves)
    players[1].Resign(game_id=game_id)
    return game_id, players


def test_a_running_game_is_refused_even_to_its_players(api):
    game_id, players = api.start_game()
    for caller in api, *players:
        with refused("FAILED_PRECONDITION", "NOT_FINISHED"):
            caller.GetAnalysis(game_id=game_id)


def test_a_private_game_is_not_found_by_others_even_once_it_is_cached(api, random):
    game_id, players = short_game(api, random, private=True)
    assert players[0].GetAnalysis(game_id=game_id).analysis.chances[-1].win == [1, 0]
    for stranger in api, api.guest():
        with refused("NOT_FOUND", "GAME_NOT_FOUND"):
            stranger.GetAnalysis(game_id=game_id)


def test_a_cached_analysis_is_in_each_callers_language(api, random):
    game_id, _ = short_game(api, random)
    english = api.GetAnalysis(game_id=game_id).analysis

    german = api.GetAnalysis(game_id=game_id, headers=[(LANGUAGE_HEADER, "de")]).analysis

    assert "wins" in english.result.description and "gewinnt" in german.result.description


def test_the_sdk_and_the_command_give_the_same_numbers(api, server, random, tmp_path):
    game_id, _ = short_game(api, random)
    with Client(server.address, timeout=120) as client:
        served = client.get_analysis(game_id)
        (tmp_path / "game.jsonl").write_text(client.export_game(game_id))

    printed = json_of("analyse", tmp_path / "game.jsonl")

    assert [each["win"] for each in printed["chances"]] == [each.win for each in served.chances]
    assert [each["loss"] for each in printed["seats"]] == [each.loss for each in served.seats]


@pytest.mark.slow
def test_a_caller_pays_for_new_analyses_only(start_server, connect, random):
    api = connect(start_server("--analysis-rate", "0.000001"))
    (first, (player, rival)), (second, _) = short_game(api, random), short_game(api, random)
    analysis = player.GetAnalysis(game_id=first)

    with refused("RESOURCE_EXHAUSTED", "RATE_LIMITED") as refusal:
        player.GetAnalysis(game_id=second)

    assert int(refusal.metadata["retry_after_millis"]) > 60_000
    assert player.GetAnalysis(game_id=first) == analysis
    assert rival.GetAnalysis(game_id=second) == player.GetAnalysis(game_id=second)


def test_an_operator_can_turn_it_off(start_server, connect, random):
    api = connect(start_server("--analysis-rate", "0"))
    game_id, _ = short_game(api, random, 0)

    with refused("FAILED_PRECONDITION", "ANALYSIS_DISABLED"):
        api.GetAnalysis(game_id=game_id)


@pytest.fixture
def unruly(start_process, connect, tmp_path):
    env = with_games(
        tmp_path, Path(__file__).parent, waiting="unruly:Waiting", dying="unruly:Dying"
    )
    return connect(start_process(env=env | {"GO_ON": str(tmp_path / "go-on")}))


@pytest.mark.slow
def test_a_crowd_is_bounded_and_holds_up_no_move_and_no_bot(unruly, random, tmp_path, stack):
    games = [short_game(unruly, random, 0, game_type="waiting") for _ in range(MOST_QUEUED + 2)]
    pool = stack.enter_context(ThreadPoolExecutor(2 * MOST_QUEUED))
    stack.callback((tmp_path / "go-on").touch)

    def first_refusal(calls):
        return refusal_of(next(as_completed(calls)).exception()).reason

    greedy, own = unruly.guest(), games[: MOST_QUEUED_BY_ONE + 1]
    calls = [pool.submit(greedy.GetAnalysis, game_id=game_id) for game_id, _ in own]
    assert first_refusal(calls) == "RATE_LIMITED"
    crowd = [pool.submit(by[0].GetAnalysis, game_id=game_id) for game_id, by in games[len(own) :]]
    assert first_refusal(crowd) == "OVERLOADED"

    game_id = greedy.CreateGame(game_type="duel", opponents=["strong"]).game.id
    greedy.JoinGame(game_id=game_id)
    moves = 0
    for update in greedy.WatchGame(game_id=game_id):
        if (game := update.game).legal_moves:
            move = game.legal_moves[0].move
            greedy.SubmitMove(game_id=game_id, expected_version=game.version, move=move)
            if (moves := moves + 1) == 7:  # in its third turn, so the bot has had two
                break
    assert (moves, sum(call.done() for call in calls + crowd)) == (7, 2)

    (tmp_path / "go-on").touch()
    assert sum(not call.exception() for call in calls + crowd) == MOST_QUEUED


@pytest.mark.slow
def test_rules_that_kill_the_process_fail_only_their_own_game(unruly, random):
    dying, _ = short_game(unruly, random, 0, game_type="dying")
    duel, _ = short_game(unruly, random)

    with refused("FAILED_PRECONDITION", "ANALYSIS_FAILED"):
        unruly.GetAnalysis(game_id=dying)

    assert unruly.GetAnalysis(game_id=duel).analysis.chances[-1].win == [1, 0]
