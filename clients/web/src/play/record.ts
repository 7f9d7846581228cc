import type { Event } from "@rapsheet/client";
import { api } from "../api.ts";

/** A game, its type with the content that it was created with, and its events so far. */
export async function loadRecord(gameId: string, signal: AbortSignal) {
  const [{ game }, type] = await Promise.all([
    api.games.getGame({ gameId }, { signal }),
    api.describeGameType({ gameId }, { signal }),
  ]);
  if (!game) throw new Error("The server sent no game.");
  const events: Event[] = [];
  while (events.length < game.version) {
    const page = await api.games.listEvents({ gameId, afterVersion: events.length }, { signal });
    if (!page.events.length) throw new Error("The game's history has changed.");
    events.push(...page.events);
  }
  return { game, type, events: events.slice(0, game.version) };
}
