import type { DescMessage, MessageShape } from "@bufbuild/protobuf";
import { type Any, anyUnpack } from "@bufbuild/protobuf/wkt";

/** Unpacks an `Any` whose type is known. */
export function open<D extends DescMessage>(packed: Any, schema: D): MessageShape<D> {
  const message = anyUnpack(packed, schema);
  if (!message) throw new TypeError(`Expected a ${schema.typeName}, and got ${packed.typeUrl}.`);
  return message;
}

export type Case<Context, Result> = (packed: Any, context: Context) => Result | undefined;

/** A switch on the type in an `Any`: `on` makes a case, and `match` runs the one that fits. */
export function cases<Context, Result>() {
  return {
    on:
      <D extends DescMessage>(
        schema: D,
        then: (message: MessageShape<D>, context: Context) => Result,
      ): Case<Context, Result> =>
      (packed, context) => {
        const message = anyUnpack(packed, schema);
        return message && then(message, context);
      },
    match(all: Case<Context, Result>[], packed: Any, context: Context): Result | undefined {
      for (const each of all) {
        const result = each(packed, context);
        if (result !== undefined) return result;
      }
      return undefined;
    },
  };
}
