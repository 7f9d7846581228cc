// Removes an erased player's name from an open page. It polls, as a finished game sends no updates.
import { useLayoutEffect } from "preact/hooks";
import { api } from "./api.ts";
import { useLoaded } from "./calls.ts";
import { useStore } from "./ui/store.ts";
import { nameless } from "./ui/words.ts";

const REFRESH_MILLIS = 5000;

/** Re-renders the calling component and its children when a player's name is erased. */
export function useErasures(gameId: string | undefined) {
  const { value = "" } = useLoaded(
    async (signal) => {
      if (!gameId) return "";
      // The page itself reports why a game cannot be loaded.
      const answer = await api.games.getGame({ gameId }, { signal }).catch(() => undefined);
      const gone = answer?.game?.seats.filter((seat) => seat.playerId && !seat.displayName);
      return (gone?.map((seat) => seat.playerId) ?? [...nameless.value]).join(" ");
    },
    [gameId],
    gameId ? REFRESH_MILLIS : 0,
  );
  useLayoutEffect(() => nameless.set(new Set(value.split(" "))), [value]);
  useStore(nameless);
}
