// A form for any game type's options, made from the description of their message.
import { type DescField, fromJson, type JsonObject, ScalarType, toJson } from "@bufbuild/protobuf";
import { type Any, anyPack } from "@bufbuild/protobuf/wkt";
import { registry, unpack } from "@rapsheet/client";
import { Choice } from "../ui/Choice.tsx";
import { inWords } from "../ui/words.ts";

const nameOf = (field: DescField) => `option.${field.name}`;

function describe(defaults: Any | undefined) {
  const message = unpack(defaults);
  const schema = message && registry.getMessage(message.$typeName);
  return schema && { schema, usual: toJson(schema, message) as JsonObject };
}

export function OptionFields({ defaults }: { defaults: Any | undefined }) {
  const options = describe(defaults);
  return (
    <>
      {options?.schema.fields.map((field) => (
        <Field key={field.name} field={field} usual={String(options.usual[field.jsonName] ?? "")} />
      ))}
    </>
  );
}

function Field({ field, usual }: { field: DescField; usual: string }) {
  const [label, name] = [inWords(field.name), nameOf(field)];
  const choose = (of: [string, string][]) => (
    <Choice label={label} name={name} of={[["", usual ? "As usual" : "Any"], ...of]} />
  );
  if (field.fieldKind === "enum") {
    const values = field.enum.values.filter(({ number }) => number);
    return choose(values.map(({ name, localName }) => [name, inWords(localName)]));
  }
  if (field.fieldKind !== "scalar") return null;
  if (field.scalar === ScalarType.BOOL) {
    return choose([
      ["true", "Yes"],
      ["false", "No"],
    ]);
  }
  const inputMode = field.scalar === ScalarType.STRING ? "text" : "numeric";
  return (
    <label>
      {label}
      <input name={name} inputMode={inputMode} placeholder={usual} />
    </label>
  );
}

/** What is left blank is left to the server. */
export function readOptions(defaults: Any | undefined, form: FormData): Any | undefined {
  const schema = describe(defaults)?.schema;
  if (!schema) return undefined;
  const json: JsonObject = {};
  for (const field of schema.fields) {
    const text = String(form.get(nameOf(field)) ?? "").trim();
    if (!text) continue;
    json[field.name] = field.scalar === ScalarType.BOOL ? text === "true" : text;
    try {
      fromJson(schema, json);
    } catch {
      throw new Error(`${inWords(field.name)} cannot be “${text}”.`);
    }
  }
  return anyPack(schema, fromJson(schema, json));
}
