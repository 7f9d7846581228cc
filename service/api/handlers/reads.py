"""The calls that read or export a game, or describe a game type or the server."""

from collections.abc import AsyncGenerator

from rapsheet import __version__
from rapsheet.domain.audit.export import Header, event_line, header_line, seal_line
from rapsheet.domain.audit.seal import key_id, sign
from rapsheet.domain.refusal import Invalid, NotNow, RulesMissing
from rapsheet.domain.rules import EVERYTHING, Setup, Sight
from rapsheet.domain.table.entry import read_entry, redact
from rapsheet.domain.table.results import CALLED_OFF
from rapsheet.domain.table.show.games import encode_choices, show_event
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.access import admin_action, check_version, load_outline, load_readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.handlers.rematch import latest_rematch
from rapsheet.service.api.responses import render_game
from rapsheet.service.api.streams import Stream
from rapsheet.service.core.errors import HistoryDiverged
from rapsheet.service.games.history import table_at
from rapsheet.service.locales import text
from rapsheet.service.players.tokens import Scope
from rapsheet.support.game_types import describe_type
from rapsheet.v1 import game_service_pb2 as pb

MAX_EVENTS = 1000
MESSAGE_BYTES = 64 * 1024  # a message ends with the line that takes it past this


async def get_game(call: Call, request: pb.GetGameRequest) -> pb.GetGameResponse:
    game = await load_outline(call, request.game_id)
    head = game.head
    if not head.config.game_type.installed:
        # Only a game that was called off is shown without its view. A peer may show any other.
        called_off = head.seating.result and head.seating.result.reason in CALLED_OFF
        if not called_off or request.HasField("at_version"):
            raise RulesMissing(head.rules.name, head.rules.version)
    version = request.at_version if request.HasField("at_version") else head.version
    if not version:
        message = text("Versions begin at 1; leave at_version out for the latest.")
        raise Invalid("NO_SUCH_VERSION", message)
    await check_version(call, head, version, request.at_hash)
    if request.reveal and not head.finished:
        message = text("Secrets open when the game ends; leave reveal out until then.")
        raise NotNow("NOT_FINISHED", message)
    table = await table_at(call.backend.events, game, version, call.meter)
    sight = EVERYTHING if request.reveal else table.sight_of(call.player_id)
    if request.HasField("as_seat"):
        own = _sight_of_seat(call, table, request.as_seat)
        shown = await render_game(call, game, table, sight if sight.everything else own)
        shown.MergeFromString(encode_choices(table, request.as_seat, call.language))
    else:
        shown = await render_game(call, game, table, sight)
    if table.finished and shown.HasField("your_seat"):
        shown.rematch_id = await latest_rematch(call.backend, table.id)
    if request.include_presence and not head.finished:
        shown.away_seats.extend(call.backend.presence.away_seats(table))
    if call.identity.admin:
        await call.backend.profiles.fill_for_admin(shown.seats)
    return pb.GetGameResponse(game=shown)


def _sight_of_seat(call: Call, table: TableState, seat: int) -> Sight:
    """Lets a moderator see a seat's secrets, and logs that."""
    with admin_action(call, Scope.MODERATE, "GetGame", game_id=table.id, as_seat=seat):
        if seat >= len(table.seating.seats):
            message = f"Set as_seat from 0 to {len(table.seating.seats) - 1}."
            raise Invalid("NO_SUCH_SEAT", message, field="as_seat")
    return Sight(seat)


async def list_events(call: Call, request: pb.ListEventsRequest) -> pb.ListEventsResponse:
    backend = call.backend
    if request.page_size > MAX_EVENTS:
        raise Invalid("BAD_PAGE_SIZE", f"Set page_size to {MAX_EVENTS} at most.")
    head = (await load_readable(call, request.game_id, request.invite_code)).head
    after = request.after_version
    await check_version(call, head, after, request.after_hash)
    last = min(head.version, after + (request.page_size or MAX_EVENTS))
    types, sight = head.config.game_type.events, head.sight_of(call.player_id)
    response = pb.ListEventsResponse(version=head.version)
    pages = backend.events.pages(head.id, after + 1, last, meter=call.meter)  # may refuse at once
    async with backend.slicer.queue(last - after):
        async for page in pages:
            entries = [read_entry(stored.record, types) for stored in page]
            shown = [show_event(entry, head.rules, sight, call.language) for entry in entries]
            response.events.extend(shown)
    return response


async def export_game(
    call: Call, request: pb.ExportGameRequest, stream: Stream
) -> AsyncGenerator[pb.ExportGameResponse, None]:
    head = (await load_readable(call, request.game_id)).head
    types, sight = head.config.game_type.events, head.sight_of(call.player_id)
    lines, size, last_hash = [header_line(Header(head.id, head.rules.name))], 0, b""
    async for page in call.backend.events.pages(head.id, 1, head.version, meter=call.meter):
        for stored in page:
            lines.append(event_line(redact(read_entry(stored.record, types), sight)))
            size, last_hash = size + len(lines[-1]), stored.record.hash
            if size >= MESSAGE_BYTES:
                yield pb.ExportGameResponse(lines=lines)
                lines, size = [], 0
    if last_hash != head.head_hash:
        raise HistoryDiverged(head.version)
    seal = sign(call.backend.keyring.seal_key, head.id, head.version, head.head_hash)
    yield pb.ExportGameResponse(lines=[*lines, seal_line(seal)])


async def describe_game_type(
    call: Call, request: pb.DescribeGameTypeRequest
) -> pb.DescribeGameTypeResponse:
    call.require_reader()
    if request.game_id:
        config = (await load_readable(call, request.game_id)).head.config
        game_type, options, content = config.game_type, config.options, config.content
        rules = game_type.rules
    else:
        game_type = call.game_type(request.game_type)
        rules = game_type.rules
        content = call.backend.content.get(rules.name, request.content).message
        options = rules.complete_options(Setup(rules.min_seats, rules.options_type(), content))
    description = describe_type(game_type, options, content, call.language)
    description.content_names.extend(call.backend.content.names(rules.name))
    return description


async def get_server_info(call: Call, request: pb.GetServerInfoRequest) -> pb.GetServerInfoResponse:
    backend = call.backend
    current = backend.keyring.seal_public_key
    keys = await backend.signing_keys.public_seal_keys() | {key_id(current): current}
    info = pb.GetServerInfoResponse(
        version=__version__,
        game_types=backend.offer.names,
        disabled_game_types=[n for n in backend.catalog.names if n not in backend.offer.names],
        seal_keys=[
            pb.SealKey(key_id=k, public_key=key, current=key == current) for k, key in keys.items()
        ],
        guests=backend.settings.guests,
        reads_need_token=backend.settings.reads_need_token,
        player_tables_disabled=not backend.settings.player_tables,
        issuer=backend.settings.issuer_client_id and backend.settings.issuer,
        issuer_client_id=backend.settings.issuer_client_id,
    )
    info.time.FromMilliseconds(backend.clock.now())
    return info
