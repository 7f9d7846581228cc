"""The gRPC port, with health and reflection."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Any, NoReturn

import grpc
from google.protobuf import descriptor_pool
from google.rpc.status_pb2 import Status
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from grpc_status import rpc_status

from rapsheet.domain.messages import pack
from rapsheet.domain.refusal import Refusal
from rapsheet.service.api.endpoints import Endpoint
from rapsheet.service.api.gateway import Gateway, RequestMetadata
from rapsheet.service.api.outcomes import error_info, status_code
from rapsheet.service.core.errors import StartupError
from rapsheet.service.transport import limits
from rapsheet.service.transport.headers import combine

Context = grpc.aio.ServicerContext[bytes, bytes]

LIVENESS = "liveness"
OPTIONS = {
    # Clients ping every 30 s; by default a server hangs up on more than one in five minutes.
    "grpc.http2.min_ping_interval_without_data_ms": 10_000,
    "grpc.keepalive_permit_without_calls": 1,
    # A client that has gone silent is dropped within 40 s.
    "grpc.keepalive_time_ms": 20_000,
    "grpc.keepalive_timeout_ms": 20_000,
    "grpc.http2.ping_timeout_ms": 20_000,
    "grpc.server_handshake_timeout_ms": limits.HANDSHAKE_SECONDS * 1000,
    "grpc.max_connection_idle_ms": limits.IDLE_SECONDS * 1000,
    # Between these two, 8 and 16 KiB by default, gRPC refuses calls at random.
    "grpc.max_metadata_size": limits.MAX_HEADER_BYTES,
    "grpc.absolute_max_metadata_size": limits.MAX_HEADER_BYTES,
    # Requests are small, so probing for bandwidth only adds a ping to many of them.
    "grpc.http2.bdp_probe": 0,
    "grpc.enable_channelz": 0,
}


class _PoolWithMethods:
    """The default descriptor pool, but it also finds methods, which `grpcurl describe` asks for."""

    def __getattr__(self, name: str) -> Any:
        return getattr(descriptor_pool.Default(), name)

    def FindFileContainingSymbol(self, symbol: str) -> Any:
        with suppress(KeyError):
            return self.FindMethodByName(symbol).containing_service.file
        return descriptor_pool.Default().FindFileContainingSymbol(symbol)


class GrpcServer:
    def __init__(self, gateway: Gateway) -> None:
        settings = gateway.backend.settings
        self._gateway = gateway
        self._addresses = limits.Addresses()
        options = OPTIONS | {
            # With SO_REUSEPORT, a second server would silently share the port.
            "grpc.so_reuseport": int(settings.workers > 1),
            "grpc.max_allowed_incoming_connections": limits.connections_per_port(),
            # By default calls are cancelled once 1,000 wait, as they do when watchers reconnect.
            "grpc.server.max_pending_requests": settings.max_streams + 1000,
            "grpc.server.max_pending_requests_hard_limit": 2 * (settings.max_streams + 1000),
        }
        self._server = grpc.aio.server(options=list(options.items()))
        self._health = health.aio.HealthServicer()
        services: dict[str, dict[str, Any]] = defaultdict(dict)
        for endpoint in gateway.endpoints:
            services[endpoint.service][endpoint.name] = self._handler(endpoint)
        self._services = list(services)
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(*service) for service in services.items()]
        )
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        listed = [*services, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(listed, self._server, _PoolWithMethods())  # type: ignore[arg-type]

    async def start(self, address: str) -> int:
        """Listens on HOST:PORT, and returns the port."""
        settings = self._gateway.backend.settings
        try:
            if settings.tls_cert and settings.tls_key:
                pair = settings.tls_key.read_bytes(), settings.tls_cert.read_bytes()
                port = self._server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
            else:
                port = self._server.add_insecure_port(address)
        except RuntimeError:
            raise StartupError(f"Cannot listen on {address}; give another --port.") from None
        await self._health.set(LIVENESS, health_pb2.HealthCheckResponse.SERVING)
        await self.report_readiness()
        await self._server.start()
        return port

    async def report_readiness(self) -> None:
        statuses, ready = health_pb2.HealthCheckResponse, self._gateway.ready
        for service in ["", *self._services]:
            await self._health.set(service, statuses.SERVING if ready else statuses.NOT_SERVING)

    async def stop(self) -> None:
        # A short grace lets the last answers leave. A health watch would never end by itself.
        await self._server.stop(grace=0.5)

    def _handler(self, endpoint: Endpoint) -> Any:
        gateway = self._gateway

        async def answer(data: bytes, context: Context) -> bytes:
            try:
                response = await gateway.answer(endpoint, data, self._metadata(context))
            except Refusal as refusal:
                await _abort(context, refusal)
            return response.SerializeToString()

        async def stream(data: bytes | AsyncIterator[bytes], context: Context) -> None:
            responses = gateway.stream(endpoint, data, self._metadata(context))
            try:
                async with aclosing(responses):
                    async for response in responses:
                        await context.write(response)
            except Refusal as refusal:
                await _abort(context, refusal)
            except asyncio.CancelledError as cancelled:
                if cancelled.args and isinstance(cancelled.args[0], Refusal):
                    await _abort(context, cancelled.args[0])
                raise
            except grpc.aio.InternalError:
                pass  # the caller hung up during a write

        if endpoint.streams_requests:
            return grpc.stream_stream_rpc_method_handler(stream)
        if endpoint.streams_responses:
            return grpc.unary_stream_rpc_method_handler(stream)
        return grpc.unary_unary_rpc_method_handler(answer)

    def _metadata(self, context: Context) -> RequestMetadata:
        lines: Any = context.invocation_metadata() or ()
        headers = combine(lines)
        peer, forwarded_for = limits.grpc_peer(context.peer()), headers.get("x-forwarded-for")
        address = self._addresses.of_caller(peer, forwarded_for)
        return RequestMetadata(address, context.time_remaining(), headers)


async def _abort(context: Context, refusal: Refusal) -> NoReturn:
    code, details = status_code(refusal), [pack(error_info(refusal))]
    status = rpc_status.to_status(Status(code=code, message=refusal.message, details=details))
    try:
        await context.abort(status.code, status.details, status.trailing_metadata)
    except grpc.aio.InternalError:  # the caller has just hung up, which gRPC would log as an error
        raise asyncio.CancelledError from None
    except grpc.aio.AbortError as aborted:
        asyncio.get_running_loop().call_soon(_drop_tracebacks, aborted, refusal)
        raise


def _drop_tracebacks(*errors: Exception) -> None:
    """Frees a refused call now. Its errors and frames form cycles, which slow a flooded server."""
    for error in errors:
        error.__traceback__ = error.__context__ = None
