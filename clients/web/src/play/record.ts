import type { Event } from "@rapsheet/client";
import { api } from "../api.ts";
import { withBox } from "../tables/box.tsx";
import { Table } from "../tables/table.ts";

/** A game, its events so far, and its type and table as of the rules that it was created with. */
export async function loadRecord(gameId: string, signal: AbortSignal) {
  const described = api.describeGameType({ gameId }, { signal });
  const [history, type, table] = await Promise.all([
    loadHistory(gameId, signal),
    described.then(withBox),
    described.then((type) => Table.load(type, signal)),
  ]);
  return { ...history, type, table };
}

async function loadHistory(gameId: string, signal: AbortSignal) {
  const { game } = await api.games.getGame({ gameId }, { signal });
  if (!game) throw new Error("The server sent no game.");
  const events: Event[] = [];
  while (events.length < game.version) {
    const page = await api.games.listEvents({ gameId, afterVersion: events.length }, { signal });
    if (!page.events.length) throw new Error("The game's history has changed.");
    events.push(...page.events);
  }
  return { game, events: events.slice(0, game.version) };
}
