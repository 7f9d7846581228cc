import * as pb from "@rapsheet/client/duel";
import type { GameEvent } from "@rapsheet/client/table";
import { openIf } from "../kit/messages.ts";
import type { BoardProps } from "../kit/table.tsx";

/**
 * How a district was ranked. The ranking event removes the pieces from the view, so the board draws
 * them from here until the district's tiles are shared out.
 */
export interface Settlement {
  district: number;
  /** Those of seat 0, seat 1 and the police. */
  pieces: number[];
  /** Empty for a tie. */
  ranking: pb.Party[];
}

const SETTLING = [
  pb.DistrictTiedSchema,
  pb.DistrictSettledSchema,
  pb.TileTakenSchema,
  pb.TilesDiscardedSchema,
];

/** The settlement that is being animated or decided, if any. */
export function settlementOf({ game, acting }: BoardProps, view: pb.View) {
  const choosing = view.phase === pb.Phase.TILES;
  if (game.result || !(choosing || isSettling(acting))) return undefined;
  return read(game.events.findLast(read));
}

function isSettling(event: GameEvent | undefined) {
  const scored = openIf(event, pb.PointsScoredSchema);
  if (scored) return scored.source !== pb.Source.TRIBUTE;
  return SETTLING.some(({ name }) => name === event?.type);
}

function read(event: GameEvent | undefined): Settlement | undefined {
  const tied = openIf(event, pb.DistrictTiedSchema);
  return tied ? { ...tied, ranking: [] } : openIf(event, pb.DistrictSettledSchema);
}
