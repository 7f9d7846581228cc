import { create, createFileRegistry, createMutableRegistry, fromBinary, } from "@bufbuild/protobuf";
import { anyPack, anyUnpack, FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { file_rapsheet_games_chase_v1_chase } from "./gen/rapsheet/games/chase/v1/chase_pb.js";
import { file_rapsheet_games_duel_v1_duel } from "./gen/rapsheet/games/duel/v1/duel_pb.js";
import { file_rapsheet_v1_table } from "./gen/rapsheet/v1/table_pb.js";
/** Every type that `unpack` knows: Chase's, Duel's, the table's, and those fetched from a server. */
export const registry = createMutableRegistry(file_rapsheet_v1_table, file_rapsheet_games_chase_v1_chase, file_rapsheet_games_duel_v1_duel);
/** Makes options or a move. A move from `legalMoves` is packed already. */
export function pack(schema, init) {
    return anyPack(schema, create(schema, init));
}
export function unpack(packed, schema) {
    if (!packed)
        return undefined;
    return schema ? anyUnpack(packed, schema) : anyUnpack(packed, registry);
}
export function isUnknown(packed) {
    return packed !== undefined && !registry.getMessage(packed.typeUrl.replace(/^.*\//, ""));
}
/** Adds the types of a serialised FileDescriptorSet that are not known yet. */
export function addDescriptors(descriptors) {
    for (const type of createFileRegistry(fromBinary(FileDescriptorSetSchema, descriptors))) {
        if (!registry.get(type.typeName))
            registry.add(type);
    }
}
