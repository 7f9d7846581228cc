"""GetAnalysis, on a real server."""

from tests.support.api import play, refused


def short_game(api, random, moves=6, **terms):
    """A Duel of random moves, which seat 1 resigns."""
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
