import { type DescMessage, type Message, type MessageInitShape, type MessageShape } from "@bufbuild/protobuf";
import { type Any } from "@bufbuild/protobuf/wkt";
/** Every type that `unpack` knows: Chase's, Duel's, the table's, and those fetched from a server. */
export declare const registry: import("@bufbuild/protobuf").MutableRegistry;
/** Makes options or a move. A move from `legalMoves` is packed already. */
export declare function pack<Desc extends DescMessage>(schema: Desc, init?: MessageInitShape<Desc>): Any;
/** The message inside, or undefined if there is none or its type is unknown. */
export declare function unpack(packed: Any | undefined): Message | undefined;
/** The message inside, or undefined if it is not of that type. */
export declare function unpack<Desc extends DescMessage>(packed: Any | undefined, schema: Desc): MessageShape<Desc> | undefined;
export declare function isUnknown(packed: Any | undefined): boolean;
/** Adds the types of a serialised FileDescriptorSet that are not known yet. */
export declare function addDescriptors(descriptors: Uint8Array): void;
