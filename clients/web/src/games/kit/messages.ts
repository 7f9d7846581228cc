// Reads a frame's JSON as the game's generated messages.
import { type DescMessage, fromJson, type MessageShape } from "@bufbuild/protobuf";
import type { Fields, Typed } from "@rapsheet/client/table";

const opened = new WeakMap<Fields, unknown>();

/** The same fields give the same message. */
export function open<D extends DescMessage>(fields: Fields, schema: D): MessageShape<D> {
  if (!opened.has(fields)) opened.set(fields, fromJson(schema, fields));
  return opened.get(fields) as MessageShape<D>;
}

/** A move or an event, if it is of that type. */
export function openIf<D extends DescMessage>(typed: Typed | undefined, schema: D) {
  return typed?.type === schema.name ? open(typed.fields, schema) : undefined;
}

export type Case<Context, Result> = (typed: Typed, context: Context) => Result | undefined;

/** A switch on the type of a move or an event: `on` makes a case, and `match` runs the one that fits. */
export function cases<Context, Result>() {
  return {
    on:
      <D extends DescMessage>(
        schema: D,
        then: (message: MessageShape<D>, context: Context) => Result,
      ): Case<Context, Result> =>
      (typed, context) => {
        const message = openIf(typed, schema);
        return message && then(message, context);
      },
    match(all: Case<Context, Result>[], typed: Typed, context: Context): Result | undefined {
      for (const each of all) {
        const result = each(typed, context);
        if (result !== undefined) return result;
      }
      return undefined;
    },
  };
}
