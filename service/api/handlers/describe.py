"""The calls that describe a game type or the server."""

from functools import cache

from google.protobuf.descriptor import FileDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from rapsheet import __version__
from rapsheet.domain.catalog import GameType
from rapsheet.domain.language import translate
from rapsheet.domain.messages import pack
from rapsheet.domain.rules import Setup
from rapsheet.service.api.access import load_readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.validation import required
from rapsheet.service.backend import Backend
from rapsheet.service.players.keyring import seal_keys
from rapsheet.v1 import game_service_pb2 as pb


@rpc("DescribeGameType")
async def describe_game_type(
    backend: Backend, call: Call, request: pb.DescribeGameTypeRequest
) -> pb.DescribeGameTypeResponse:
    call.require_reader(backend.settings)
    if request.game_id:
        config = (await load_readable(backend, call, request.game_id)).head.config
        game_type, options, content = config.game_type, config.options, config.content
        rules = game_type.rules
    else:
        game_type = backend.catalog.newest(required(request.game_type, "game_type"))
        rules = game_type.rules
        content = backend.content.get(rules.name, request.content).message
        options = rules.complete_options(Setup(rules.min_seats, rules.options_type(), content))
    return pb.DescribeGameTypeResponse(
        game_type=rules.name,
        title=translate(rules.title, call.language),
        rules_version=rules.version,
        min_seats=rules.min_seats,
        max_seats=rules.max_seats,
        bots=rules.bots,
        options=pack(options),
        content=pack(content),
        content_names=backend.content.names(rules.name),
        scenarios=rules.scenarios_in(game_type.default_content.message, call.language),
        descriptors=_descriptors(game_type),
    )


@rpc("GetServerInfo")
async def get_server_info(
    backend: Backend, call: Call, request: pb.GetServerInfoRequest
) -> pb.GetServerInfoResponse:
    info = pb.GetServerInfoResponse(
        version=__version__,
        game_types=backend.catalog.names,
        seal_keys=await seal_keys(backend.store, backend.keyring),
        guests=backend.settings.guests,
        reads_need_token=backend.settings.reads_need_token,
        player_tables_disabled=not backend.settings.player_tables,
    )
    info.time.FromMilliseconds(backend.clock.now())
    return info


@cache
def _descriptors(game_type: GameType) -> bytes:
    """The game's .proto descriptors, each after its imports, so a client can add them in order."""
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
