"""The call that exports a game."""

from collections.abc import AsyncGenerator

from rapsheet.domain.audit.export import Header, event_line, header_line, seal_line
from rapsheet.domain.audit.seal import sign
from rapsheet.domain.table.entry import read_entry, redact
from rapsheet.service.api.access import load_readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.streams import Stream
from rapsheet.service.backend import Backend
from rapsheet.service.core.errors import HistoryDiverged
from rapsheet.v1 import game_service_pb2 as pb

MESSAGE_BYTES = 64 * 1024  # a message ends with the line that takes it past this


@rpc("ExportGame")
async def export_game(
    backend: Backend, call: Call, request: pb.ExportGameRequest, stream: Stream
) -> AsyncGenerator[pb.ExportGameResponse, None]:
    head = (await load_readable(backend, call, request.game_id)).head
    types, sight = head.config.game_type.events, head.sight_of(call.player_id)
    lines, size, last_hash = [header_line(Header(head.id, head.rules.name))], 0, b""
    async for page in backend.store.events.pages(head.id, 1, head.version):
        for stored in page:
            lines.append(event_line(redact(read_entry(stored.record, types), sight)))
            size, last_hash = size + len(lines[-1]), stored.record.hash
            if size >= MESSAGE_BYTES:
                yield pb.ExportGameResponse(lines=lines)
                lines, size = [], 0
    if last_hash != head.head_hash:
        raise HistoryDiverged(head.version)
    seal = sign(backend.keyring.seal_key, head.id, head.version, head.head_hash)
    yield pb.ExportGameResponse(lines=[*lines, seal_line(seal)])
