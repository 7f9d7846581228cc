import type { Game } from "@rapsheet/client";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { readStored, writeStored } from "../ui/browser.ts";
import { serverClock } from "./time.ts";

const KEY = "rapsheet.autopass";
const [SHORTEST_MILLIS, MEAN_EXTRA_MILLIS, LONGEST_MILLIS] = [1500, 3000, 20_000];

/**
 * An offer to pass for a player who can do nothing else. It is rendered anew for each such prompt.
 *
 * Rivals see how long an answer takes. A pass at once, or always within a few seconds, would tell
 * them that the player had no choice. So the pause is random, and now and then long.
 */
export function AutoPass({ game, pass }: { game: Game; pass(): void }) {
  const [wanted, setWanted] = useState(() => readStored(KEY) === "true");
  const latest = useRef({ game, pass });
  latest.current = { game, pass };
  useEffect(() => {
    if (!wanted) return;
    const timer = setTimeout(() => latest.current.pass(), randomPause(latest.current.game));
    return () => clearTimeout(timer);
  }, [wanted]);
  return (
    <label class="auto-pass">
      <input
        type="checkbox"
        checked={wanted}
        onChange={() => {
          writeStored(KEY, String(!wanted));
          setWanted(!wanted);
        }}
      />
      {t("When I can only pass, do it for me after a random pause")}
    </label>
  );
}

/** An exponentially distributed pause. With a clock, it is at most half of the time left. */
function randomPause(game: Game) {
  const left = serverClock.value.timeLeftMs(game, game.yourSeat ?? 0) ?? Infinity;
  const longest = Math.min(LONGEST_MILLIS, left / 2);
  const extra = -MEAN_EXTRA_MILLIS * Math.log(1 - Math.random());
  // Wrap around rather than cap, which would make the longest pause a likely one.
  return longest > SHORTEST_MILLIS
    ? SHORTEST_MILLIS + (extra % (longest - SHORTEST_MILLIS))
    : longest;
}
