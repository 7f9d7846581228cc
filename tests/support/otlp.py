"""An OTLP trace receiver on loopback, over gRPC and HTTP, built on OpenTelemetry's own protos."""

from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import grpc
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as pb
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2_grpc as stubs


class OtlpReceiver(stubs.TraceServiceServicer):
    def __init__(self):
        self.requests = []
        self.headers = {}

    def __enter__(self):
        self._grpc = grpc.server(ThreadPoolExecutor(2))
        stubs.add_TraceServiceServicer_to_server(self, self._grpc)
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _HttpHandler)
        self._http.receiver = self
        self.endpoints = {
            "grpc": f"http://127.0.0.1:{self._grpc.add_insecure_port('127.0.0.1:0')}",
            "http/protobuf": f"http://127.0.0.1:{self._http.server_port}",
        }
        self._grpc.start()
        Thread(target=self._http.serve_forever, args=(0.02,)).start()
        return self

    def __exit__(self, *_):
        self._grpc.stop(0).wait()
        self._http.shutdown()
        self._http.server_close()

    def Export(self, request, context):
        return self.take(request, context.invocation_metadata())

    def take(self, request, headers):
        self.headers = {name.lower(): value for name, value in headers}
        self.requests.append(request)
        return pb.ExportTraceServiceResponse()

    def spans(self):
        return [
            SimpleNamespace(
                name=span.name,
                trace_id=span.trace_id.hex(),
                trace_state=span.trace_state,
                id=span.span_id.hex(),
                parent=span.parent_span_id.hex(),
                failed=span.status.code == span.status.STATUS_CODE_ERROR,
                attributes=_plain(span.attributes),
                resource=_plain(group.resource.attributes),
            )
            for request in self.requests
            for group in request.resource_spans
            for scope in group.scope_spans
            for span in scope.spans
        ]


class _HttpHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        if self.path != "/v1/traces" or self.headers["content-type"] != "application/x-protobuf":
            return self.send_error(404)
        request = pb.ExportTraceServiceRequest.FromString(body)
        self.server.receiver.take(request, self.headers.items())
        self.send_response(200)
        return self.end_headers()


def _plain(attributes):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in attributes}
