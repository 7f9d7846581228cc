import { ServerClock } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { Store } from "../ui/store.ts";

const MEASURE_EVERY_MILLIS = 60_000;

/** The clock for every countdown, since the device's own time may be wrong. */
export const serverClock = new Store(new ServerClock());

export async function measureServerClock(signal: AbortSignal) {
  serverClock.set(await api.getServerClock({ signal }));
}

/** Keeps `serverClock` right while the device's time drifts or is set. */
export function useServerClock() {
  useLoaded(measureServerClock, [], MEASURE_EVERY_MILLIS);
}
