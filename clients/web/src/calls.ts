import { Code, type GetServerInfoResponse } from "@rapsheet/client";
import { useEffect, useState } from "preact/hooks";
import { api } from "./api.ts";
import { outage } from "./connection.ts";
import { hasCode, isOutage } from "./errors.ts";
import { dropIfLapsed } from "./session.ts";
import { Store } from "./ui/store.ts";

const RETRY_MILLIS = 3000;

/** Why the last thing that the player tried did not work. */
export const complaint = new Store<Error | undefined>(undefined);

/** Set when a ban has ended a stream, so that the page's notice comes at once. */
export const banNews = new Store<Error | undefined>(undefined);

export const asError = (thrown: unknown) =>
  thrown instanceof Error ? thrown : new Error(String(thrown));

/** Runs what the player asked for, shows why if it fails, and tells whether it worked. */
export async function attempt(action: () => Promise<unknown>): Promise<boolean> {
  complaint.set(undefined);
  try {
    await action();
    return true;
  } catch (error) {
    if (!dropIfLapsed(error)) complaint.set(asError(error));
    return false;
  }
}

/** Wraps `attempt` for a button or a form. `busy` is true meanwhile, to prevent a double send. */
export function useAttempt() {
  const [busy, setBusy] = useState(false);
  async function run(action: () => Promise<unknown>) {
    if (busy) return;
    setBusy(true);
    await attempt(action);
    setBusy(false);
  }
  return { busy, run };
}

export interface Loaded<T> {
  value?: T;
  error?: Error;
}

/**
 * Calls `load` whenever one of its `inputs` changes, and polls every `everyMillis` while the page
 * is visible. The last value stays until the next one comes. After an outage it tries again.
 * An outage that the page's notice reports is not given as an `error` too.
 */
export function useLoaded<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[] = [],
  everyMillis = 0,
  { whileHidden = false } = {},
) {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    let timer: number | undefined;
    async function refresh() {
      let pause = everyMillis;
      try {
        const value = await load(signal);
        if (!signal.aborted) setLoaded({ value });
      } catch (error) {
        if (signal.aborted || dropIfLapsed(error)) return;
        const reported = isOutage(error) && outage.value;
        if (!reported) setLoaded((last) => ({ ...last, error: asError(error) }));
        if (isOutage(error)) pause ||= RETRY_MILLIS;
        if (hasCode(error, Code.NotFound)) return;
      }
      if (pause && !signal.aborted) later(pause);
    }
    function later(pause: number) {
      timer = setTimeout(() => (document.hidden && !whileHidden ? later(pause) : refresh()), pause);
    }
    refresh();
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [...inputs, everyMillis, whileHidden]);
  return loaded;
}

/** Whether a player may start a game of this type here. */
export const mayStart = (info: GetServerInfoResponse | undefined, gameType: string) =>
  !!info && !info.playerTablesDisabled && info.gameTypes.includes(gameType);

export const useServerInfo = () =>
  useLoaded((signal) => api.games.getServerInfo({}, { signal })).value;
