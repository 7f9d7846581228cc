// The game type that the ratings and the leaderboard show. The browser remembers it.
import type { DescribeGameTypeResponse } from "@rapsheet/client";
import { tc } from "../i18n/index.ts";
import { readStored, writeStored } from "../ui/browser.ts";
import { Store, useStore } from "../ui/store.ts";

const KEY = "rapsheet.ranked";
const chosen = new Store(readStored(KEY));
chosen.listeners.add((gameType) => writeStored(KEY, gameType));

/** Returns the game type, and the `select` that changes it. */
export function useRankedType(types: DescribeGameTypeResponse[]) {
  const wanted = useStore(chosen);
  const gameType = (types.find((type) => type.gameType === wanted) ?? types[0])?.gameType ?? "";
  const select = (
    <select
      aria-label={tc("kind", "Game")}
      value={gameType}
      onChange={(event) => chosen.set(event.currentTarget.value)}
    >
      {types.map((type) => (
        <option key={type.gameType} value={type.gameType}>
          {type.title}
        </option>
      ))}
    </select>
  );
  return { gameType, select };
}
