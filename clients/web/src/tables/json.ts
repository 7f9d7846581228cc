// Turns a game's messages into the plain JSON that its table reads.
import { toJson } from "@bufbuild/protobuf";
import type { Any } from "@bufbuild/protobuf/wkt";
import { type Event, registry, unpack } from "@rapsheet/client";
import type { GameEvent, Typed } from "@rapsheet/client/table";
import { isOfTheRules } from "../play/history.ts";

/** Each frame has all events so far, so a message is converted only once. */
const converted = new WeakMap<Any, Typed>();

export function typed(packed: Any | undefined): Typed {
  const known = packed && converted.get(packed);
  if (known) return known;
  const message = unpack(packed);
  const schema = message && registry.getMessage(message.$typeName);
  if (!packed || !schema || !message) return { type: "", fields: {} };
  const fields = toJson(schema, message, { registry, alwaysEmitImplicit: true }) as Typed["fields"];
  const result = { type: schema.name, fields };
  converted.set(packed, result);
  return result;
}

export const fieldsOf = (packed: Any | undefined) => typed(packed).fields;

/** Undefined for an event that all games share, such as a request for a takeback. */
export function ownEvent(event: Event | undefined): GameEvent | undefined {
  if (!event || !isOfTheRules(event)) return undefined;
  return { version: event.version, ...typed(event.payload) };
}
