import * as pb from "@rapsheet/client/duel";
import { cases } from "../kit/messages.ts";
import type { Table } from "../kit/table.tsx";
import { BEAT, GLANCE, PAUSE } from "../kit/table.tsx";

const { on, match } = cases<undefined, number>();

const DURATIONS = [
  on(pb.PointsScoredSchema, () => GLANCE),
  on(pb.BagRefilledSchema, () => GLANCE),
  on(pb.MovementDiePickedSchema, () => 1.5 * BEAT),
  on(pb.HenchmenPlacedSchema, () => 1.5 * BEAT),
  ...[
    pb.TilesDealtSchema,
    pb.DiceRolledSchema,
    pb.DiceRerolledSchema,
    pb.PotionDrunkSchema,
    pb.TilesSwappedSchema,
    pb.ShadowMovedSchema,
    pb.ShadowActedSchema,
    pb.DistrictSettledSchema,
    pb.BusinessScoredSchema,
  ].map((schema) => on(schema, () => PAUSE)),
];

export const millis: Table["millis"] = (event) => match(DURATIONS, event, undefined) ?? BEAT;
