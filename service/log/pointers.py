"""What a feed's entry says about its commit, for readers that do not fold the game."""

from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.show.games import summarise
from rapsheet.domain.table.state import TableState
from rapsheet.projections.model import players_on_turn
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED
from rapsheet.v1.table_pb2 import PlayerKicked, PlayerLeft, SeatForfeited, SeatReplaced


def pointer_to(commit: Commit) -> FeedPointer:
    """A commit's feed entry. It has the game's summary only if a reader could not infer that."""
    before, after = commit.before, commit.after
    pointer = FeedPointer(
        game_id=after.id, first_version=before.version + 1, last_version=after.version
    )
    if not before.version:
        pointer.summary.CopyFrom(summarise(after))
    elif (
        before.seating != after.seating
        or before.deciding[:1] != after.deciding[:1]
        or (after.turns and _needs_own_summary(before, after))
    ):
        pointer.summary.CopyFrom(summarise(after))
        pointer.previous_status = before.seating.status
        pointer.was_paused = before.seating.pause is not None
        if (previous := before.on_turn) and not previous.autopilot:
            pointer.previous_turn = previous.player_id
        if after.simultaneous:
            pointer.still_waited_for.extend(_still_waited_for(before, after))
        match commit.entries[0].payload:
            case PlayerKicked(player_id=player_id):
                pointer.kicked = player_id
            case SeatForfeited(seat=seat):
                pointer.forfeited_seat = seat
        last = commit.entries[-1].payload
        if isinstance(last, PlayerLeft | SeatReplaced):
            leaver = before.seating.seats[last.seat]
            pointer.left = leaver.player_id if leaver else ""
            pointer.seated = last.player_id if isinstance(last, SeatReplaced) else ""
    return pointer


def is_ending(pointer: FeedPointer) -> bool:
    return pointer.summary.status == GAME_STATUS_FINISHED


def _needs_own_summary(before: TableState, after: TableState) -> bool:
    """Whether a reader would infer a wrong deadline or proposal from the previous summary."""
    if after.turns and after.turns.request is not (before.turns and before.turns.request):
        return True
    restarts = after.config.created.move_timeout_millis
    return bool(after.simultaneous or restarts or before.deadline != after.deadline)


def _still_waited_for(before: TableState, after: TableState) -> list[str]:
    """The players whose turn goes on. A seat that is waited for in a new round has a new turn."""
    if not (before.turns and after.turns):
        return []
    old, new = before.turns.clocks, after.turns.clocks
    seats = [seat for seat in before.deciding if seat in after.deciding and not before.bot_of(seat)]
    holders = [before.seating.seats[seat] for seat in seats if new[seat].turns <= old[seat].turns]
    return [each.player_id for each in holders if each]


def newly_asked(pointer: FeedPointer) -> list[str]:
    """The players to whom a commit makes a proposal."""
    game = pointer.summary
    is_new = game.proposal.request_version >= pointer.first_version
    return [game.seats[seat].player_id for seat in game.proposal.waiting_for] if is_new else []


def new_turns(pointer: FeedPointer) -> list[str]:
    """The players whose turn a commit begins. Several decisions in a row are one turn."""
    game = pointer.summary
    earlier = pointer.still_waited_for if game.simultaneous else [pointer.previous_turn]
    return [player for player in players_on_turn(game) if player not in earlier]
