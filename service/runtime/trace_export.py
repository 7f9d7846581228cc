"""Sets up the export of traces from the standard `OTEL_*` variables.

The SDK and the exporters are the optional extra `otel`, so they are imported only when asked for.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import entry_points
from typing import TYPE_CHECKING

from opentelemetry import trace

from rapsheet import __version__
from rapsheet.service.core.telemetry import log

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SpanExporter

OTLP_EXPORTERS = {"http/protobuf": "otlp_proto_http", "grpc": "otlp_proto_grpc"}
INSTALL_ADVICE = "Install rapsheet with its extra `otel`"


@contextmanager
def exporting_traces() -> Iterator[bool]:
    """Gives whether tracing is on, and sends the last spans at the end.

    A setting that cannot be followed is a warning and stops no server: platforms set these
    variables for all their programs at once.
    """
    provider = None
    if names := _exporter_names():
        try:
            provider = _provider(names)
        except ImportError as error:
            log.warning(f"Tracing is off. {INSTALL_ADVICE}.", cause=str(error))
        except (ValueError, OSError) as error:
            log.warning("Tracing is off. Check the OTEL_* variables.", cause=str(error))
        else:
            trace.set_tracer_provider(provider)
            log.info("Tracing is on.", exporters=names)
    try:
        yield provider is not None
    finally:
        if provider:
            provider.shutdown()


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip().lower()


def _otlp_variable(name: str) -> str:
    return _variable(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or _variable(f"OTEL_EXPORTER_OTLP_{name}")


def _exporter_names() -> list[str]:
    if _variable("OTEL_SDK_DISABLED") == "true":
        return []
    names = _variable("OTEL_TRACES_EXPORTER") or ("otlp" if _otlp_variable("ENDPOINT") else "")
    return [name for name in names.replace(",", " ").split() if name != "none"]


def _provider(exporter_names: list[str]) -> "TracerProvider":
    import opentelemetry.propagate  # noqa: F401  (it checks OTEL_PROPAGATORS as it is imported)
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    defaults = Resource({"service.name": "rapsheet", "service.version": __version__})
    resource = Resource.create(defaults.merge(OTELResourceDetector().detect()).attributes)
    provider = TracerProvider(resource=resource, shutdown_on_exit=False)
    for exporter in [_exporter(name) for name in exporter_names]:
        provider.add_span_processor(BatchSpanProcessor(exporter))
    return provider


def _exporter(name: str) -> "SpanExporter":
    """Each exporter reads its own variables, such as the endpoint and the headers."""
    if name == "otlp":
        protocol = _otlp_variable("PROTOCOL") or "http/protobuf"
        if protocol not in OTLP_EXPORTERS:
            raise ValueError(f"The protocol is {' or '.join(OTLP_EXPORTERS)}, not {protocol}.")
        name = OTLP_EXPORTERS[protocol]
    for found in entry_points(group="opentelemetry_traces_exporter", name=name):
        exporter: SpanExporter = found.load()()
        return exporter
    error_type = ImportError if name in OTLP_EXPORTERS.values() else ValueError
    raise error_type(f"No exporter {name} is installed.")
