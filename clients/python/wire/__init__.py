"""How a call reaches a server: addresses, channels, retries, errors and message types."""
