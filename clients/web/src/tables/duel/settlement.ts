import { anyIs } from "@bufbuild/protobuf/wkt";
import { type Event, unpack } from "@rapsheet/client";
import * as pb from "@rapsheet/client/duel";
import type { BoardProps } from "../table.ts";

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
export function settlementOf({ game, events, acting }: BoardProps, view: pb.View) {
  const choosing = view.phase === pb.Phase.TILES;
  if (game.result || !(choosing || isSettling(acting))) return undefined;
  return read(events.findLast(read));
}

function isSettling(event: Event | undefined) {
  const payload = event?.payload;
  const scored = unpack(payload, pb.PointsScoredSchema);
  if (scored) return scored.source !== pb.Source.TRIBUTE;
  return !!payload && SETTLING.some((schema) => anyIs(payload, schema));
}

function read(event: Event | undefined): Settlement | undefined {
  const tied = unpack(event?.payload, pb.DistrictTiedSchema);
  return tied ? { ...tied, ranking: [] } : unpack(event?.payload, pb.DistrictSettledSchema);
}
