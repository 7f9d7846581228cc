import { Recipe, Shadow } from "@rapsheet/client/duel";
import type { BoxModule } from "@rapsheet/client/table";
import { t, tc } from "../../i18n/index.ts";
import { type Power, RECIPES, SHADOWS } from "./effects.ts";

export const contract = 1;
export const cover = "cover.svg";
export const blurb = t(
  "Two bosses, nine districts, thirteen dice. Take the city before your rival or the police.",
);
export const opponent = t("The Syndicate");

const DISTRICTS = [
  t("Top left"),
  t("Top middle"),
  t("Top right"),
  t("Middle left"),
  tc("district", "Centre"),
  t("Middle right"),
  t("Bottom left"),
  t("Bottom middle"),
  t("Bottom right"),
];

/** `names` is the enum. In JSON, each of its values has the `prefix`. */
const choices = (powers: Record<number, Power>, names: Record<number, string>, prefix: string) =>
  Object.entries(powers)
    .filter(([, { name }]) => name)
    .map(([number, { name, effect }]) => ({
      value: prefix + names[Number(number)],
      label: name,
      hint: effect,
    }));

export const options: BoxModule["options"] = {
  shadow: {
    label: t("Shadow"),
    hint: t("A figure that belongs to neither player, and acts once a round with the last die."),
    choices: choices(SHADOWS, Shadow, "SHADOW_"),
    blank: t("Drawn by lot"),
  },
  recipe: {
    label: t("Recipe"),
    hint: t("What a potion does in this game, for both players."),
    choices: choices(RECIPES, Recipe, "RECIPE_"),
    blank: t("Drawn by lot"),
  },
  lair: {
    label: t("Lair"),
    hint: t(
      "Where the Commissioner, the Fence or the Lawyer sits. The other Shadows have no lair.",
    ),
    choices: DISTRICTS.map((label, index) => ({ value: `${index + 1}`, label })),
  },
};
