"""The API's handlers, which know no transport.

Each RPC is the function of that name, in snake case, in one of these modules. It takes the backend,
the call and the request; one that streams takes its `Stream` too.
"""
