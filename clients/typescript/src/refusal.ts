import { Code, ConnectError } from "@connectrpc/connect";
import { ErrorInfoSchema } from "./gen/google/rpc/error_info_pb.js";

/** A call that was turned down, or got no answer. The message says what to do about it. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: Code,
    /** Stable, such as `ILLEGAL_MOVE`. `NO_ANSWER` means that no server was reached. */
    readonly reason: string,
    message: string,
    readonly metadata: Readonly<Record<string, string>> = {},
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

// Codes that are a definite answer even without an ErrorInfo, as from a proxy. Transports use
// the other codes, each in its own way, for a broken connection.
const DEFINITE = new Map([
  [Code.InvalidArgument, "MALFORMED"],
  [Code.Unimplemented, "UNIMPLEMENTED"],
  [Code.Unauthenticated, "UNAUTHENTICATED"],
  [Code.PermissionDenied, "PERMISSION_DENIED"],
  [Code.NotFound, "NOT_FOUND"],
  [Code.ResourceExhausted, "RESOURCE_EXHAUSTED"],
]);

/** Whether only this token is over, so that a newer one of the same player would do. */
export const endsToken = ({ reason }: Refusal) => ["TOKEN_EXPIRED", "SIGNED_OUT"].includes(reason);

/** The refusal that a transport's error stands for. An interceptor sees the raw error. */
export function asRefusal(cause: unknown): Refusal {
  if (cause instanceof Refusal) return cause;
  const error = ConnectError.from(cause);
  const [info] = error.findDetails(ErrorInfoSchema);
  const reason = info?.reason ?? DEFINITE.get(error.code);
  if (reason) return new Refusal(error.code, reason, error.rawMessage, info?.metadata, { cause });
  if (error.rawMessage.includes("not in the type registry")) {
    const advice = "Give the transport `useBinaryFormat: true`, or `jsonOptions: { registry }`";
    const message = `${advice}: ${error.rawMessage}.`;
    return new Refusal(Code.Internal, "UNKNOWN_TYPE", message, {}, { cause });
  }
  return noAnswer(error.rawMessage, { cause });
}

export function noAnswer(why: string, options?: ErrorOptions): Refusal {
  return new Refusal(Code.Unavailable, "NO_ANSWER", `No server answers: ${why}.`, {}, options);
}
