"""The RPCs' handlers. Each is registered under its RPC's name with `@rpc`.

A handler takes the backend, the `Call` and the request. One that streams takes its `Stream` too.
"""
