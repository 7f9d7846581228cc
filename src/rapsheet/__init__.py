"""An event-sourced game backend with a gRPC API."""

__version__ = "0.3.0"
