import { Code } from "@connectrpc/connect";
import { asRefusal, Refusal } from "./refusal.js";
/** Sends each call over one of the transports, and moves to the next when a server is away. */
export function withFailover(transports) {
    if (!transports.length)
        throw new RangeError("A client needs at least one transport.");
    let current = 0;
    function failOver(failed, error, signal) {
        // Fail over if our silence timeout aborted the call, but not if the caller did.
        const cause = signal?.aborted ? signal.reason : asRefusal(error);
        const away = cause instanceof Refusal && cause.code === Code.Unavailable;
        if (away && current === failed)
            current = (failed + 1) % transports.length;
        return error;
    }
    async function* watched(messages, used, signal) {
        try {
            yield* messages;
        }
        catch (error) {
            throw failOver(used, error, signal);
        }
    }
    return {
        async unary(method, signal, ...rest) {
            const used = current;
            try {
                return await transports[used].unary(method, signal, ...rest);
            }
            catch (error) {
                throw failOver(used, error, signal);
            }
        },
        async stream(method, signal, ...rest) {
            const used = current;
            signal?.addEventListener("abort", () => failOver(used, signal.reason, signal));
            try {
                const response = await transports[used].stream(method, signal, ...rest);
                return { ...response, message: watched(response.message, used, signal) };
            }
            catch (error) {
                throw failOver(used, error, signal);
            }
        },
    };
}
