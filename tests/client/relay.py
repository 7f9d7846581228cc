"""A real gRPC server that passes calls on to another, and may meddle with the answers."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import grpc
from google.protobuf import descriptor_pool
from google.protobuf.message_factory import GetMessageClass


class Cut(Exception):
    """Raised by `meddle`: the answer is lost, and the caller sees UNAVAILABLE."""


class Relay(grpc.GenericRpcHandler):
    """Set `meddle` to a function of a method's name and a response, which it may change."""

    def __init__(self, upstream, credentials=None):
        self.meddle = lambda name, response: None
        self.requests = []  # (method name, request)
        self._channel = grpc.insecure_channel(upstream)
        self._server = grpc.server(ThreadPoolExecutor(16), [self])
        port = (
            self._server.add_secure_port("127.0.0.1:0", credentials)
            if credentials
            else self._server.add_insecure_port("127.0.0.1:0")
        )
        self.address = f"127.0.0.1:{port}"

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop(0).wait()
        self._channel.close()

    def sent(self, name):
        return [request for method, request in self.requests if method == name]

    def service(self, details):
        method = descriptor_pool.Default().FindMethodByName(details.method[1:].replace("/", "."))
        request_type, response_type = map(GetMessageClass, (method.input_type, method.output_type))
        # On the wire, every call is a stream in both directions.
        upstream = self._channel.stream_stream(
            details.method, request_type.SerializeToString, response_type.FromString
        )

        def noted(requests):
            with suppress(grpc.RpcError):  # the caller hung up
                for request in requests:
                    self.requests.append((method.name, request))
                    yield request

        def handle(requests, context):
            token = [pair for pair in context.invocation_metadata() if pair.key == "authorization"]
            call = upstream(noted(requests), metadata=token)
            context.add_callback(call.cancel)
            try:
                for response in call:
                    self.meddle(method.name, response)
                    yield response
            except Cut:
                context.abort(grpc.StatusCode.UNAVAILABLE, "cut")
            except grpc.RpcError as error:
                context.set_trailing_metadata(error.trailing_metadata() or ())
                context.abort(error.code(), error.details())

        return grpc.stream_stream_rpc_method_handler(
            handle, request_type.FromString, response_type.SerializeToString
        )
