import * as pb from "@rapsheet/client/duel";
import type { Drawn } from "@rapsheet/client/table";
import { t, tc } from "../../i18n/index.ts";
import { cases } from "../kit/messages.ts";
import type { Table } from "../kit/table.tsx";
import { RECIPES, SHADOWS } from "./effects.ts";
import { nameTile } from "./Tile.tsx";

const { on, match } = cases<readonly number[], Drawn[]>();

const SHADOW_COUNT = pb.ShadowSchema.values.length - 1;

const fromBag = (tile: pb.Tile) => ({ among: t("tiles in the bag"), name: nameTile(tile) });

const PICKS = [
  // The options may have fixed the Shadow or the recipe. The bound tells which was drawn.
  on(pb.DuelPreparedSchema, ({ shadow, recipe }, bounds) =>
    bounds.map((bound) =>
      bound === SHADOW_COUNT
        ? { among: t("Shadows"), name: SHADOWS[shadow].name }
        : { among: t("recipes"), name: RECIPES[recipe].name },
    ),
  ),
  on(pb.RoundStartedSchema, ({ startSeat }) => [
    { among: tc("drawn from", "players"), name: `Seat ${startSeat}` },
  ]),
  on(pb.TilesDealtSchema, ({ tiles }) => tiles.map(fromBag)),
  on(pb.TileConjuredSchema, ({ tile }) => (tile ? [fromBag(tile)] : [])),
];

export const picks: Table["picks"] = (event, bounds) => match(PICKS, event, bounds);
