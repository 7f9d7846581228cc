import type { Event, Game } from "@rapsheet/client";
import type { GameCheck } from "../proof/check.ts";
import type { Table } from "../tables/table.ts";

/** What a replay shows. It comes from the server, or from inside a saved page. */
export interface Recording {
  /** The game after its last event. */
  game: Game;
  events: Event[];
  table: Table;
  check: GameCheck;
  /** The version to show if the address names none. By default, the start. */
  opensAt?: number;
  gameAt(version: number, signal: AbortSignal): Promise<Game | undefined>;
  /** The address that opens the replay at a version, from its `#` on. */
  addressOf(version: number): string;
}
