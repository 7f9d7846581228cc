// Which games each of the lobby's lists holds, and in what order.
import { GameStatus, type GameSummary } from "@rapsheet/client";
import { api } from "../api.ts";

type Filter = { status?: GameStatus; playerId?: string; includePresence?: boolean };

/** Loads the first `count` games of a list. */
export type Listing = (count: number, signal?: AbortSignal) => Promise<GameSummary[]>;

const BATCH_SIZE = 100;
/** Limits the calls for a list whose `keep` rejects nearly every game. */
const MOST_BATCHES = 5;

/** The newest games that pass the server's filter and then `keep`. */
export function listing(filter: Filter, keep = (_: GameSummary) => true): Listing {
  return async (count, signal) => {
    const games: GameSummary[] = [];
    let [pageToken, pageSize] = ["", Math.min(2 * count, 1000)];
    for (let batch = 0; batch < MOST_BATCHES && games.length < count; batch++) {
      const page = await api.queries.listGames({ ...filter, pageToken, pageSize }, { signal });
      games.push(...page.games.filter(keep));
      [pageToken, pageSize] = [page.nextPageToken, BATCH_SIZE];
      if (!pageToken) break;
    }
    return games.slice(0, count);
  };
}

/** A campaign chapter, or a game without a host, has no seat for anybody else. */
export const openTables = listing(
  { status: GameStatus.OPEN, includePresence: true },
  ({ scenario, host }) => !!host && !scenario,
);

export const runningGames = listing({ status: GameStatus.RUNNING });

export const finishedGames = listing(
  { status: GameStatus.FINISHED },
  ({ result }) => result?.reason !== "cancelled" && result?.reason !== "expired",
);

/** Whether a game waits for this player to move, answer a proposal or take their reserved seat. */
export function waitsFor(game: GameSummary, playerId: string | undefined) {
  const { status, seats, waitingFor, proposal } = game;
  const seat = seats.find((each) => each.playerId === playerId);
  if (!seat) return false;
  if (status === GameStatus.OPEN) return seat.reserved;
  if (proposal?.waitingFor.includes(seat.seat)) return true;
  return status === GameStatus.RUNNING && !seat.autopilot && waitingFor.includes(seat.seat);
}

/** A player's running and open games, with those that wait for them first. */
export async function loadUnfinished(playerId: string, signal?: AbortSignal) {
  const lists = [GameStatus.RUNNING, GameStatus.OPEN].map((status) =>
    listing({ status, playerId })(500, signal),
  );
  // A game that starts between the two calls is in both lists.
  const games = new Map((await Promise.all(lists)).flat().map((game) => [game.id, game]));
  const rank = (game: GameSummary) => (waitsFor(game, playerId) ? 0 : 1);
  return [...games.values()].sort((one, other) => rank(one) - rank(other));
}
