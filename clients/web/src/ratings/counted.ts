// A game that is created as rated may still not count, and only the ledger knows whether it did.
import type { Game, GameSummary, GetRatingChangesResponse } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";

const RETRY_MILLIS = 3000;

/** By game id. The answer for a finished game does not change. */
const answers = new Map<string, GetRatingChangesResponse>();

/** What a finished rated game did to the ratings. It asks until the server knows. */
export function useRatingChanges({ id: gameId, rated, result }: Game | GameSummary) {
  const wanted = rated && !!result && !answers.has(gameId);
  const { error } = useLoaded(
    async (signal) => {
      if (wanted) answers.set(gameId, await api.queries.getRatingChanges({ gameId }, { signal }));
    },
    [gameId],
    wanted ? RETRY_MILLIS : 0,
  );
  return { answer: answers.get(gameId), error };
}

/** Whether a game counts for the ratings, or did. Undefined while that is not known. */
export function useRated(game: Game | GameSummary) {
  const { answer } = useRatingChanges(game);
  if (!game.rated || game.casual) return false;
  return game.result ? answer && !!answer.game : true;
}
