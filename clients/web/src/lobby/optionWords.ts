// What the page says about a game type's options. A plug-in's are named after their fields.
import { type DescField, ScalarType } from "@bufbuild/protobuf";
import type { Recipe, Shadow } from "@rapsheet/client/duel";
import { t, tc } from "../i18n/index.ts";
import { RECIPES, SHADOWS } from "../tables/duel/effects.ts";
import { inWords } from "../ui/words.ts";

export interface OptionWords {
  label: string;
  hint?: string;
  /** Each value as protobuf's JSON has it. Without these, the value is typed in. */
  choices?: { value: string; label: string; hint?: string }[];
  /** The label of the choice that leaves the value to the server. */
  blank?: string;
  /** The largest number that the server takes. */
  most?: number;
}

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

const KNOWN: Record<string, (field: DescField) => OptionWords> = {
  "rapsheet.games.chase.v1.Options.max_rounds": () => ({
    label: t("Max rounds"),
    hint: t("Ede escapes if nobody has caught him after this many rounds."),
    most: 1000,
  }),
  "rapsheet.games.duel.v1.Options.shadow": (field) => ({
    label: t("Shadow"),
    hint: t("A figure that belongs to neither player, and acts once a round with the last die."),
    choices: enumChoices(field, (n: Shadow) => ({
      label: SHADOWS[n].name,
      hint: SHADOWS[n].effect,
    })),
    blank: t("Drawn by lot"),
  }),
  "rapsheet.games.duel.v1.Options.recipe": (field) => ({
    label: t("Recipe"),
    hint: t("What a potion does in this game, for both players."),
    choices: enumChoices(field, (n: Recipe) => ({
      label: RECIPES[n].name,
      hint: RECIPES[n].effect,
    })),
    blank: t("Drawn by lot"),
  }),
  "rapsheet.games.duel.v1.Options.lair": () => ({
    label: t("Lair"),
    hint: t(
      "Where the Commissioner, the Fence or the Lawyer sits. The other Shadows have no lair.",
    ),
    choices: DISTRICTS.map((label, index) => ({ value: `${index + 1}`, label })),
  }),
};

/** Undefined for a kind of field that the page has no form for. */
export function wordsFor(field: DescField): OptionWords | undefined {
  const known = KNOWN[`${field.parent.typeName}.${field.name}`];
  if (known) return known(field);
  const label = inWords(field.name);
  if (field.fieldKind === "enum") return { label, choices: enumChoices(field) };
  if (field.fieldKind !== "scalar") return undefined;
  if (field.scalar !== ScalarType.BOOL) return { label };
  const choices = [
    { value: "true", label: t("Yes") },
    { value: "false", label: t("No") },
  ];
  return { label, choices };
}

function enumChoices(field: DescField, describe?: (number: number) => object) {
  return (field.enum?.values ?? [])
    .filter(({ number }) => number)
    .map(({ name, localName, number }) => ({
      value: name,
      label: inWords(localName),
      ...describe?.(number),
    }));
}
