import type { GenEnum, GenFile, GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import type { Timestamp } from "@bufbuild/protobuf/wkt";
import type { GameSummary } from "./game_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/v1/player_service.proto.
 */
export declare const file_rapsheet_v1_player_service: GenFile;
/**
 * @generated from message rapsheet.v1.CreatePlayerRequest
 */
export type CreatePlayerRequest = Message<"rapsheet.v1.CreatePlayerRequest"> & {
    /**
     * Visible text without control characters. It need not be unique, but may not read as a seat,
     * a bot or a deleted player.
     *
     * @generated from field: string display_name = 1;
     */
    displayName: string;
};
/**
 * Describes the message rapsheet.v1.CreatePlayerRequest.
 * Use `create(CreatePlayerRequestSchema)` to create a new message.
 */
export declare const CreatePlayerRequestSchema: GenMessage<CreatePlayerRequest>;
/**
 * @generated from message rapsheet.v1.CreatePlayerResponse
 */
export type CreatePlayerResponse = Message<"rapsheet.v1.CreatePlayerResponse"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * @generated from field: string token = 2;
     */
    token: string;
    /**
     * @generated from field: google.protobuf.Timestamp expire_time = 3;
     */
    expireTime?: Timestamp | undefined;
};
/**
 * Describes the message rapsheet.v1.CreatePlayerResponse.
 * Use `create(CreatePlayerResponseSchema)` to create a new message.
 */
export declare const CreatePlayerResponseSchema: GenMessage<CreatePlayerResponse>;
/**
 * @generated from message rapsheet.v1.GetPlayerRequest
 */
export type GetPlayerRequest = Message<"rapsheet.v1.GetPlayerRequest"> & {};
/**
 * Describes the message rapsheet.v1.GetPlayerRequest.
 * Use `create(GetPlayerRequestSchema)` to create a new message.
 */
export declare const GetPlayerRequestSchema: GenMessage<GetPlayerRequest>;
/**
 * @generated from message rapsheet.v1.GetPlayerResponse
 */
export type GetPlayerResponse = Message<"rapsheet.v1.GetPlayerResponse"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * @generated from field: string display_name = 2;
     */
    displayName: string;
};
/**
 * Describes the message rapsheet.v1.GetPlayerResponse.
 * Use `create(GetPlayerResponseSchema)` to create a new message.
 */
export declare const GetPlayerResponseSchema: GenMessage<GetPlayerResponse>;
/**
 * @generated from message rapsheet.v1.RefreshTokenRequest
 */
export type RefreshTokenRequest = Message<"rapsheet.v1.RefreshTokenRequest"> & {};
/**
 * Describes the message rapsheet.v1.RefreshTokenRequest.
 * Use `create(RefreshTokenRequestSchema)` to create a new message.
 */
export declare const RefreshTokenRequestSchema: GenMessage<RefreshTokenRequest>;
/**
 * @generated from message rapsheet.v1.RefreshTokenResponse
 */
export type RefreshTokenResponse = Message<"rapsheet.v1.RefreshTokenResponse"> & {
    /**
     * @generated from field: string token = 1;
     */
    token: string;
    /**
     * @generated from field: google.protobuf.Timestamp expire_time = 2;
     */
    expireTime?: Timestamp | undefined;
};
/**
 * Describes the message rapsheet.v1.RefreshTokenResponse.
 * Use `create(RefreshTokenResponseSchema)` to create a new message.
 */
export declare const RefreshTokenResponseSchema: GenMessage<RefreshTokenResponse>;
/**
 * @generated from message rapsheet.v1.UpdatePlayerRequest
 */
export type UpdatePlayerRequest = Message<"rapsheet.v1.UpdatePlayerRequest"> & {
    /**
     * Empty means the caller. Only an admin who may moderate can name someone else.
     *
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * @generated from field: string display_name = 2;
     */
    displayName: string;
};
/**
 * Describes the message rapsheet.v1.UpdatePlayerRequest.
 * Use `create(UpdatePlayerRequestSchema)` to create a new message.
 */
export declare const UpdatePlayerRequestSchema: GenMessage<UpdatePlayerRequest>;
/**
 * @generated from message rapsheet.v1.UpdatePlayerResponse
 */
export type UpdatePlayerResponse = Message<"rapsheet.v1.UpdatePlayerResponse"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * @generated from field: string display_name = 2;
     */
    displayName: string;
};
/**
 * Describes the message rapsheet.v1.UpdatePlayerResponse.
 * Use `create(UpdatePlayerResponseSchema)` to create a new message.
 */
export declare const UpdatePlayerResponseSchema: GenMessage<UpdatePlayerResponse>;
/**
 * @generated from message rapsheet.v1.ExportPlayerRequest
 */
export type ExportPlayerRequest = Message<"rapsheet.v1.ExportPlayerRequest"> & {
    /**
     * Empty means the caller. Only an admin who may moderate can name someone else.
     *
     * @generated from field: string player_id = 1;
     */
    playerId: string;
};
/**
 * Describes the message rapsheet.v1.ExportPlayerRequest.
 * Use `create(ExportPlayerRequestSchema)` to create a new message.
 */
export declare const ExportPlayerRequestSchema: GenMessage<ExportPlayerRequest>;
/**
 * @generated from message rapsheet.v1.ExportPlayerResponse
 */
export type ExportPlayerResponse = Message<"rapsheet.v1.ExportPlayerResponse"> & {
    /**
     * Each is a JSON object, without its line break. The last of all has the key `end`.
     *
     * @generated from field: repeated string lines = 1;
     */
    lines: string[];
};
/**
 * Describes the message rapsheet.v1.ExportPlayerResponse.
 * Use `create(ExportPlayerResponseSchema)` to create a new message.
 */
export declare const ExportPlayerResponseSchema: GenMessage<ExportPlayerResponse>;
/**
 * @generated from message rapsheet.v1.DeletePlayerRequest
 */
export type DeletePlayerRequest = Message<"rapsheet.v1.DeletePlayerRequest"> & {
    /**
     * Empty means the caller. Only an admin who may moderate can name someone else.
     *
     * @generated from field: string player_id = 1;
     */
    playerId: string;
};
/**
 * Describes the message rapsheet.v1.DeletePlayerRequest.
 * Use `create(DeletePlayerRequestSchema)` to create a new message.
 */
export declare const DeletePlayerRequestSchema: GenMessage<DeletePlayerRequest>;
/**
 * @generated from message rapsheet.v1.DeletePlayerResponse
 */
export type DeletePlayerResponse = Message<"rapsheet.v1.DeletePlayerResponse"> & {};
/**
 * Describes the message rapsheet.v1.DeletePlayerResponse.
 * Use `create(DeletePlayerResponseSchema)` to create a new message.
 */
export declare const DeletePlayerResponseSchema: GenMessage<DeletePlayerResponse>;
/**
 * @generated from message rapsheet.v1.WatchPlayerRequest
 */
export type WatchPlayerRequest = Message<"rapsheet.v1.WatchPlayerRequest"> & {};
/**
 * Describes the message rapsheet.v1.WatchPlayerRequest.
 * Use `create(WatchPlayerRequestSchema)` to create a new message.
 */
export declare const WatchPlayerRequestSchema: GenMessage<WatchPlayerRequest>;
/**
 * A message with neither field is a heartbeat.
 *
 * @generated from message rapsheet.v1.WatchPlayerResponse
 */
export type WatchPlayerResponse = Message<"rapsheet.v1.WatchPlayerResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Notice notice = 1;
     */
    notice: Notice;
    /**
     * @generated from field: rapsheet.v1.GameSummary game = 2;
     */
    game?: GameSummary | undefined;
};
/**
 * Describes the message rapsheet.v1.WatchPlayerResponse.
 * Use `create(WatchPlayerResponseSchema)` to create a new message.
 */
export declare const WatchPlayerResponseSchema: GenMessage<WatchPlayerResponse>;
/**
 * @generated from enum rapsheet.v1.Notice
 */
export declare enum Notice {
    /**
     * @generated from enum value: NOTICE_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * The game has started, or an admin has given the caller a seat in it.
     *
     * @generated from enum value: NOTICE_STARTED = 1;
     */
    STARTED = 1,
    /**
     * @generated from enum value: NOTICE_YOUR_TURN = 2;
     */
    YOUR_TURN = 2,
    /**
     * @generated from enum value: NOTICE_FINISHED = 3;
     */
    FINISHED = 3,
    /**
     * A seat is reserved for the caller, who takes it with JoinGame.
     *
     * @generated from enum value: NOTICE_SEAT_RESERVED = 4;
     */
    SEAT_RESERVED = 4
}
/**
 * Describes the enum rapsheet.v1.Notice.
 */
export declare const NoticeSchema: GenEnum<Notice>;
/**
 * Who is calling. Send a token as the header `authorization: Bearer TOKEN`.
 *
 * @generated from service rapsheet.v1.PlayerService
 */
export declare const PlayerService: GenService<{
    /**
     * Makes a guest. Needs no token. PERMISSION_DENIED if the operator has switched guests off.
     *
     * @generated from rpc rapsheet.v1.PlayerService.CreatePlayer
     */
    createPlayer: {
        methodKind: "unary";
        input: typeof CreatePlayerRequestSchema;
        output: typeof CreatePlayerResponseSchema;
    };
    /**
     * The caller's own id and name: how the holder of an outside issuer's token learns them.
     *
     * @generated from rpc rapsheet.v1.PlayerService.GetPlayer
     */
    getPlayer: {
        methodKind: "unary";
        input: typeof GetPlayerRequestSchema;
        output: typeof GetPlayerResponseSchema;
    };
    /**
     * Trades a guest token that is still valid for one with a full lifetime.
     *
     * @generated from rpc rapsheet.v1.PlayerService.RefreshToken
     */
    refreshToken: {
        methodKind: "unary";
        input: typeof RefreshTokenRequestSchema;
        output: typeof RefreshTokenResponseSchema;
    };
    /**
     * Changes a display name. A player who is named by an outside issuer changes it there.
     *
     * @generated from rpc rapsheet.v1.PlayerService.UpdatePlayer
     */
    updatePlayer: {
        methodKind: "unary";
        input: typeof UpdatePlayerRequestSchema;
        output: typeof UpdatePlayerResponseSchema;
    };
    /**
     * Everything that is held about a player, as JSON Lines.
     *
     * @generated from rpc rapsheet.v1.PlayerService.ExportPlayer
     */
    exportPlayer: {
        methodKind: "server_streaming";
        input: typeof ExportPlayerRequestSchema;
        output: typeof ExportPlayerResponseSchema;
    };
    /**
     * Erases a profile, ends the tokens issued so far, and removes the player from their unfinished
     * games. Game logs hold only the random id, and stay valid.
     *
     * @generated from rpc rapsheet.v1.PlayerService.DeletePlayer
     */
    deletePlayer: {
        methodKind: "unary";
        input: typeof DeletePlayerRequestSchema;
        output: typeof DeletePlayerResponseSchema;
    };
    /**
     * Tells the caller about all their games. It begins with those that wait for them to move or
     * to join, and then a heartbeat. It does so again if the server may have missed something.
     *
     * @generated from rpc rapsheet.v1.PlayerService.WatchPlayer
     */
    watchPlayer: {
        methodKind: "server_streaming";
        input: typeof WatchPlayerRequestSchema;
        output: typeof WatchPlayerResponseSchema;
    };
}>;
