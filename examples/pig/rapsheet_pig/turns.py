"""A read model: how often each player has banked each number of points."""

from collections.abc import Iterator

from rapsheet.projections.model import Add, Change, Projection, Update, on_record
from rapsheet.v1.game_pb2 import GameSummary
from rapsheet_pig.pig_pb2 import TurnEnded


def counts(game: GameSummary) -> bool:
    return game.game_type == "pig" and on_record(game)


def fold(update: Update) -> Iterator[Change]:
    for event in update.log.events if update.log else ():
        if isinstance(event, TurnEnded) and (player := update.game.seats[event.seat].player_id):
            yield Add(f"{player}/{event.banked:03}")


PROJECTION = Projection("pig-turns", 1, fold, needs_log=counts, public=True)
