// Runs in the page, after grpc-web. It makes the calls that a generated stub makes, with the
// client's default options. Messages stay bytes, for the test to parse.
const client = new exports.GrpcWebClientBase({});

function describe(path, type) {
  const serialise = (request) => new Uint8Array(request);
  return new exports.MethodDescriptor(path, type, Array, Array, serialise, (bytes) => [...bytes]);
}

window.unary = ([server, path, request, metadata]) =>
  client
    .unaryCall(server + path, request, metadata, describe(path, exports.MethodType.UNARY))
    .catch(({ code, message }) => ({ code, message }));

window.watch = ([server, path, request]) => {
  window.watched = { messages: [], code: null };
  const method = describe(path, exports.MethodType.SERVER_STREAMING);
  client
    .serverStreaming(server + path, request, {}, method)
    .on("data", (message) => watched.messages.push(message))
    .on("status", ({ code }) => (watched.code = code));
};
