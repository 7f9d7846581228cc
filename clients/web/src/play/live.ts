import { Code, type Game, GameStatus, Refusal } from "@rapsheet/client";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api.ts";
import { asError, banNews } from "../calls.ts";
import { onRecovery, outage, streamBroken } from "../connection.ts";
import { hasCode } from "../errors.ts";
import { GameCheck } from "../proof/check.ts";
import { dropIfLapsed, player } from "../session.ts";
import type { BoxedType } from "../tables/box.tsx";
import type { Table } from "../tables/table.ts";
import { Pacer, type Scene } from "./pacer.ts";
import { loadRecord } from "./record.ts";
import { measureServerClock } from "./time.ts";

/** Under `rapsheet dev`, one window plays every seat, so nobody is away. */
const PLAYS_EVERY_SEAT = !!document.querySelector('meta[name="rapsheet-dev"]');

export interface Live {
  type: BoxedType;
  table: Table;
  scene: Scene;
  check: GameCheck;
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
      const [{ type, table, ...scene }] = await Promise.all([
        loadRecord(gameId, signal),
        measureServerClock(signal),
      ]);
      check.load(scene);
      const pacer = new Pacer(
        scene,
        (event) => table.millis(event),
        (scene) => change({ scene }),
      );
      setState({ live: { type, table, scene, check, skip: () => pacer.skip() } });
      try {
        for await (const update of watch(scene.game, signal)) {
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
        streamBroken.set(false);
        const reason = error instanceof Refusal && error.reason;
        // Reload if a failover lost the last moves, or if the token has since been renewed.
        const renewed = reason === "TOKEN_EXPIRED" && token !== player.value?.token;
        const away = reason === "NO_ANSWER" || (hasCode(error, Code.Unavailable) && outage.value);
        if (reason === "BANNED") banNews.set(error); // the player may still watch
        if (reason === "HISTORY_DIVERGED" || reason === "BANNED" || away || renewed) start();
        else if (!dropIfLapsed(error)) setState({ error: asError(error) });
      });
    }

    start();
    return () => {
      stop.abort();
      streamBroken.set(false);
    };
  }, [gameId]);
  return state;
}

/** The updates after `game`. An outage can leave a stream dead but open, so it then opens another. */
async function* watch(game: Game, signal: AbortSignal) {
  let stream = new AbortController();
  signal.addEventListener("abort", () => stream.abort());
  onRecovery(() => stream.abort(), signal);
  while (!signal.aborted && game.status !== GameStatus.FINISHED) {
    stream = new AbortController();
    const updates = api.watchGame(game.id, {
      afterVersion: game.version,
      afterHash: game.headHash,
      includeViews: true,
      includePresence: !PLAYS_EVERY_SEAT,
      signal: stream.signal,
      patienceMs: Infinity,
      onRetry: () => streamBroken.set(true),
    });
    for await (const update of updates) {
      streamBroken.set(false);
      game = update.game;
      yield update;
    }
  }
}
