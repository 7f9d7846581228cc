"""The ports: gRPC, and HTTP with Connect, gRPC-Web, the probes and the web table."""
