import { Phase, Recipe, Shadow, type View } from "@rapsheet/client/duel";
import { t } from "../../i18n/index.ts";

export interface Power {
  name: string;
  effect: string;
}

export const SHADOWS: Record<Shadow, Power> = {
  [Shadow.UNSPECIFIED]: { name: "", effect: "" },
  [Shadow.INFORMER]: {
    name: t("Informer"),
    effect: t("Brings a policeman to each district that it faces."),
  },
  [Shadow.BRIBER]: {
    name: t("Briber"),
    effect: t("Clears its near district of police, and takes one from the other two."),
  },
  [Shadow.REAPER]: {
    name: t("Reaper"),
    effect: t("Costs each player a henchman in each district that it faces."),
  },
  [Shadow.AVENGER]: {
    name: t("Avenger"),
    effect: t("Costs the sole leader a piece in each district that it faces."),
  },
  [Shadow.PATRON]: {
    name: t("Patron"),
    effect: t("Gives the weaker player a henchman in each district that it faces."),
  },
  [Shadow.SHIFTER]: {
    name: t("Shifter"),
    effect: t("Swaps all pieces between its near and far districts."),
  },
  [Shadow.TRICKSTER]: {
    name: t("Trickster"),
    effect: t("In its near district, the fewest pieces win."),
  },
  [Shadow.SNITCH]: {
    name: t("Snitch"),
    effect: t("Adds its die to the wanted level of whoever is stronger in its line."),
  },
  [Shadow.FORGER]: {
    name: t("Forger"),
    effect: t("Whoever is stronger in its near district drops their highest action die."),
  },
  [Shadow.JINX]: {
    name: t("Jinx"),
    effect: t("Brings two police to its near district. A boss on its side rerolls the dice."),
  },
  [Shadow.COMMISSIONER]: {
    name: t("Commissioner"),
    effect: t("Brings as many police to its lair as its die shows."),
  },
  [Shadow.FENCE]: {
    name: t("Fence"),
    effect: t("Pays its die in points to a player who wins its lair."),
  },
  [Shadow.LAWYER]: {
    name: t("Lawyer"),
    effect: t("Each henchman in its lair, up to its die, is 2 off your wanted level."),
  },
};

export const RECIPES: Record<Recipe, Power> = {
  [Recipe.UNSPECIFIED]: { name: "", effect: "" },
  [Recipe.REVERSAL]: {
    name: t("Reversal"),
    effect: t("Place 1, 2, 3 henchmen this turn, not 3, 2, 1."),
  },
  [Recipe.AMBUSH]: {
    name: t("Ambush"),
    effect: t("Place 1, 4, 1 henchmen this turn, not 3, 2, 1."),
  },
  [Recipe.SWARM]: { name: t("Swarm"), effect: t("Place 3, 3, 2 henchmen this turn, not 3, 2, 1.") },
  [Recipe.MIRROR]: { name: t("Mirror"), effect: t("Flip a die to its opposite face.") },
  [Recipe.NUDGE]: { name: t("Nudge"), effect: t("Turn a die up or down by 1.") },
  [Recipe.CHAOS]: { name: t("Chaos"), effect: t("Reroll all dice that show one value.") },
  [Recipe.SWITCH]: { name: t("Switch"), effect: t("Swap two unlike tiles between districts.") },
  [Recipe.CONJURE]: {
    name: t("Conjure"),
    effect: t("Trade a tile in the city for one from the bag."),
  },
  [Recipe.TRIBUTE]: {
    name: t("Tribute"),
    effect: t("Score 1 for each district that you alone lead, up to 3."),
  },
};

/** Each action, with the faces of the die that give it. */
export const ACTIONS: [faces: number[], action: string][] = [
  [[1], t("Add a policeman")],
  [[2, 3], t("Move a henchman")],
  [[4, 5], t("Remove any piece")],
  [[6], t("Add two henchmen")],
];

const PLACEMENTS = [Recipe.REVERSAL, Recipe.AMBUSH, Recipe.SWARM];

/** Whether a potion has been drunk, and has yet to take effect. */
export function isPotionActive({ potionDrunk, phase, recipe }: View) {
  const phases = PLACEMENTS.includes(recipe)
    ? [Phase.MOVEMENT_DIE, Phase.PLACING]
    : [Phase.POTION, Phase.CONJURING];
  return potionDrunk && phases.includes(phase);
}

/** Whether the Shadow and the recipe are drawn. Before that, the view holds only the options. */
export const isPrepared = (view: View) => view.phase !== Phase.PREPARING;
