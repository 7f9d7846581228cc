import { api } from "../api.ts";
import { takeSeat } from "../proof/seats.ts";
import { go, links } from "../routes.ts";

type Terms = Parameters<typeof api.games.createGame>[0];

/** Creates a game, sits down unless told not to, seats the bots, and goes to its page. */
export async function openTable(terms: Terms, { sit = true, bots = [] as string[] } = {}) {
  const gameId = (await api.games.createGame(terms)).game?.id ?? "";
  if (sit) await takeSeat(gameId);
  for (const bot of bots) await api.games.addBot({ gameId, bot });
  go(links.game(gameId));
}
