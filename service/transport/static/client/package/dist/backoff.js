import { Code } from "@connectrpc/connect";
const FIRST_PAUSE_MS = 50;
const MAX_PAUSE_MS = 2_000;
/** Exponential backoff with jitter, which gives up after `patienceMs` of failures. */
export class Backoff {
    patienceMs;
    signal;
    onRetry;
    giveUpAt;
    pauseMs = FIRST_PAUSE_MS;
    constructor(patienceMs, signal, onRetry) {
        this.patienceMs = patienceMs;
        this.signal = signal;
        this.onRetry = onRetry;
    }
    reset() {
        this.giveUpAt = undefined;
        this.pauseMs = FIRST_PAUSE_MS;
    }
    /**
     * Waits before a retry, or throws `failure` if a retry cannot succeed in time. An abort ends the
     * wait. The pause is added to any wait that the server asks for, so that callers who were told
     * the same wait do not all come back at once.
     */
    async pauseOrThrow(failure) {
        if (this.signal?.aborted)
            return;
        this.giveUpAt ??= performance.now() + this.patienceMs;
        const leftMs = this.giveUpAt - performance.now();
        const toldMs = Math.max(0, Number(failure.metadata.retry_after_millis) || 0);
        const retryable = failure.code === Code.Unavailable || failure.reason === "RATE_LIMITED";
        if (!retryable || leftMs <= toldMs)
            throw failure;
        this.onRetry?.(failure);
        await sleep(Math.min(leftMs, toldMs + (this.pauseMs * (1 + Math.random())) / 2), this.signal);
        this.pauseMs = Math.min(2 * this.pauseMs, MAX_PAUSE_MS);
    }
}
function sleep(ms, signal) {
    return new Promise((resolve) => {
        const wake = () => {
            clearTimeout(timer);
            signal?.removeEventListener("abort", wake);
            resolve();
        };
        const timer = setTimeout(wake, ms);
        signal?.addEventListener("abort", wake);
    });
}
