import * as pb from "@rapsheet/client/duel";
import type { Way } from "../../play/picker.ts";
import { cases, open } from "../any.ts";
import type { Table } from "../table.ts";

export const ids = {
  die: (value: number) => `die ${value}`,
  district: (number: number) => `district ${number}`,
  pieces: (district: number, party: pb.Party) => `pieces ${district} ${party}`,
  tile: (district: number, tile?: pb.Tile) =>
    `tile ${district} ${tile?.kind} ${tile?.value} ${tile?.police}`,
  potion: "potion",
};

const { on, match } = cases<pb.View, Way[]>();
const inOrder = (...clicks: string[]): Way[] => [{ clicks }];
const anyOrder = (...clicks: string[]): Way[] => [{ clicks, anyOrder: true }];

const WAYS = [
  on(pb.PickDieSchema, (move) => inOrder(ids.die(move.value))),
  on(pb.DrinkPotionSchema, () => inOrder(ids.potion)),
  on(pb.AlterDieSchema, (move) => inOrder(ids.die(move.value))),
  on(pb.RerollDiceSchema, (move) => inOrder(ids.die(move.value))),
  on(pb.SwapTilesSchema, (move) =>
    anyOrder(ids.tile(move.district, move.tile), ids.tile(move.otherDistrict, move.otherTile)),
  ),
  on(pb.ReplaceTileSchema, (move) => inOrder(ids.tile(move.district, move.tile))),
  on(pb.AddPolicemanSchema, (move) => inOrder(ids.district(move.district))),
  on(pb.MoveHenchmanSchema, (move) =>
    inOrder(ids.district(move.fromDistrict), ids.district(move.toDistrict)),
  ),
  on(pb.RemovePieceSchema, (move) => inOrder(ids.pieces(move.district, move.party))),
  on(pb.AddHenchmenSchema, (move) =>
    anyOrder(ids.district(move.district), ids.district(move.otherDistrict)),
  ),
  on(pb.ReinforceSchema, (move) => inOrder(ids.pieces(move.district, move.party))),
  on(pb.TakeTileSchema, (move, view) => inOrder(ids.tile(view.district, move.tile))),
];

export const ways: Table["ways"] = (move, view) =>
  match(WAYS, move, open(view, pb.ViewSchema)) ?? inOrder();

export const ask: Table["ask"] = (packed, picked) => {
  const [first, second] = questions(open(packed, pb.ViewSchema));
  return { text: (picked.length && second) || first };
};

/** What to say before the first click, and after it. */
function questions(view: pb.View): [string, string?] {
  switch (view.phase) {
    case pb.Phase.MOVEMENT_DIE:
      return ["Pick a die to move your boss, who places henchmen in the line ahead."];
    case pb.Phase.ACTION_DIE:
      return ["Pick a die for your action. It adds to your wanted level."];
    case pb.Phase.ACTION:
      return ACTIONS[view.gangs[view.seat]?.actionDice.at(-1) ?? 0] ?? ["Choose a move."];
    case pb.Phase.POTION:
      return POTIONS[view.recipe] ?? ["Choose a die for the potion.", "Up or down?"];
    case pb.Phase.REINFORCEMENT:
      return ["You are the less wanted: add a henchman, or two police, to a district."];
    case pb.Phase.TILES:
      return [`Take a tile from district ${view.district}.`, "Cash it, or keep it for the bonus?"];
    default:
      return ["Choose a move."];
  }
}

const MOVE: [string, string] = ["Move one of your henchmen: from which district?", "And where to?"];
const REMOVE: [string] = ["Remove one henchman or policeman."];
const ACTIONS: Record<number, [string, string?]> = {
  1: ["Add a policeman to a district."],
  2: MOVE,
  3: MOVE,
  4: REMOVE,
  5: REMOVE,
  6: ["Add a henchman each to two neighbouring districts.", "Now choose its neighbour."],
};
const POTIONS: Partial<Record<pb.Recipe, [string, string?]>> = {
  [pb.Recipe.SWITCH]: ["Choose a tile to swap.", "Now choose the other tile."],
  [pb.Recipe.CONJURE]: ["Choose a tile to replace."],
};
