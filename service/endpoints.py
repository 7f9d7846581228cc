"""Pairs each RPC in the .proto files with its handler, for every front end."""

import pkgutil
import re
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from rapsheet import v1
from rapsheet.service import api


class Endpoint(NamedTuple):
    service: str
    name: str
    request_type: type[Message]
    response_type: type[Message]
    streams_requests: bool
    streams_responses: bool
    handler: Callable[..., Any]


def find_endpoints() -> list[Endpoint]:
    handlers = {
        name: value
        for module in _modules(api, "")
        for name, value in vars(module).items()
        if getattr(value, "__module__", None) == module.__name__
    }
    return [
        Endpoint(
            service.full_name,
            method.name,
            GetMessageClass(method.input_type),
            GetMessageClass(method.output_type),
            method.client_streaming,
            method.server_streaming,
            handlers[re.sub(r"(?<!^)(?=[A-Z])", "_", method.name).lower()],
        )
        for module in _modules(v1, "_service_pb2")
        for service in module.DESCRIPTOR.services_by_name.values()
        for method in service.methods
    ]


def _modules(package: Any, suffix: str) -> list[Any]:
    names = [module.name for module in pkgutil.iter_modules(package.__path__)]
    return [import_module(f"{package.__name__}.{name}") for name in names if name.endswith(suffix)]
