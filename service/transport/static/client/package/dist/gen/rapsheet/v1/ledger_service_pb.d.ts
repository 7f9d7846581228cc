import type { GenFile, GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import type { RatedResult } from "./rating_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/v1/ledger_service.proto.
 */
export declare const file_rapsheet_v1_ledger_service: GenFile;
/**
 * @generated from message rapsheet.v1.GetCheckpointRequest
 */
export type GetCheckpointRequest = Message<"rapsheet.v1.GetCheckpointRequest"> & {};
/**
 * Describes the message rapsheet.v1.GetCheckpointRequest.
 * Use `create(GetCheckpointRequestSchema)` to create a new message.
 */
export declare const GetCheckpointRequestSchema: GenMessage<GetCheckpointRequest>;
/**
 * @generated from message rapsheet.v1.GetCheckpointResponse
 */
export type GetCheckpointResponse = Message<"rapsheet.v1.GetCheckpointResponse"> & {
    /**
     * A signed note, whose lines are the origin, the size and the root hash.
     *
     * @generated from field: string note = 1;
     */
    note: string;
    /**
     * The key that signed it, as `NAME+ID+KEY`. The name is the origin.
     *
     * @generated from field: string verifier_key = 2;
     */
    verifierKey: string;
    /**
     * These two repeat the note, for clients that only show them.
     *
     * @generated from field: string origin = 3;
     */
    origin: string;
    /**
     * @generated from field: uint64 size = 4;
     */
    size: bigint;
    /**
     * Signing has stopped, because the store no longer holds what this checkpoint covers.
     *
     * @generated from field: bool halted = 5;
     */
    halted: boolean;
};
/**
 * Describes the message rapsheet.v1.GetCheckpointResponse.
 * Use `create(GetCheckpointResponseSchema)` to create a new message.
 */
export declare const GetCheckpointResponseSchema: GenMessage<GetCheckpointResponse>;
/**
 * @generated from message rapsheet.v1.GetGameProofRequest
 */
export type GetGameProofRequest = Message<"rapsheet.v1.GetGameProofRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.GetGameProofRequest.
 * Use `create(GetGameProofRequestSchema)` to create a new message.
 */
export declare const GetGameProofRequestSchema: GenMessage<GetGameProofRequest>;
/**
 * @generated from message rapsheet.v1.GetGameProofResponse
 */
export type GetGameProofResponse = Message<"rapsheet.v1.GetGameProofResponse"> & {
    /**
     * A C2SP tlog-proof: the entry's index, its inclusion proof and a checkpoint. Save it as it is.
     *
     * @generated from field: string proof = 1;
     */
    proof: string;
    /**
     * The leaf's bytes. To check a game, make them from its export instead.
     *
     * @generated from field: bytes entry = 2;
     */
    entry: Uint8Array;
    /**
     * As in GetCheckpointResponse.
     *
     * @generated from field: string verifier_key = 3;
     */
    verifierKey: string;
    /**
     * Repeats the proof's.
     *
     * @generated from field: uint64 index = 4;
     */
    index: bigint;
};
/**
 * Describes the message rapsheet.v1.GetGameProofResponse.
 * Use `create(GetGameProofResponseSchema)` to create a new message.
 */
export declare const GetGameProofResponseSchema: GenMessage<GetGameProofResponse>;
/**
 * @generated from message rapsheet.v1.GetConsistencyProofRequest
 */
export type GetConsistencyProofRequest = Message<"rapsheet.v1.GetConsistencyProofRequest"> & {
    /**
     * @generated from field: uint64 old_size = 1;
     */
    oldSize: bigint;
    /**
     * From `old_size` to the size of the newest checkpoint.
     *
     * @generated from field: uint64 new_size = 2;
     */
    newSize: bigint;
};
/**
 * Describes the message rapsheet.v1.GetConsistencyProofRequest.
 * Use `create(GetConsistencyProofRequestSchema)` to create a new message.
 */
export declare const GetConsistencyProofRequestSchema: GenMessage<GetConsistencyProofRequest>;
/**
 * @generated from message rapsheet.v1.GetConsistencyProofResponse
 */
export type GetConsistencyProofResponse = Message<"rapsheet.v1.GetConsistencyProofResponse"> & {
    /**
     * In the order of RFC 6962. Empty if `old_size` is 0, or equals `new_size`.
     *
     * @generated from field: repeated bytes hashes = 1;
     */
    hashes: Uint8Array[];
};
/**
 * Describes the message rapsheet.v1.GetConsistencyProofResponse.
 * Use `create(GetConsistencyProofResponseSchema)` to create a new message.
 */
export declare const GetConsistencyProofResponseSchema: GenMessage<GetConsistencyProofResponse>;
/**
 * @generated from message rapsheet.v1.ListEntriesRequest
 */
export type ListEntriesRequest = Message<"rapsheet.v1.ListEntriesRequest"> & {
    /**
     * The first entry to list, counted from 0.
     *
     * @generated from field: uint64 start_index = 1;
     */
    startIndex: bigint;
    /**
     * From 1 to 1000. 0 means 50.
     *
     * @generated from field: int32 page_size = 2;
     */
    pageSize: number;
    /**
     * The `next_page_token` of an earlier answer. It takes the place of `start_index`.
     *
     * @generated from field: string page_token = 3;
     */
    pageToken: string;
};
/**
 * Describes the message rapsheet.v1.ListEntriesRequest.
 * Use `create(ListEntriesRequestSchema)` to create a new message.
 */
export declare const ListEntriesRequestSchema: GenMessage<ListEntriesRequest>;
/**
 * @generated from message rapsheet.v1.ListEntriesResponse
 */
export type ListEntriesResponse = Message<"rapsheet.v1.ListEntriesResponse"> & {
    /**
     * @generated from field: repeated rapsheet.v1.LedgerEntry entries = 1;
     */
    entries: LedgerEntry[];
    /**
     * Empty on the last page.
     *
     * @generated from field: string next_page_token = 2;
     */
    nextPageToken: string;
};
/**
 * Describes the message rapsheet.v1.ListEntriesResponse.
 * Use `create(ListEntriesResponseSchema)` to create a new message.
 */
export declare const ListEntriesResponseSchema: GenMessage<ListEntriesResponse>;
/**
 * @generated from message rapsheet.v1.LedgerEntry
 */
export type LedgerEntry = Message<"rapsheet.v1.LedgerEntry"> & {
    /**
     * @generated from field: uint64 index = 1;
     */
    index: bigint;
    /**
     * The leaf's bytes. Only these are under the checkpoint.
     *
     * @generated from field: bytes entry = 2;
     */
    entry: Uint8Array;
    /**
     * These three repeat a public game's leaf. They are empty for any other.
     *
     * @generated from field: string game_id = 3;
     */
    gameId: string;
    /**
     * @generated from field: uint32 version = 4;
     */
    version: number;
    /**
     * @generated from field: bytes head_hash = 5;
     */
    headHash: Uint8Array;
    /**
     * The leaf is that of a private game.
     *
     * @generated from field: bool private = 6;
     */
    private: boolean;
    /**
     * In the first entry of a new origin: the last checkpoint of the origin before it.
     *
     * @generated from field: string previous_checkpoint = 7;
     */
    previousCheckpoint: string;
    /**
     * Present if the server rated this entry.
     *
     * @generated from field: rapsheet.v1.RatedResult rated_result = 8;
     */
    ratedResult?: RatedResult | undefined;
};
/**
 * Describes the message rapsheet.v1.LedgerEntry.
 * Use `create(LedgerEntrySchema)` to create a new message.
 */
export declare const LedgerEntrySchema: GenMessage<LedgerEntry>;
/**
 * The append-only list of all finished games: an RFC 6962 Merkle tree, with C2SP checkpoints signed
 * by the seal key. docs/audit-format.md specifies the bytes.
 *
 * If the store has lost entries that were signed, signing stops. A call that needs those, or newer
 * ones, then fails with LEDGER_HALTED.
 *
 * @generated from service rapsheet.v1.LedgerService
 */
export declare const LedgerService: GenService<{
    /**
     * The newest checkpoint. It extends every one that was served under its origin.
     *
     * @generated from rpc rapsheet.v1.LedgerService.GetCheckpoint
     */
    getCheckpoint: {
        methodKind: "unary";
        input: typeof GetCheckpointRequestSchema;
        output: typeof GetCheckpointResponseSchema;
    };
    /**
     * Proves that a finished game is in the ledger. For a game that has just ended it waits a few
     * seconds, and then fails with NOT_IN_LEDGER. A private game is NOT_FOUND to all who may not read it.
     *
     * @generated from rpc rapsheet.v1.LedgerService.GetGameProof
     */
    getGameProof: {
        methodKind: "unary";
        input: typeof GetGameProofRequestSchema;
        output: typeof GetGameProofResponseSchema;
    };
    /**
     * Proves that the tree of one size extends that of a smaller size.
     *
     * @generated from rpc rapsheet.v1.LedgerService.GetConsistencyProof
     */
    getConsistencyProof: {
        methodKind: "unary";
        input: typeof GetConsistencyProofRequestSchema;
        output: typeof GetConsistencyProofResponseSchema;
    };
    /**
     * The entries under the newest checkpoint, oldest first.
     *
     * @generated from rpc rapsheet.v1.LedgerService.ListEntries
     */
    listEntries: {
        methodKind: "unary";
        input: typeof ListEntriesRequestSchema;
        output: typeof ListEntriesResponseSchema;
    };
}>;
