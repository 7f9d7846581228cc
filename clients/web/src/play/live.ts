import { type DescribeGameTypeResponse, Refusal } from "@rapsheet/client";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api.ts";
import { asError } from "../calls.ts";
import { GameCheck } from "../proof/check.ts";
import { dropIfLapsed, player } from "../session.ts";
import { Pacer, type Scene } from "./pacer.ts";
import { loadRecord } from "./record.ts";
import { measureServerClock } from "./time.ts";

export interface Live {
  type: DescribeGameTypeResponse;
  scene: Scene;
  check: GameCheck;
  offline: boolean;
  skip(): void;
}

/** Follows a game for as long as the component lives, through any outage. */
export function useLiveGame(gameId: string): { live?: Live; error?: Error } {
  const [state, setState] = useState<{ live?: Live; error?: Error }>({});
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const check = new GameCheck(signal);
    const change = (part: Partial<Live>) =>
      signal.aborted ||
      setState(({ live, error }) => ({ live: live && { ...live, ...part }, error }));

    async function follow() {
      const [{ type, ...scene }] = await Promise.all([
        loadRecord(gameId, signal),
        measureServerClock(signal),
      ]);
      check.load(scene);
      const pacer = new Pacer(scene, (scene) => change({ scene }));
      setState({ live: { type, scene, check, offline: false, skip: () => pacer.skip() } });
      const updates = api.watchGame(gameId, {
        afterVersion: scene.game.version,
        afterHash: scene.game.headHash,
        includeViews: true,
        signal,
        patienceMs: Infinity,
        onRetry: () => change({ offline: true }),
      });
      try {
        for await (const update of updates) {
          change({ offline: false });
          check.see(update);
          pacer.push(update);
        }
      } catch (error) {
        pacer.skip(); // stop the animation, or it would play over whatever is loaded next
        throw error;
      }
    }

    function start() {
      const token = player.value?.token;
      follow().catch((error) => {
        if (signal.aborted) return;
        const reason = error instanceof Refusal && error.reason;
        // Reload if a failover lost the last moves, or if the token has since been renewed.
        const renewed = reason === "TOKEN_EXPIRED" && token !== player.value?.token;
        if (reason === "HISTORY_DIVERGED" || reason === "NO_ANSWER" || renewed) start();
        else if (!dropIfLapsed(error)) setState({ error: asError(error) });
      });
    }

    start();
    return () => stop.abort();
  }, [gameId]);
  return state;
}
