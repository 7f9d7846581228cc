// Whether the server can be reached. Every call is watched, so no page has to report an outage.
//
// A call that fails or is slow only raises the question: it may be alone in that. A probe answers it.
import { Code, ConnectError, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { asRefusal, Client } from "@rapsheet/client";
import { hasReason } from "./errors.ts";
import { Store, useStore } from "./ui/store.ts";

/** `offline`: this device has no network. `unreachable`: the fault may be on either side. */
export type Outage = "offline" | "unreachable";

const SLOW_MILLIS = 1500;
const PROBE_TIMEOUT_MILLIS = 2500;
const PROBE_PAUSE_MILLIS = 1000;
/** Reads can work while writes are paused. So a refused write counts until its next attempt. */
const REFUSED_WRITE_MILLIS = 5000;
const AWAY = ["NO_ANSWER", "STORE_UNAVAILABLE", "SHUTTING_DOWN", "TIMED_OUT"];

/** A saved page has no server. It names the place of the files that it holds instead. */
const { filesAt } = document.documentElement.dataset;

/** The server is wherever the page came from, under any path. */
export const baseUrl = filesAt ?? new URL(".", location.href).href;

export const outage = new Store<Outage | undefined>(undefined);
/** Whether the stream that the page follows has broken, and has yet to deliver again. */
export const streamBroken = new Store(false);

export function useOutage(): Outage | undefined {
  const [known, broken] = [useStore(outage), useStore(streamBroken)];
  return known ?? (broken ? "unreachable" : undefined);
}

/** Calls `action` each time an outage ends, until `signal` aborts. */
export function onRecovery(action: () => void, signal: AbortSignal) {
  outage.listen((now) => now || action(), signal);
}

const prober = new Client(createConnectTransport({ baseUrl, useBinaryFormat: true }), {
  timeoutMs: PROBE_TIMEOUT_MILLIS,
  patienceMs: 0,
});
let probing = false;
let storeRefusedAt = -Infinity;

export const watchCalls: Interceptor = (next) => async (request) => {
  const timer = setTimeout(probeUntilReached, SLOW_MILLIS);
  try {
    return await next(request);
  } catch (error) {
    const { reason } = asRefusal(error);
    if (reason === "STORE_UNAVAILABLE") storeRefusedAt = performance.now();
    if (AWAY.includes(reason) && !request.signal.aborted) probeUntilReached();
    throw reason === "ARCHIVE_UNAVAILABLE" ? notRetried(ConnectError.from(error)) : error;
  } finally {
    clearTimeout(timer);
  }
};

/** The client retries `Unavailable` in silence for half a minute. With another code it tells us. */
const notRetried = ({ rawMessage, details }: ConnectError) =>
  Object.assign(new ConnectError(rawMessage, Code.FailedPrecondition), { details });

if (!filesAt) addEventListener("offline", probeUntilReached);

async function probeUntilReached() {
  if (probing) return;
  probing = true;
  while (!(await isReachable())) {
    outage.set(navigator.onLine ? "unreachable" : "offline");
    await new Promise((resolve) => setTimeout(resolve, PROBE_PAUSE_MILLIS));
  }
  probing = false;
  if (outage.value) outage.set(undefined);
}

/** Asks for something that the server must read from its store. */
async function isReachable() {
  if (performance.now() - storeRefusedAt < REFUSED_WRITE_MILLIS) return false;
  const answer = await prober.queries.listGames({ pageSize: 1 }).catch((error) => error);
  return !hasReason(answer, ...AWAY);
}
