import type { Interceptor } from "@connectrpc/connect";
import type { DescribeGameTypeResponse, Game, GameSummary } from "@rapsheet/client";
import { withBox } from "../tables/box.tsx";

/** Gives a campaign's bots their name as games arrive, so that every page and list shows it. */
export function nameOpponents(
  describe: (gameType: string) => Promise<DescribeGameTypeResponse>,
): Interceptor {
  /** What each game type's stories call the bot that one plays against. */
  const names = new Map<string, string | undefined>();

  async function opponentIn(gameType: string) {
    if (!names.has(gameType)) {
      const type = await describe(gameType).then(withBox, () => undefined);
      if (type) names.set(gameType, type.box.opponent);
    }
    return names.get(gameType);
  }

  async function named<T extends object>(message: T): Promise<T> {
    const { game, games = [] } = message as { game?: Game; games?: GameSummary[] };
    for (const { scenario, gameType, seats } of game ? [game] : games) {
      const name = scenario && (await opponentIn(gameType));
      if (!name) continue;
      for (const seat of seats) if (seat.bot && seat.seat > 0) seat.displayName = name;
    }
    return message;
  }

  async function* allNamed<T extends object>(messages: AsyncIterable<T>) {
    for await (const message of messages) yield named(message);
  }

  return (next) => async (request) => {
    const response = await next(request);
    if (response.stream) return { ...response, message: allNamed(response.message) };
    return { ...response, message: await named(response.message) };
  };
}
