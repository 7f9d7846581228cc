import { Refusal } from "./refusal.js";
import type { Token } from "./session.js";
export interface WatchOptions {
    /** Ends the watch, without an error. */
    signal?: AbortSignal;
    /** Overrides the client's `patienceMs`. `Infinity` never gives up. */
    patienceMs?: number;
    /** Called when the stream has broken, before each new attempt. */
    onRetry?: (failure: Refusal) => void;
}
export interface Limits {
    readonly timeoutMs: number;
    readonly patienceMs: number;
    readonly silenceMs: number;
    readonly token: Token;
}
/** Yields a stream's messages, and calls `open` again whenever it breaks or falls silent. */
export declare function resume<T>(open: (signal: AbortSignal) => AsyncIterable<T>, limits: Limits, { signal, patienceMs, onRetry }: WatchOptions): AsyncGenerator<T, void>;
/** Yields one stream's messages, and fails with `NO_ANSWER` if none comes for `silenceMs`. */
export declare function withSilenceLimit<T>(open: (signal: AbortSignal) => AsyncIterable<T>, silenceMs: number, signal?: AbortSignal, firstMs?: number): AsyncGenerator<T, void>;
