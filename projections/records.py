"""Each player's wins, draws and losses, by game type, with private games counted apart."""

from collections.abc import Iterator

from rapsheet.projections.model import Add, Change, Projection, Update, on_record

OUTCOMES = "won", "drawn", "lost"


def fold(update: Update) -> Iterator[Change]:
    game = update.game
    if not on_record(game):
        return
    winners = game.result.winners
    for seat in game.seats:
        if seat.player_id:
            lost = winners or seat.resigned or seat.removed or seat.timed_out or seat.forfeited
            outcome = "won" if seat.seat in winners else "lost" if lost else "drawn"
            yield Add(row(seat.player_id, game.game_type, game.private, outcome))


PROJECTION = Projection("records", 1, fold)


def row(player: str, game_type: str, private: bool, outcome: str) -> str:
    return f"{player}/{game_type}/{'private' if private else 'public'}/{outcome}"
