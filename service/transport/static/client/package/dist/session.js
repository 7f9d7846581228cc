import { create, toBinary } from "@bufbuild/protobuf";
import { Backoff } from "./backoff.js";
import { parseGameId, parseInviteCode, parseToken } from "./pasted.js";
import { asRefusal, endsToken } from "./refusal.js";
const MAX_FRESHNESS_TOKENS = 256;
/** Adds the session to every call, and repeats a unary one until its outcome is known. */
export function withSession(inner, session) {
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
                }
                catch (error) {
                    const refusal = asRefusal(error);
                    if (endsToken(refusal) && session.token && token !== session.token)
                        continue;
                    if (!forgetLostWrites(refusal, request, session))
                        await backoff.pauseOrThrow(refusal);
                }
            }
        },
        async stream(method, signal, timeoutMs, header, input, values) {
            const headers = await withHeaders(header, session.token, session.language);
            try {
                const response = await inner.stream(method, signal, timeoutMs, headers, input, values);
                return { ...response, message: withRefusals(response.message) };
            }
            catch (error) {
                throw asRefusal(error);
            }
        },
    };
}
/** Returns a random command id. Calls make their own; pass one to repeat it after a restart. */
export function newCommandId() {
    return Array.from(randomBytes(16), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
export function newClientSeed() {
    return randomBytes(32);
}
function fillIn(request, session) {
    if (request.gameId) {
        const { gameId, inviteCode } = request;
        if (inviteCode !== undefined)
            request.inviteCode = parseInviteCode(inviteCode, gameId);
        request.gameId = parseGameId(gameId);
    }
    if (request.commandId === "")
        request.commandId = newCommandId();
    if (request.clientSeed?.length === 0)
        request.clientSeed = newClientSeed();
    if (request.freshnessTokens?.length === 0) {
        request.freshnessTokens = [...session.freshnessTokens.values()];
    }
}
function storeFreshnessToken({ game, freshnessToken }, tokens) {
    if (!game || !freshnessToken)
        return;
    tokens.delete(game.id); // so that the map stays ordered by last write
    tokens.set(game.id, freshnessToken);
    for (const oldest of tokens.keys()) {
        if (tokens.size <= MAX_FRESHNESS_TOKENS)
            break;
        tokens.delete(oldest);
    }
}
/** Drops the freshness tokens if the store has lost a write, or every query would fail. */
function forgetLostWrites(refusal, request, session) {
    if (refusal.reason !== "HISTORY_DIVERGED" || !request.freshnessTokens?.length)
        return false;
    request.freshnessTokens = [];
    session.freshnessTokens.clear();
    return true;
}
function randomBytes(length) {
    return crypto.getRandomValues(new Uint8Array(length));
}
async function withHeaders(header, token, language) {
    const headers = new Headers(header);
    if (language && !headers.has("rapsheet-language"))
        headers.set("rapsheet-language", language);
    const current = parseToken((typeof token === "string" ? token : await token()) ?? "");
    if (current && !headers.has("authorization"))
        headers.set("authorization", `Bearer ${current}`);
    return headers;
}
async function* withRefusals(messages) {
    try {
        yield* messages;
    }
    catch (error) {
        throw asRefusal(error);
    }
}
