// What the page says about an option that its game's box has no words for.
import { type DescField, ScalarType } from "@bufbuild/protobuf";
import type { OptionWords } from "@rapsheet/client/table";
import { t } from "../i18n/index.ts";
import { inWords } from "../ui/words.ts";

/** Undefined for a kind of field that the page has no form for. */
export function wordsFor(field: DescField): OptionWords | undefined {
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

function enumChoices(field: DescField) {
  return (field.enum?.values ?? [])
    .filter(({ number }) => number)
    .map(({ name, localName }) => ({ value: name, label: inWords(localName) }));
}
