import * as pb from "@rapsheet/client/chase";
import type { Drawn } from "@rapsheet/client/table";
import { t } from "../../i18n/index.ts";
import { cases } from "../kit/messages.ts";
import type { Table } from "../kit/table.tsx";
import { BUILDINGS, COLOURS } from "./names.ts";

const { on, match } = cases<undefined, Drawn[]>();

const PICKS = [
  on(pb.BuildingTurnedUpSchema, ({ building }) => [
    { among: t("building cards in the pile"), name: BUILDINGS[building] },
  ]),
  on(pb.VanTurnedUpSchema, ({ van }) => [
    { among: t("van cards in the pile"), name: COLOURS[van].van },
  ]),
];

export const picks: Table["picks"] = (event) => match(PICKS, event, undefined);
