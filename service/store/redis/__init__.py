"""The Redis client: connections, topology and key names."""
