import { Backoff } from "./backoff.js";
import { noAnswer, Refusal } from "./refusal.js";

export interface WatchOptions {
  /** Ends the watch, without an error. */
  signal?: AbortSignal;
  /** Overrides the client's `patienceMs`. `Infinity` never gives up. */
  patienceMs?: number;
  /** Called when the stream has broken, before each new attempt. */
  onRetry?: (failure: Refusal) => void;
}

export interface Limits {
  readonly patienceMs: number;
  readonly silenceMs: number;
}

/** Yields a stream's messages, and calls `open` again whenever it breaks or falls silent. */
export async function* resume<T>(
  open: (signal: AbortSignal) => AsyncIterable<T>,
  limits: Limits,
  { signal, patienceMs = limits.patienceMs, onRetry }: WatchOptions,
): AsyncGenerator<T, void> {
  const backoff = new Backoff(patienceMs, signal, onRetry);
  while (!signal?.aborted) {
    const call = new AbortController();
    const abortCall = () => call.abort();
    let failure = noAnswer("the stream ended early");
    let received = false;
    let watchdog = setTimeout(abortCall, limits.silenceMs);
    signal?.addEventListener("abort", abortCall);
    try {
      for await (const message of open(call.signal)) {
        clearTimeout(watchdog); // the consumer's own time does not count as silence
        if (signal?.aborted) return;
        received = true;
        backoff.reset();
        yield message;
        watchdog = setTimeout(abortCall, limits.silenceMs);
      }
    } catch (error) {
      if (call.signal.aborted) failure = noAnswer("its heartbeats have stopped");
      else if (error instanceof Refusal) failure = error;
      else throw error;
    } finally {
      clearTimeout(watchdog);
      signal?.removeEventListener("abort", abortCall);
      abortCall();
    }
    // A stream ends with the token that opened it, but the client may have a newer one by now.
    if (received && failure.reason === "TOKEN_EXPIRED") continue;
    await backoff.pauseOrThrow(failure);
  }
}
