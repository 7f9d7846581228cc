import { Backoff } from "./backoff.js";
import { noAnswer, Refusal } from "./refusal.js";

export interface WatchOptions {
  /** Ends the watch, without an error. */
  signal?: AbortSignal;
  /** Instead of the client's. `Infinity` never gives up. */
  patienceMs?: number;
  /** Called when the stream has broken, before each new attempt. */
  onRetry?: (failure: Refusal) => void;
}

export interface Limits {
  readonly patienceMs: number;
  readonly silenceMs: number;
}

/** Messages without end: whenever a stream breaks off or falls silent, `open` makes the next. */
export async function* resume<T>(
  open: (signal: AbortSignal) => AsyncIterable<T>,
  limits: Limits,
  { signal, patienceMs = limits.patienceMs, onRetry }: WatchOptions,
): AsyncGenerator<T, void> {
  const backoff = new Backoff(patienceMs, signal, onRetry);
  while (!signal?.aborted) {
    const call = new AbortController();
    const hangUp = () => call.abort();
    let failure = noAnswer("the stream ended early");
    let heard = false;
    let watchdog = setTimeout(hangUp, limits.silenceMs);
    signal?.addEventListener("abort", hangUp);
    try {
      for await (const message of open(call.signal)) {
        clearTimeout(watchdog); // the time that the reader takes is no silence
        if (signal?.aborted) return;
        heard = true;
        backoff.reset();
        yield message;
        watchdog = setTimeout(hangUp, limits.silenceMs);
      }
    } catch (error) {
      if (call.signal.aborted) failure = noAnswer("its heartbeats have stopped");
      else if (error instanceof Refusal) failure = error;
      else throw error;
    } finally {
      clearTimeout(watchdog);
      signal?.removeEventListener("abort", hangUp);
      hangUp();
    }
    // A stream ends with the token that opened it, but the client may have a newer one by now.
    if (heard && failure.reason === "TOKEN_EXPIRED") continue;
    await backoff.pauseOrThrow(failure);
  }
}
