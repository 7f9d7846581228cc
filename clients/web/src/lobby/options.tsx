// Any game type's options, as a form and in words, made from the description of their message.
import {
  type DescField,
  fromJson,
  isFieldSet,
  type JsonObject,
  ScalarType,
  toJson,
} from "@bufbuild/protobuf";
import { type Any, anyPack } from "@bufbuild/protobuf/wkt";
import { registry, unpack } from "@rapsheet/client";
import type { OptionWords } from "@rapsheet/client/table";
import { useState } from "preact/hooks";
import { InputError } from "../errors.ts";
import { t } from "../i18n/index.ts";
import type { Box } from "../tables/box.tsx";
import { Choice } from "../ui/Choice.tsx";
import { inWords } from "../ui/words.ts";
import { wordsFor } from "./optionWords.ts";

interface Option extends OptionWords {
  field: DescField;
  /** Empty if it is not set. */
  value: string;
}

const { BOOL, BYTES, DOUBLE, FLOAT, STRING } = ScalarType;
const NOT_INTEGERS = [BOOL, BYTES, DOUBLE, FLOAT, STRING];

const nameOf = (field: DescField) => `option.${field.name}`;

function listOptions(packed: Any | undefined, box: Box): Option[] {
  const message = unpack(packed);
  const schema = message && registry.getMessage(message.$typeName);
  if (!schema) return [];
  const json = toJson(schema, message) as JsonObject;
  return schema.fields.flatMap((field) => {
    const words = box.options?.[field.name] ?? wordsFor(field);
    return words ? { ...words, field, value: String(json[field.jsonName] ?? "") } : [];
  });
}

/** The options that a game was created with. */
export function optionsInWords(options: Any | undefined, box: Box) {
  return listOptions(options, box).flatMap(({ label, value, choices, blank }) => {
    const choice = choices?.find((each) => each.value === value);
    const text = choice?.label ?? (value || blank);
    return text ? { label, text, hint: choice?.hint } : [];
  });
}

export function OptionFields({ defaults, box }: { defaults: Any | undefined; box: Box }) {
  return (
    <>
      {listOptions(defaults, box).map((option) => (
        <Field key={option.field.name} {...option} />
      ))}
    </>
  );
}

function Field({ field, label, hint, choices, blank, value: usual }: Option) {
  const [chosen, choose] = useState("");
  const name = nameOf(field);
  const inputMode = field.scalar === STRING ? "text" : "numeric";
  // The default comes first. Choosing it sends nothing, so that the server decides.
  const first = choices?.find(({ value }) => value === usual)?.label ?? blank ?? t("As usual");
  const others = choices?.filter(({ value }) => value !== usual);
  const control = others ? (
    <Choice
      {...{ label, name }}
      of={[["", first], ...others.map((each): [string, string] => [each.value, each.label])]}
      onChange={choose}
    />
  ) : (
    <label>
      {label}
      <input name={name} inputMode={inputMode} placeholder={usual} />
    </label>
  );
  if (!hint) return control;
  return (
    <div class="explained">
      {control}
      <small aria-live="polite">
        {others?.find(({ value }) => value === chosen)?.hint ?? hint}
      </small>
    </div>
  );
}

/** Reads the form. Blank fields are left out, so the server uses its defaults. */
export function readOptions(defaults: Any | undefined, box: Box, form: FormData): Any | undefined {
  const options = listOptions(defaults, box);
  const schema = options[0]?.field.parent;
  if (!schema) return undefined;
  const json: JsonObject = {};
  for (const { field, label, most, value: usual } of options) {
    const text = String(form.get(nameOf(field)) ?? "").trim();
    if (!text) continue;
    if (most && Number(text) > most) {
      throw new InputError(t("{label} can be {most} at most.", { label, most }));
    }
    if (!arrivesAsTyped(field, text, usual)) {
      throw new InputError(t("{label} cannot be “{text}”.", { label, text }));
    }
    json[field.name] = jsonOf(field, text);
  }
  return anyPack(schema, fromJson(schema, json));
}

const jsonOf = (field: DescField, text: string) => (field.scalar === BOOL ? text === "true" : text);

/** False also for "1.000", which would be read as 1, and for a 0 that would mean the default. */
function arrivesAsTyped(field: DescField, text: string, usual: string) {
  if (field.scalar && !NOT_INTEGERS.includes(field.scalar) && !/^-?\d+$/.test(text)) return false;
  try {
    const message = fromJson(field.parent, { [field.name]: jsonOf(field, text) });
    return isFieldSet(message, field) || !usual;
  } catch {
    return false;
  }
}

export const contentName = (name: string) => (name === "standard" ? t("Standard") : inWords(name));
