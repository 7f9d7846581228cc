"""The API, independent of any transport: the gateway, the handlers, streams and rate limits."""
