import type { Interceptor } from "@connectrpc/connect";
import type { Game, GameSummary } from "@rapsheet/client";
import { t } from "../i18n/index.ts";

/** What each game type's stories call the bot that one plays against. */
const OPPONENTS = new Map([["duel", t("The Syndicate")]]);

/** Gives a campaign's bots their name as games arrive, so that every page and list shows it. */
export const nameOpponents: Interceptor = (next) => async (request) => {
  const response = await next(request);
  if (response.stream) return { ...response, message: allNamed(response.message) };
  return { ...response, message: named(response.message) };
};

async function* allNamed<T extends object>(messages: AsyncIterable<T>) {
  for await (const message of messages) yield named(message);
}

function named<T extends object>(message: T): T {
  const { game, games = [] } = message as { game?: Game; games?: GameSummary[] };
  for (const { scenario, gameType, seats } of game ? [game] : games) {
    const name = scenario && OPPONENTS.get(gameType);
    if (!name) continue;
    for (const seat of seats) if (seat.bot && seat.seat > 0) seat.displayName = name;
  }
  return message;
}
