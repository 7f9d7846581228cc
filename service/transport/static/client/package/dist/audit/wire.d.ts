import { type DescMessage } from "@bufbuild/protobuf";
/**
 * Throws if a field has the wrong wire type. protobuf-es would read such a field and other parsers
 * would skip it, so the same hashed bytes could tell two verifiers different things.
 */
export declare function requireWireTypes(schema: DescMessage, bytes: Uint8Array): void;
