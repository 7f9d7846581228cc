// Checks one event by itself: its bytes parse, and its other fields agree with those bytes.
import {
  create,
  type DescMessage,
  equals,
  type Message,
  type MessageShape,
  mergeFromBinary,
} from "@bufbuild/protobuf";
import { type Any, timestampMs } from "@bufbuild/protobuf/wkt";
import { registry } from "../any.js";
import {
  type Envelope,
  EnvelopeSchema,
  HiddenFieldsSchema,
  type HiddenPart,
} from "../gen/rapsheet/v1/envelope_pb.js";
import type { Event } from "../gen/rapsheet/v1/game_pb.js";
import { sameBytes } from "./bytes.js";
import { Cheating } from "./errors.js";
import { hiddenDigest } from "./hashes.js";
import { requireWireTypes } from "./wire.js";

const DIE_FACES = 6;

/** An event's hashed bytes and its hash. An `Event` from the API is one. */
export interface EventRecord {
  publicBytes: Uint8Array;
  hiddenParts: Pick<HiddenPart, "digest" | "data">[];
  hash: Uint8Array;
}

/** A record, parsed. */
export interface Entry {
  record: EventRecord;
  envelope: Envelope;
  /** With the open hidden parts merged in. Undefined if its type is not in `registry`. */
  payload?: Message;
  /** The payload's `rolled`, if its type has that field. */
  dice?: number[];
}

export const typeNameOf = (packed: Any | undefined) => packed?.typeUrl.split("/").at(-1) ?? "";

export const readEnvelope = (version: number, record: EventRecord) =>
  parse(version, EnvelopeSchema, record.publicBytes);

/** Parses the payload and the open hidden parts, and checks their digests and the dice. */
export function readEntry(record: EventRecord, envelope: Envelope): Entry {
  const { version, payload: packed } = envelope;
  const schema = registry.getMessage(typeNameOf(packed));
  const payload = schema && packed && parse(version, schema, packed.value);
  const dice = checkedDice(envelope, payload);
  for (const { digest, data } of record.hiddenParts.filter(isOpen)) {
    requireSame(version, "a hidden part is not the one committed to", digest, hiddenDigest(data));
    const secret = parse(version, HiddenFieldsSchema, data).payload;
    if (schema) checkedDice(envelope, parse(version, schema, secret, payload));
  }
  return { record, envelope, payload, dice };
}

/** Checks the fields in which an `Event` repeats its bytes. No hash covers them. */
export function checkShown(event: Event, { envelope, payload }: Entry): void {
  const { version, unixMillis, payload: hashed } = envelope;
  const millis = event.time ? timestampMs(event.time) : 0;
  requireSame(version, "its time is not that of its bytes", Number(unixMillis), millis);

  const what = "its payload is not what its bytes say";
  requireSame(version, what, hashed?.typeUrl, event.payload?.typeUrl);
  if (!hashed || !event.payload) return;
  const schema = registry.getMessage(typeNameOf(hashed));
  if (schema && payload) {
    const shown = parse(version, schema, event.payload.value);
    if (sameMessage(schema, payload, shown)) return;
    const [dice, shownDice] = [diceOf(payload), diceOf(shown)];
    if (dice) requireSame(version, what, dice, shownDice);
    throw new Cheating(version, what, hashed.value, event.payload.value);
  }
  if (!event.hiddenParts.some(isOpen))
    requireSame(version, what, hashed.value, event.payload.value);
}

export const isOpen = (part: { data: Uint8Array }) => part.data.length > 0;

type Comparable = Uint8Array | readonly number[] | number | string | undefined;

export function requireSame<T extends Comparable>(
  version: number | undefined,
  what: string,
  expected: T,
  found: T,
): void {
  const same =
    expected instanceof Uint8Array && found instanceof Uint8Array
      ? sameBytes(expected, found)
      : JSON.stringify(expected) === JSON.stringify(found);
  if (!same) throw new Cheating(version, what, expected, found);
}

export function parse<Desc extends DescMessage>(
  version: number,
  schema: Desc,
  bytes: Uint8Array,
  into: MessageShape<Desc> = create(schema),
): MessageShape<Desc> {
  try {
    requireWireTypes(schema, bytes);
    return mergeFromBinary(schema, into, bytes);
  } catch {
    throw new Cheating(version, "its bytes do not parse", schema.name, bytes);
  }
}

function sameMessage(schema: DescMessage, one: Message, other: Message): boolean {
  try {
    return equals(schema, one, other) || equals(schema, one, other, { registry, unpackAny: true });
  } catch {
    return false; // an `Any` inside does not parse
  }
}

function checkedDice({ version, draw }: Envelope, payload?: Message): number[] | undefined {
  const dice = diceOf(payload);
  if (!dice) return undefined;
  const drawn = draw?.outcomes.map((outcome) => outcome + 1) ?? [];
  const faces = drawn.map(() => DIE_FACES);
  requireSame(version, "its dice are not those of its draw", drawn, dice);
  requireSame(version, "its dice lack six faces", faces, draw?.bounds ?? []);
  return dice;
}

function diceOf(payload?: Message): number[] | undefined {
  const { rolled } = (payload ?? {}) as { rolled?: unknown };
  return Array.isArray(rolled) ? rolled.map(Number) : undefined;
}
