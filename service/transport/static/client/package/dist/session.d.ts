import type { Transport } from "@connectrpc/connect";
/** A bearer token, or a function that gives the current one before each attempt. */
export type Token = string | (() => string | Promise<string>);
export interface Session {
    token: Token;
    language: string;
    readonly freshnessTokens: Map<string, string>;
    readonly timeoutMs: number;
    readonly patienceMs: number;
}
/** Adds the session to every call, and repeats a unary one until its outcome is known. */
export declare function withSession(inner: Transport, session: Session): Transport;
/** Returns a random command id. Calls make their own; pass one to repeat it after a restart. */
export declare function newCommandId(): string;
export declare function newClientSeed(): Uint8Array;
