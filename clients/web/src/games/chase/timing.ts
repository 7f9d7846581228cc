import * as pb from "@rapsheet/client/chase";
import { cases } from "../kit/messages.ts";
import type { Table } from "../kit/table.tsx";
import { BEAT, GLANCE, PAUSE } from "../kit/table.tsx";

export const MILLIS_A_SPACE = 130;

const { on, match } = cases<undefined, number>();

const drive = ({ route }: pb.CarDriven | pb.CarBackedOut) => (route.length + 1) * MILLIS_A_SPACE;

const DURATIONS = [
  on(pb.CarDrivenSchema, drive),
  on(pb.CarBackedOutSchema, drive),
  on(pb.ArrestRolledSchema, () => 2 * PAUSE),
  ...[
    pb.CarDispatchedSchema,
    pb.EdeAppearedSchema,
    pb.SceneChangedSchema,
    pb.NewsDrawnSchema,
    pb.ArrestAnnouncedSchema,
    pb.PubPlayedSchema,
  ].map((schema) => on(schema, () => PAUSE)),
  ...[
    pb.DieRolledSchema,
    pb.BuildingTurnedUpSchema,
    pb.VanTurnedUpSchema,
    pb.BarrierPlacedSchema,
    pb.BarrierRemovedSchema,
    pb.EdeCorneredSchema,
    pb.EdeReturnedSchema,
  ].map((schema) => on(schema, () => BEAT)),
];

export const millis: Table["millis"] = (event) => match(DURATIONS, event, undefined) ?? GLANCE;
