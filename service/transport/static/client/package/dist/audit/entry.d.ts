import { type DescMessage, type Message, type MessageShape } from "@bufbuild/protobuf";
import { type Any } from "@bufbuild/protobuf/wkt";
import { type Envelope, type HiddenPart } from "../gen/rapsheet/v1/envelope_pb.js";
import type { Event } from "../gen/rapsheet/v1/game_pb.js";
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
export declare const typeNameOf: (packed: Any | undefined) => string;
export declare const readEnvelope: (version: number, record: EventRecord) => Envelope;
/** Parses the payload and the open hidden parts, and checks their digests and the dice. */
export declare function readEntry(record: EventRecord, envelope: Envelope): Entry;
/** Checks the fields in which an `Event` repeats its bytes. No hash covers them. */
export declare function checkShown(event: Event, { envelope, payload }: Entry): void;
export declare const isOpen: (part: {
    data: Uint8Array;
}) => boolean;
type Comparable = Uint8Array | readonly number[] | number | string | undefined;
export declare function requireSame<T extends Comparable>(version: number | undefined, what: string, expected: T, found: T): void;
export declare function parse<Desc extends DescMessage>(version: number, schema: Desc, bytes: Uint8Array, into?: MessageShape<Desc>): MessageShape<Desc>;
export {};
