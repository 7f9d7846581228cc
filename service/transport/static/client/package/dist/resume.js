import { Backoff } from "./backoff.js";
import { endsToken, noAnswer, Refusal } from "./refusal.js";
/** Yields a stream's messages, and calls `open` again whenever it breaks or falls silent. */
export async function* resume(open, limits, { signal, patienceMs = limits.patienceMs, onRetry }) {
    const backoff = new Backoff(patienceMs, signal, onRetry);
    const firstMs = Math.min(limits.timeoutMs, limits.silenceMs); // a watch answers at once
    while (!signal?.aborted) {
        const { token } = limits;
        let failure = noAnswer("the stream ended early");
        let received = false;
        try {
            for await (const message of withSilenceLimit(open, limits.silenceMs, signal, firstMs)) {
                if (signal?.aborted)
                    return;
                received = true;
                backoff.reset();
                yield message;
            }
        }
        catch (error) {
            if (signal?.aborted)
                return;
            if (!(error instanceof Refusal))
                throw error;
            failure = error;
        }
        // A stream ends with its token. Reconnect at once, as we may have a newer token.
        if (endsToken(failure) && (received || token !== limits.token))
            continue;
        await backoff.pauseOrThrow(failure);
    }
}
/** Yields one stream's messages, and fails with `NO_ANSWER` if none comes for `silenceMs`. */
export async function* withSilenceLimit(open, silenceMs, signal, firstMs = silenceMs) {
    const call = new AbortController();
    const abortCall = () => call.abort(signal?.reason);
    const timeOut = () => call.abort(noAnswer("its heartbeats have stopped"));
    const messages = open(call.signal)[Symbol.asyncIterator]();
    // Reject on abort ourselves, since Node's fetch may go on reading a body after one.
    const next = (limitMs) => new Promise((resolve, reject) => {
        call.signal.throwIfAborted();
        call.signal.onabort = () => reject(call.signal.reason);
        watchdog = setTimeout(timeOut, limitMs);
        messages.next().then(resolve, reject);
    });
    let watchdog;
    signal?.addEventListener("abort", abortCall);
    try {
        for (let step = await next(firstMs); !step.done; step = await next(silenceMs)) {
            clearTimeout(watchdog); // the consumer's own time does not count as silence
            yield step.value;
        }
    }
    finally {
        clearTimeout(watchdog);
        signal?.removeEventListener("abort", abortCall);
        abortCall();
        messages.return?.().catch(() => { }); // not awaited: the read may never end
    }
}
