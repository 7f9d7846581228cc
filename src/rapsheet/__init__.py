"""An event-sourced game backend with a gRPC API."""

__version__ = "0.1.0"
