"""Brings a game on a test's server to a rare position, without playing there until it turns up.

The test knows the server's seed. So it rehearses the game without a server, with one set of client
seeds after another, and sends the server only the seeds and moves that lead to the position.
"""

from random import Random

from rapsheet.domain.messages import pack
from rapsheet.domain.table.lobby.create import Terms, create
from rapsheet.domain.table.local import LocalTable
from rapsheet.support.plugins import installed_games
from tests.support.api import unpacked
from tests.support.seeds import RANDOMNESS
from tests.support.waiting import eventually

# Of each rehearsal, so that short ways are tried first.
MOVE_LIMITS = [*range(10, 100, 5), *range(100, 400, 50), *range(400, 600)]


def reach_position(api, game_type, wanted, bot_name="greedy", seat_count=2, **terms):
    """Returns the game as the player in a `wanted` position sees it, and the players by seat."""
    players = [api.guest(f"player-{seat}") for seat in range(seat_count)]
    game = players[0].CreateGame(game_type=game_type, seat_count=seat_count, **terms).game
    kind, seed = installed_games().newest(game_type), RANDOMNESS.seed(game.id)
    chosen = Terms(seat_count, options=unpacked(terms["options"]) if "options" in terms else None)
    table = create(kind, game.id, "0", chosen, seed, 0).after
    client_seeds, moves, position = _rehearse(table, kind.rules.bots[bot_name], wanted)

    for player, client_seed in zip(players, client_seeds, strict=True):
        game = player.JoinGame(game_id=game.id, client_seed=client_seed).game
    for seat, move in moves:
        request = {"game_id": game.id, "expected_version": game.version, "move": pack(move)}
        game = players[seat].SubmitMove(**request).game
    game = players[position.seat].game(game.id)
    assert unpacked(game.view) == position.view
    return game, players


def reach(api, game_type, wanted_move, *more, **terms):
    """Like `reach_position`, for a position in which such a move is legal."""
    return reach_position(
        api, game_type, lambda at: any(map(wanted_move, at.moves)), *more, **terms
    )


def chase_with_a_kept_card(api, **terms):
    """A running game's id, the version at which its one card was kept, the holder and the rival."""
    game, players = reach_position(
        api, "chase", lambda at: sum(each.card_count for each in at.view.players) == 1, **terms
    )
    *_, kept = (event for event in api.events(game.id) if event.hidden_parts)
    seat = unpacked(kept.payload).seat
    return game.id, kept.version, players[seat], players[1 - seat]


def event_after(api, game):
    request = {"game_id": game.id, "after_version": game.version}
    return unpacked(eventually(lambda: api.ListEvents(**request).events)[0].payload)


def _rehearse(opened, bot, wanted):
    for limit in MOVE_LIMITS:
        game, moves = LocalTable(opened, (), Random(limit)), []
        client_seeds = [commit.entries[0].payload.client_seed for commit in game.fill_seats()]
        while not game.finished and len(moves) < limit:
            if wanted(position := game.position(game.waiting_for[0])):
                return client_seeds, moves, position
            moves.append((position.seat, move := bot(position, game.random)))
            game.move(position.seat, move)
    raise AssertionError("No game has such a position.")
