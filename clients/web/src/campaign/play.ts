import { GameStatus, type GameSummary } from "@rapsheet/client";
import { loadUnfinished } from "../lobby/listing.ts";
import { openTable, sitDown } from "../lobby/open.ts";
import { go, links } from "../routes.ts";
import { player } from "../session.ts";

export const findChapter = (games: GameSummary[], gameType: string, scenario: string) =>
  games.find((game) => game.gameType === gameType && game.scenario === scenario);

/** Goes to the player's game of a chapter. It starts one only if they have none, on any device. */
export async function playChapter(gameType: string, scenario: string) {
  const begun = findChapter(await loadUnfinished(player.value?.id ?? ""), gameType, scenario);
  if (!begun) await openTable({ gameType, scenario });
  else if (begun.status === GameStatus.OPEN) await sitDown(begun.id);
  else go(links.game(begun.id));
}
