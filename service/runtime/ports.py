"""Opens listening sockets, with a clear error if a port cannot be used."""

import socket
import ssl
import sys

from rapsheet.service.core.errors import StartupError
from rapsheet.service.settings import Settings

BACKLOG = 2048


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def listen(host: str, port: int, option: str, shared: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG, reuse_port=shared)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise StartupError(
            f"Cannot listen on {join_address(host, port)}: {cause}. "
            f"Stop what is using it, or give another {option} or --host."
        ) from None


def claim_ports(settings: Settings) -> Settings:
    """Checks the ports and the certificate before anything starts, and picks workers' ports."""
    _check_certificate(settings)
    if settings.workers > 1 and sys.platform != "linux":
        raise StartupError(
            "--workers needs Linux: here, one worker would get every connection. "
            "Leave it out, or run several servers on one --redis, each with its own ports."
        )
    with (
        listen(settings.host, settings.port, "--port") as grpc,
        listen(settings.host, settings.http_port, "--http-port") as http,
    ):
        if settings.workers == 1:
            return settings  # a single server binds port 0 itself, so nobody can take it first
        ports = {"port": grpc.getsockname()[1], "http_port": http.getsockname()[1]}
    return settings.model_copy(update=ports)


def _check_certificate(settings: Settings) -> None:
    if settings.tls_cert:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
        except OSError as error:
            message = f"--tls-cert and --tls-key are not a readable PEM pair: {error.strerror}."
            raise StartupError(message) from None
