"""Brings about a rare position through gRPC, for a browser to take over."""

from random import Random

from rapsheet.domain.messages import pack
from rapsheet.domain.rules import Position, Setup
from rapsheet.support.plugins import installed_games
from tests.support.api import unpacked
from tests.support.waiting import eventually

MOST_GAMES = 200


def reach(api, game_type, wanted, bot_name="greedy", **terms):
    """Has bots play until a legal move is `wanted`.

    Returns the game as the player who may make that move sees it, and the players by seat.
    """
    bot, random = installed_games().newest(game_type).rules.bots[bot_name], Random(1)
    for _ in range(MOST_GAMES):
        game_id, players = api.start_game(game_type, **terms)
        described = api.DescribeGameType(game_id=game_id)
        setup = Setup(len(players), unpacked(described.options), unpacked(described.content))
        game = api.game(game_id)
        while game.waiting_for:
            seat = game.waiting_for[0]
            if not game.legal_moves:
                game = players[seat].game(game_id)
            moves = [unpacked(each.move) for each in game.legal_moves]
            if any(map(wanted, moves)):
                return game, players
            move = pack(bot(Position(setup, seat, unpacked(game.view), moves), random))
            request = {"game_id": game_id, "expected_version": game.version, "move": move}
            game = players[seat].SubmitMove(**request).game
    raise AssertionError(f"No such position in {MOST_GAMES} games.")


def event_after(api, game):
    request = {"game_id": game.id, "after_version": game.version}
    return unpacked(eventually(lambda: api.ListEvents(**request).events)[0].payload)
