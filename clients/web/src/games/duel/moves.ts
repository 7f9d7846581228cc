import { equals } from "@bufbuild/protobuf";
import * as pb from "@rapsheet/client/duel";
import type { Way } from "@rapsheet/client/table";
import { t } from "../../i18n/index.ts";
import { cases, open } from "../kit/messages.ts";
import type { Table } from "../kit/table.tsx";
import { isPotionActive, RECIPES } from "./effects.ts";
import { small } from "./layout.ts";

export const ids = {
  die: (value: number) => `die ${value}`,
  district: (number: number) => `district ${number}`,
  closeUp: (district: number) => `close-up ${district}`,
  pieces: (district: number, party: pb.Party) => `pieces ${district} ${party}`,
  tile: (district: number, index: number) => `tile ${district} ${index}`,
  potion: "potion",
};

const { on, match } = cases<pb.View, Way[]>();
const inOrder = (...clicks: string[]): Way[] => [{ clicks }];
const anyOrder = (...clicks: string[]): Way[] => [{ clicks, anyOrder: true }];
/** On a phone a tile or figure is too small to tap, so a first tap magnifies its district. */
const inside = (district: number, id: string) =>
  small.matches ? [ids.closeUp(district), id] : [id];

/** The ids of a district's tiles that equal this one. A click on any of them will do. */
const copies = (view: pb.View, district: number, tile?: pb.Tile) =>
  (view.districts[district - 1]?.tiles ?? []).flatMap((each, index) =>
    tile && equals(pb.TileSchema, each, tile) ? [ids.tile(district, index)] : [],
  );

function swap(move: pb.SwapTiles, view: pb.View) {
  return copies(view, move.district, move.tile).flatMap((first) =>
    copies(view, move.otherDistrict, move.otherTile).flatMap((second) => {
      const [one, other] = [inside(move.district, first), inside(move.otherDistrict, second)];
      return [...inOrder(...one, ...other), ...inOrder(...other, ...one)];
    }),
  );
}

const figure = ({ district, party }: pb.RemovePiece | pb.Reinforce) =>
  inOrder(...inside(district, ids.pieces(district, party)));

const WAYS = [
  on(pb.PickDieSchema, (move) => inOrder(ids.die(move.value))),
  on(pb.DrinkPotionSchema, () => [{ clicks: [ids.potion], confirm: true }]),
  on(pb.AlterDieSchema, (move) => inOrder(ids.die(move.value))),
  on(pb.RerollDiceSchema, (move) => inOrder(ids.die(move.value))),
  on(pb.SwapTilesSchema, swap),
  on(pb.ReplaceTileSchema, ({ district, tile }, view) =>
    copies(view, district, tile).flatMap((id) => inOrder(...inside(district, id))),
  ),
  on(pb.AddPolicemanSchema, (move) => inOrder(ids.district(move.district))),
  on(pb.MoveHenchmanSchema, (move) =>
    inOrder(ids.district(move.fromDistrict), ids.district(move.toDistrict)),
  ),
  on(pb.RemovePieceSchema, figure),
  on(pb.AddHenchmenSchema, (move) =>
    anyOrder(ids.district(move.district), ids.district(move.otherDistrict)),
  ),
  on(pb.ReinforceSchema, figure),
  on(pb.TakeTileSchema, ({ tile }, view) =>
    copies(view, view.district, tile).flatMap((id) => inOrder(id)),
  ),
];

export const ways: Table["ways"] = (move, view) =>
  match(WAYS, move, open(view, pb.ViewSchema)) ?? inOrder();

export const ask: Table["ask"] = ({ view: fields, picked }) => {
  const view = open(fields, pb.ViewSchema);
  if (picked.includes(ids.potion)) return { text: t("Spend a potion?") };
  const [first, second] = questions(view);
  const begun = picked.some((id) => !id.startsWith("close-up"));
  return { text: (begun && second) || first };
};

const ANY_MOVE: [string] = [t("Choose a move.")];

/** What to say before the first click, and after it. */
function questions(view: pb.View): [string, string?] {
  switch (view.phase) {
    case pb.Phase.MOVEMENT_DIE:
      return isPotionActive(view)
        ? [t("Pick a die to move your boss. {effect}", { effect: RECIPES[view.recipe].effect })]
        : [t("Pick a die to move your boss, who places henchmen in the line ahead.")];
    case pb.Phase.ACTION_DIE:
      return [t("Pick a die for your action. It adds to your wanted level.")];
    case pb.Phase.ACTION:
      return ACTIONS[view.gangs[view.seat]?.actionDice.at(-1) ?? 0] ?? ANY_MOVE;
    case pb.Phase.POTION:
      return POTIONS[view.recipe] ?? ANY_MOVE;
    case pb.Phase.REINFORCEMENT:
      return [t("You are the less wanted: add a henchman, or two police, to a district.")];
    case pb.Phase.TILES:
      return [
        t("Take a tile from district {district}.", { district: view.district }),
        t("Cash it, or keep it for the bonus?"),
      ];
    default:
      return ANY_MOVE;
  }
}

const MOVE: [string, string] = [
  t("Move one of your henchmen: from which district?"),
  t("And where to?"),
];
const REMOVE: [string] = [t("Remove one henchman or policeman from a district.")];
const ACTIONS: Record<number, [string, string?]> = {
  1: [t("Add a policeman to a district.")],
  2: MOVE,
  3: MOVE,
  4: REMOVE,
  5: REMOVE,
  6: [t("Add a henchman each to two neighbouring districts."), t("Now choose its neighbour.")],
};
const POTIONS: Partial<Record<pb.Recipe, [string, string?]>> = {
  [pb.Recipe.MIRROR]: [t("Choose the die to flip.")],
  [pb.Recipe.NUDGE]: [t("Choose the die to turn up or down."), t("Up or down?")],
  [pb.Recipe.CHAOS]: [t("Choose the dice to reroll.")],
  [pb.Recipe.SWITCH]: [t("Choose a tile to swap."), t("Now choose the other tile.")],
  [pb.Recipe.CONJURE]: [t("Choose a tile to replace.")],
};
