// The game type that the ratings and the leaderboard show. The browser remembers it.
// It is the one last chosen, or played rated; until then, the one in which the player is rated most.
import type { DescribeGameTypeResponse } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { tc } from "../i18n/index.ts";
import { player } from "../session.ts";
import { readStored, writeStored } from "../ui/browser.ts";
import { Store, useStore } from "../ui/store.ts";

const KEY = "rapsheet.ranked";
const chosen = new Store(readStored(KEY));
chosen.listeners.add((gameType) => writeStored(KEY, gameType));

addEventListener("storage", ({ key }) => key === KEY && chosen.set(readStored(KEY)));

export const showRatingsOf = (gameType: string) => chosen.set(gameType);

/** Returns the game type, and the `select` that changes it. */
export function useRankedType(types: DescribeGameTypeResponse[]) {
  const remembered = useStore(chosen);
  const { value: stats } = useLoaded(async (signal) =>
    player.value && !remembered ? api.queries.getPlayerStats({}, { signal }) : undefined,
  );
  const wanted = remembered ?? stats?.rating?.gameType;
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
