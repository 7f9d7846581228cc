// Takes a name off an open game page once its player is erased. A finished game sends no updates.
import { useCallback, useLayoutEffect } from "preact/hooks";
import { api } from "./api.ts";
import { useLoaded } from "./calls.ts";
import { useStore } from "./ui/store.ts";
import { nameless } from "./ui/words.ts";

const REFRESH_MILLIS = 5000;

/** Renders the calling component, and so all below it, again when a name is gone. */
export function useErasures(gameId: string | undefined) {
  const { value = "" } = useLoaded(
    useCallback(
      async (signal) => {
        if (!gameId) return "";
        // The page itself reports why a game cannot be loaded.
        const answer = await api.games.getGame({ gameId }, { signal }).catch(() => undefined);
        const gone = answer?.game?.seats.filter((seat) => seat.playerId && !seat.displayName);
        return (gone?.map((seat) => seat.playerId) ?? [...nameless.value]).join(" ");
      },
      [gameId],
    ),
    gameId ? REFRESH_MILLIS : 0,
  );
  useLayoutEffect(() => nameless.set(new Set(value.split(" "))), [value]);
  useStore(nameless);
}
