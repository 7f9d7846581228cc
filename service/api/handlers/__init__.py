"""The RPCs' handlers. Each is a function that is named after its RPC: `submit_move`, for one.

A handler takes the `Call` and the request. One that streams takes its `Stream` too.
"""
