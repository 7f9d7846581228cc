import { api } from "../api.ts";
import { takeSeat } from "../proof/seats.ts";
import { go, links } from "../routes.ts";

type Terms = Parameters<typeof api.games.createGame>[0];

/** Creates a game, sits down unless told not to, and goes to its page. */
export async function openTable(terms: Terms, { sit = true } = {}) {
  const gameId = (await api.games.createGame(terms)).game?.id ?? "";
  if (sit) await sitDown(gameId);
  else go(links.game(gameId));
}

export async function sitDown(gameId: string) {
  await takeSeat(gameId);
  go(links.game(gameId));
}
