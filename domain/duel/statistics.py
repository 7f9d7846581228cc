"""What a finished game adds to the statistics: results by Shadow, potion and start player."""

from collections.abc import Iterator, Sequence

from google.protobuf.message import Message

from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.shadows import SHADOWS
from rapsheet.domain.rules import Tally
from rapsheet.games.duel.v1 import duel_pb2 as pb
from rapsheet.v1.game_pb2 import Result


def tally(events: Sequence[Message], result: Result) -> Iterator[Tally]:
    """The start player is that of round 1. A game that nobody won or drew does not count."""
    # Every scenario gives a head start, which would skew the row of its Shadow and its recipe.
    if any(isinstance(e, pb.HeadStartGiven) for e in events):
        return
    prepared = next((e for e in events if isinstance(e, pb.DuelPrepared)), None)
    first_round = next((e for e in events if isinstance(e, pb.RoundStarted)), None)
    is_decided = result.winners or result.reason in ("draw", "agreed_draw")
    if prepared is None or first_round is None or not is_decided:
        return
    if not result.winners:
        column = "draws"
    elif first_round.start_seat in result.winners:
        column = "start_player_wins"
    else:
        column = "second_player_wins"
    for table, row in (
        ("results_by_shadow", SHADOWS[prepared.shadow].name),
        ("results_by_potion", POTIONS[prepared.recipe].name),
        ("results_by_start_player", f"seat {first_round.start_seat}"),
    ):
        yield Tally(table, row, "games")
        yield Tally(table, row, column)
