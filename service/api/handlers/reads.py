"""The calls that read a game."""

from rapsheet.domain.refusal import Invalid, NotNow
from rapsheet.domain.rules import EVERYTHING, Sight
from rapsheet.domain.table.entry import read_entry
from rapsheet.domain.table.lobby.rematch import rematch_id
from rapsheet.domain.table.show.games import add_seat, show_event
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.access import load_readable
from rapsheet.service.api.admin_log import admin_action
from rapsheet.service.api.call import Call
from rapsheet.service.api.receipts import check_version
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.responses import render_game
from rapsheet.service.backend import Backend
from rapsheet.service.games.history import table_at
from rapsheet.service.locales import text
from rapsheet.service.players.scopes import Scope
from rapsheet.v1 import game_service_pb2 as pb

MAX_EVENTS = 1000


@rpc("GetGame")
async def get_game(backend: Backend, call: Call, request: pb.GetGameRequest) -> pb.GetGameResponse:
    game = await load_readable(backend, call, request.game_id)
    head = game.head
    version = request.at_version if request.HasField("at_version") else head.version
    if not version:
        raise Invalid(
            "NO_SUCH_VERSION", text("Versions begin at 1; leave at_version out for the latest.")
        )
    await check_version(backend, head, version, request.at_hash)
    if request.reveal and not head.finished:
        raise NotNow(
            "NOT_FINISHED", text("Secrets open when the game ends; leave reveal out until then.")
        )
    table = await table_at(backend.store.events, game, version)
    sight = EVERYTHING if request.reveal else table.sight_of(call.player_id)
    if request.HasField("as_seat"):
        own = _sight_of_seat(call, table, request.as_seat)
        shown = await render_game(backend, call, game, table, sight if sight.everything else own)
        add_seat(shown, table, request.as_seat, call.language)
    else:
        shown = await render_game(backend, call, game, table, sight)
    if table.finished and shown.HasField("your_seat"):
        successor = rematch_id(table.id)
        shown.rematch_id = successor if await backend.store.events.exists(successor) else ""
    if call.identity.admin:
        await backend.store.profiles.fill_subjects(shown.seats)
    return pb.GetGameResponse(game=shown)


def _sight_of_seat(call: Call, table: TableState, seat: int) -> Sight:
    """Lets a moderator see a seat's secrets, and logs that."""
    with admin_action(call, Scope.MODERATE, "GetGame", game_id=table.id, as_seat=seat):
        if seat >= len(table.seating.seats):
            message = f"Set as_seat from 0 to {len(table.seating.seats) - 1}."
            raise Invalid("NO_SUCH_SEAT", message, field="as_seat")
    return Sight(seat)


@rpc("ListEvents")
async def list_events(
    backend: Backend, call: Call, request: pb.ListEventsRequest
) -> pb.ListEventsResponse:
    if request.page_size > MAX_EVENTS:
        raise Invalid("BAD_PAGE_SIZE", f"Set page_size to {MAX_EVENTS} at most.")
    head = (await load_readable(backend, call, request.game_id, request.invite_code)).head
    after = request.after_version
    await check_version(backend, head, after, request.after_hash)
    last = min(head.version, after + (request.page_size or MAX_EVENTS))
    types, sight = head.config.game_type.events, head.sight_of(call.player_id)
    response = pb.ListEventsResponse(version=head.version)
    pages = backend.store.events.pages(head.id, after + 1, last)  # may refuse, before any wait
    async with backend.store.slicer.queue(last - after):
        async for page in pages:
            entries = [read_entry(stored.record, types) for stored in page]
            response.events.extend(
                [show_event(entry, head.rules, sight, call.language) for entry in entries]
            )
    return response
