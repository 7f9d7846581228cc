"""The calls that read a game, a game type or the server."""

from functools import cache

from google.protobuf.descriptor import FileDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from rapsheet import __version__
from rapsheet.domain.catalog import GameType
from rapsheet.domain.messages import pack
from rapsheet.domain.refusal import Invalid, NotNow
from rapsheet.domain.rules import EVERYTHING, Setup
from rapsheet.domain.table.entry import read_entry
from rapsheet.domain.table.present import show_event
from rapsheet.service.api.call import Call, check_version, load_visible, required
from rapsheet.service.api.show import show
from rapsheet.service.backend import Backend
from rapsheet.service.history import table_at
from rapsheet.service.keyring import seal_keys
from rapsheet.v1 import game_service_pb2 as pb

MAX_EVENTS = 1000


async def get_game(backend: Backend, call: Call, request: pb.GetGameRequest) -> pb.GetGameResponse:
    live = await load_visible(backend, call, request.game_id)
    head = live.head
    version = request.at_version if request.HasField("at_version") else head.version
    if not version:
        raise Invalid(
            "NO_SUCH_VERSION", "Versions begin at 1; leave at_version out for the latest."
        )
    await check_version(backend, head, version, request.at_hash)
    if request.reveal and not head.finished:
        raise NotNow(
            "NOT_FINISHED", "Secrets open when the game ends; leave reveal out until then."
        )
    table = await table_at(backend.store.logs, head, version)
    sight = EVERYTHING if request.reveal else table.sight_of(call.player_id)
    return pb.GetGameResponse(game=await show(backend, call, live, table, sight))


async def list_events(
    backend: Backend, call: Call, request: pb.ListEventsRequest
) -> pb.ListEventsResponse:
    if request.page_size > MAX_EVENTS:
        raise Invalid("BAD_PAGE_SIZE", f"Set page_size to {MAX_EVENTS} at most.")
    head = (await load_visible(backend, call, request.game_id, request.invite_code)).head
    after = request.after_version
    await check_version(backend, head, after, request.after_hash)
    last = min(head.version, after + (request.page_size or MAX_EVENTS))
    types, sight = head.config.game_type.events, head.sight_of(call.player_id)
    events = [
        show_event(read_entry(stored.record, types), head.rules, sight)
        async for page in backend.store.logs.pages(head.id, after + 1, last)
        for stored in page
    ]
    return pb.ListEventsResponse(events=events, version=head.version)


async def describe_game_type(
    backend: Backend, call: Call, request: pb.DescribeGameTypeRequest
) -> pb.DescribeGameTypeResponse:
    call.require_reader(backend)
    if request.game_id:
        config = (await load_visible(backend, call, request.game_id)).head.config
        game_type, options, content = config.game_type, config.options, config.content
        rules = game_type.rules
    else:
        game_type = backend.catalog.newest(required(request.game_type, "game_type"))
        rules = game_type.rules
        content = backend.contents.get(rules.name, request.content).message
        options = rules.complete_options(Setup(rules.min_seats, rules.options_type(), content))
    return pb.DescribeGameTypeResponse(
        game_type=rules.name,
        title=rules.title,
        rules_version=rules.version,
        min_seats=rules.min_seats,
        max_seats=rules.max_seats,
        bots=rules.bots,
        options=pack(options),
        content=pack(content),
        content_names=backend.contents.names(rules.name),
        scenarios=rules.scenarios(game_type.default_content.message),
        descriptors=_descriptors(game_type),
    )


async def get_server_info(
    backend: Backend, call: Call, request: pb.GetServerInfoRequest
) -> pb.GetServerInfoResponse:
    return pb.GetServerInfoResponse(
        version=__version__,
        game_types=backend.catalog.names,
        seal_keys=await seal_keys(backend.store, backend.keyring),
        guests=backend.settings.guests,
        reads_need_token=backend.settings.reads_need_token,
    )


@cache
def _descriptors(game_type: GameType) -> bytes:
    """Each file comes after those that it imports, so a client can add them in order."""
    rules, files = game_type.rules, {}

    def add(file: FileDescriptor) -> None:
        for dependency in file.dependencies:
            add(dependency)
        files[file.name] = file

    own = [rules.view_type, rules.options_type, rules.content_type, *rules.move_types]
    for message_type in [*game_type.events.values(), *own]:
        add(message_type.DESCRIPTOR.file)  # type: ignore[arg-type]
    descriptors = FileDescriptorSet()
    for file in files.values():
        descriptors.file.add().MergeFromString(file.serialized_pb)
    return descriptors.SerializeToString()
