import { create, type Message, toBinary } from "@bufbuild/protobuf";
import type { Transport } from "@connectrpc/connect";
import { Backoff } from "./backoff.js";
import { parseGameId, parseInviteCode, parseToken } from "./pasted.js";
import { asRefusal, endsToken, type Refusal } from "./refusal.js";

const MAX_FRESHNESS_TOKENS = 256;

/** A bearer token, or a function that gives the current one before each attempt. */
export type Token = string | (() => string | Promise<string>);

export interface Session {
  token: Token;
  language: string;
  readonly freshnessTokens: Map<string, string>;
  readonly timeoutMs: number;
  readonly patienceMs: number;
}

interface RequestFields extends Message {
  commandId?: string;
  gameId?: string;
  inviteCode?: string;
  clientSeed?: Uint8Array;
  freshnessTokens?: string[];
}

interface WriteResponse extends Message {
  game?: { id: string };
  freshnessToken?: string;
}

/** Adds the session to every call, and repeats a unary one until its outcome is known. */
export function withSession(inner: Transport, session: Session): Transport {
  return {
    async unary(method, signal, timeoutMs, header, input, values) {
      const request = create(method.input, { ...input, $typeName: undefined });
      fillIn(request, session);
      toBinary(method.input, request); // a bad field fails here, and not as a broken connection
      const limitMs = timeoutMs ?? session.timeoutMs;
      const backoff = new Backoff(session.patienceMs, signal);
      for (;;) {
        signal?.throwIfAborted();
        const { token } = session;
        const headers = await withHeaders(header, token, session.language);
        try {
          const response = await inner.unary(method, signal, limitMs, headers, request, values);
          storeFreshnessToken(response.message, session.freshnessTokens);
          return response;
        } catch (error) {
          const refusal = asRefusal(error);
          if (endsToken(refusal) && session.token && token !== session.token) continue;
          if (!forgetLostWrites(refusal, request, session)) await backoff.pauseOrThrow(refusal);
        }
      }
    },

    async stream(method, signal, timeoutMs, header, input, values) {
      const headers = await withHeaders(header, session.token, session.language);
      try {
        const response = await inner.stream(method, signal, timeoutMs, headers, input, values);
        return { ...response, message: withRefusals(response.message) };
      } catch (error) {
        throw asRefusal(error);
      }
    },
  };
}

/** Returns a random command id. Calls make their own; pass one to repeat it after a restart. */
export function newCommandId(): string {
  return Array.from(randomBytes(16), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function newClientSeed(): Uint8Array {
  return randomBytes(32);
}

function fillIn(request: RequestFields, session: Session): void {
  if (request.gameId) {
    const { gameId, inviteCode } = request;
    if (inviteCode !== undefined) request.inviteCode = parseInviteCode(inviteCode, gameId);
    request.gameId = parseGameId(gameId);
  }
  if (request.commandId === "") request.commandId = newCommandId();
  if (request.clientSeed?.length === 0) request.clientSeed = newClientSeed();
  if (request.freshnessTokens?.length === 0) {
    request.freshnessTokens = [...session.freshnessTokens.values()];
  }
}

function storeFreshnessToken(
  { game, freshnessToken }: WriteResponse,
  tokens: Map<string, string>,
): void {
  if (!game || !freshnessToken) return;
  tokens.delete(game.id); // so that the map stays ordered by last write
  tokens.set(game.id, freshnessToken);
  for (const oldest of tokens.keys()) {
    if (tokens.size <= MAX_FRESHNESS_TOKENS) break;
    tokens.delete(oldest);
  }
}

/** Drops the freshness tokens if the store has lost a write, or every query would fail. */
function forgetLostWrites(refusal: Refusal, request: RequestFields, session: Session): boolean {
  if (refusal.reason !== "HISTORY_DIVERGED" || !request.freshnessTokens?.length) return false;
  request.freshnessTokens = [];
  session.freshnessTokens.clear();
  return true;
}

function randomBytes(length: number): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(length));
}

async function withHeaders(header: HeadersInit | undefined, token: Token, language: string) {
  const headers = new Headers(header);
  if (language && !headers.has("rapsheet-language")) headers.set("rapsheet-language", language);
  const current = parseToken((typeof token === "string" ? token : await token()) ?? "");
  if (current && !headers.has("authorization")) headers.set("authorization", `Bearer ${current}`);
  return headers;
}

async function* withRefusals<T>(messages: AsyncIterable<T>): AsyncGenerator<T> {
  try {
    yield* messages;
  } catch (error) {
    throw asRefusal(error);
  }
}
