"""Describes a game type to a frontend: its terms, its messages and its web table."""

from functools import cache

from google.protobuf.descriptor import Descriptor, FileDescriptor
from google.protobuf.descriptor_pb2 import DescriptorProto, FileDescriptorSet
from google.protobuf.message import Message

from rapsheet.domain.catalog import GameType
from rapsheet.domain.language import translate
from rapsheet.domain.messages import pack
from rapsheet.support.web_tables import BOX, TABLE, web_table_of
from rapsheet.v1.game_service_pb2 import DescribeGameTypeResponse


def describe_type(
    game_type: GameType, options: Message, content: Message, language: str
) -> DescribeGameTypeResponse:
    """All but `content_names`, which only a server knows."""
    rules = game_type.rules
    table = web_table_of(rules)
    return DescribeGameTypeResponse(
        game_type=rules.name,
        title=translate(rules.title, language),
        rules_version=rules.version,
        min_seats=rules.min_seats,
        max_seats=rules.max_seats,
        bots=rules.bots,
        options=pack(options),
        content=pack(content),
        scenarios=rules.scenarios_in(game_type.default_content.message, language),
        descriptors=_descriptors(game_type),
        table_url=table.url_of(TABLE) if table else "",
        box_url=table.url_of(BOX) if table else "",
    )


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
        (copy := descriptors.file.add()).MergeFromString(file.serialized_pb)
        for message in copy.message_type:
            _add_json_names(message, file.message_types_by_name[message.name])
    return descriptors.SerializeToString()


def _add_json_names(message: DescriptorProto, descriptor: Descriptor) -> None:
    """Python's generated code leaves them out, and JavaScript's protobuf cannot do without."""
    for field in message.field:
        field.json_name = descriptor.fields_by_name[field.name].json_name
    for nested in message.nested_type:
        _add_json_names(nested, descriptor.nested_types_by_name[nested.name])
