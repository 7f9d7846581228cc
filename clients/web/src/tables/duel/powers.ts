import { Recipe, Shadow } from "@rapsheet/client/duel";

export const SHADOWS: Record<Shadow, string> = {
  [Shadow.UNSPECIFIED]: "",
  [Shadow.INFORMER]: "Brings a policeman to each district that it faces.",
  [Shadow.BRIBER]: "Clears its near district of police, and takes one from the other two.",
  [Shadow.REAPER]: "Costs each player a henchman in each district that it faces.",
  [Shadow.AVENGER]: "Costs the sole leader a piece in each district that it faces.",
  [Shadow.PATRON]: "Gives the weaker player a henchman in each district that it faces.",
  [Shadow.SHIFTER]: "Swaps all pieces between its near and far districts.",
  [Shadow.TRICKSTER]: "In its near district, the fewest pieces win.",
  [Shadow.SNITCH]: "Adds its die to the wanted level of whoever is stronger in its line.",
  [Shadow.FORGER]: "Whoever is stronger in its near district drops their highest action die.",
  [Shadow.JINX]: "Brings two police to its near district. A boss on its side rerolls the dice.",
  [Shadow.COMMISSIONER]: "Brings as many police to its lair as its die shows.",
  [Shadow.FENCE]: "Pays its die in points to a player who wins its lair.",
  [Shadow.LAWYER]: "Each henchman in its lair, up to its die, is 2 off your wanted level.",
};

export const RECIPES: Record<Recipe, string> = {
  [Recipe.UNSPECIFIED]: "",
  [Recipe.REVERSAL]: "Place 1, 2, 3 henchmen this turn, not 3, 2, 1.",
  [Recipe.AMBUSH]: "Place 1, 4, 1 henchmen this turn, not 3, 2, 1.",
  [Recipe.SWARM]: "Place 3, 3, 2 henchmen this turn, not 3, 2, 1.",
  [Recipe.MIRROR]: "Flip a die to its opposite face.",
  [Recipe.NUDGE]: "Turn a die up or down by 1.",
  [Recipe.CHAOS]: "Reroll all dice that show one value.",
  [Recipe.SWITCH]: "Swap two unlike tiles between districts.",
  [Recipe.CONJURE]: "Trade a tile in the city for one from the bag.",
  [Recipe.TRIBUTE]: "Score 1 for each district that you alone lead, up to 3.",
};

/** The faces of an action die that do the same. */
export const ACTIONS: [faces: number[], action: string][] = [
  [[1], "Add a policeman"],
  [[2, 3], "Move a henchman"],
  [[4, 5], "Remove any piece"],
  [[6], "Add two henchmen"],
];
