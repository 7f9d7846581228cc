import type { Refusal } from "./refusal.js";
/** Exponential backoff with jitter, which gives up after `patienceMs` of failures. */
export declare class Backoff {
    private readonly patienceMs;
    private readonly signal?;
    private readonly onRetry?;
    private giveUpAt;
    private pauseMs;
    constructor(patienceMs: number, signal?: AbortSignal | undefined, onRetry?: ((failure: Refusal) => void) | undefined);
    reset(): void;
    /**
     * Waits before a retry, or throws `failure` if a retry cannot succeed in time. An abort ends the
     * wait. The pause is added to any wait that the server asks for, so that callers who were told
     * the same wait do not all come back at once.
     */
    pauseOrThrow(failure: Refusal): Promise<void>;
}
