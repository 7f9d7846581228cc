"""Relays to a real server: one that may change gRPC answers, and one that may drop bytes."""

import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Thread

import grpc
from google.protobuf import descriptor_pool
from google.protobuf.message_factory import GetMessageClass
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status


class Cut(Exception):
    """Raised by `meddle`: the answer is lost, and the caller sees UNAVAILABLE."""


class Refuse(Exception):
    """Raised by `meddle`: the caller gets this refusal in place of the answer."""

    def __init__(self, code, reason, **metadata):
        status = status_pb2.Status(code=grpc.StatusCode[code].value[0], message=reason)
        status.details.add().Pack(error_details_pb2.ErrorInfo(reason=reason, metadata=metadata))
        self.status = rpc_status.to_status(status)


def later_deadline_in_heartbeats(name, response):
    """For `meddle`: what a server sends once it has restarted a deadline, here by a minute."""
    if name in ("Play", "WatchGame") and not response.events and response.game.HasField("deadline"):
        response.game.deadline.seconds += 60


class Relay(grpc.GenericRpcHandler):
    """Set `meddle` to a function of a method's name and a response, which it may change."""

    def __init__(self, upstream, credentials=None):
        self.meddle = lambda name, response: None
        self.requests = []  # (method name, request)
        self.answered = Counter()  # messages, by method name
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
                    self.answered[method.name] += 1
                    yield response
            except Refuse as refusal:
                context.abort_with_status(refusal.status)
            except Cut:
                context.abort(grpc.StatusCode.UNAVAILABLE, "cut")
            except grpc.RpcError as error:
                context.set_trailing_metadata(error.trailing_metadata() or ())
                context.abort(error.code(), error.details())

        return grpc.stream_stream_rpc_method_handler(
            handle, request_type.FromString, response_type.SerializeToString
        )


class TcpRelay:
    """Passes bytes on to a server until `swallowing` is set, and then drops them without a word."""

    def __init__(self, upstream):
        self.swallowing = False
        self._upstream = upstream.rpartition(":")[::2]
        self._sockets = [socket.create_server(("127.0.0.1", 0))]
        self.address = f"127.0.0.1:{self._sockets[0].getsockname()[1]}"

    def __enter__(self):
        Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for each in self._sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):  # closed at the end of the test
            while True:
                pair = self._sockets[0].accept()[0], socket.create_connection(self._upstream)
                self._sockets += pair
                for ends in (pair, pair[::-1]):
                    Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if not self.swallowing:
                    target.sendall(data)
