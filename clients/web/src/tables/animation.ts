import type { DescMessage, MessageShape } from "@bufbuild/protobuf";
import { type Any, anyPack } from "@bufbuild/protobuf/wkt";
import { type Case, cases, open } from "./any.ts";

/**
 * The server sends one view after each batch of events. To animate the batch, a table applies
 * each event to the previous view (a sketch), and says how long to show that. It need not be
 * complete: the server's view replaces it as the batch ends.
 */
export type Animate = (view: Any, event: Any) => { view: Any; millis: number };

export const GLANCE = 150;
export const BEAT = 450;
export const PAUSE = 1100;

/** Each sketch changes the view in place, and returns its duration. */
export function animation<D extends DescMessage>(
  schema: D,
  sketches: Case<MessageShape<D>, number>[],
): Animate {
  const { match } = cases<MessageShape<D>, number>();
  return (packed, event) => {
    const view = open(packed, schema);
    const millis = match(sketches, event, view) ?? GLANCE;
    return { view: anyPack(schema, view), millis };
  };
}
