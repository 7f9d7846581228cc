"""Pairs each RPC in the .proto files with its handler, for every transport."""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

READING_VERBS = "Get", "List", "Describe", "Watch", "Export", "Search"
# The writes that a banned player may make. They need a token to export and to delete their data.
DESPITE_BAN = {"DeletePlayer", "RefreshToken", "RedeemCode", "SignOutEverywhere"}


class Endpoint(NamedTuple):
    service: str
    name: str
    request_type: type[Message]
    response_type: type[Message]
    streams_requests: bool
    streams_responses: bool
    only_reads: bool
    barred_by_ban: bool
    handler: Callable[..., Any]


def find_endpoints() -> list[Endpoint]:
    handlers = {
        name.title().replace("_", ""): function
        for module in _import_modules(f"{__package__}.handlers", "")
        for name, function in vars(module).items()
        if getattr(function, "__module__", "") == module.__name__ and not name.startswith("_")
    }
    return [
        Endpoint(
            service.full_name,
            method.name,
            GetMessageClass(method.input_type),
            GetMessageClass(method.output_type),
            method.client_streaming,
            method.server_streaming,
            method.name.startswith(READING_VERBS),
            not (method.name.startswith(READING_VERBS) or method.name in DESPITE_BAN),
            handlers[method.name],
        )
        for module in _import_modules("rapsheet.v1", "_service_pb2")
        for service in module.DESCRIPTOR.services_by_name.values()
        for method in service.methods
    ]


def _import_modules(package: str, suffix: str) -> list[Any]:
    names = [module.name for module in pkgutil.iter_modules(import_module(package).__path__)]
    return [import_module(f"{package}.{name}") for name in names if name.endswith(suffix)]
