"""Players by most wins, then fewest games, in public games without a bot."""

from collections.abc import Iterator

from rapsheet.projections.model import (
    SCORE_DIGITS,
    SCORE_ZERO,
    Change,
    Projection,
    Score,
    Update,
    on_record,
)
from rapsheet.v1.query_service_pb2 import Standing

# One score orders by both counts: a win adds this much, and every game subtracts one.
WIN = 10**8


def fold(update: Update) -> Iterator[Change]:
    game = update.game
    if on_record(game) and not game.private and not any(seat.bot for seat in game.seats):
        for seat in game.seats:
            won = seat.seat in game.result.winners
            yield Score(index_prefix(game.game_type), seat.player_id, won * WIN - 1)


PROJECTION = Projection("leaderboard", 1, fold)


def index_prefix(game_type: str) -> str:
    return f"{game_type}/"


def standing(sort_key: str, rank: int) -> Standing:
    minus_wins, games = divmod(SCORE_ZERO - int(sort_key[:SCORE_DIGITS]), WIN)
    player_id = sort_key[SCORE_DIGITS:]
    return Standing(rank=rank, player_id=player_id, games_finished=games, games_won=-minus_wins)
