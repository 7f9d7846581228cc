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
    /**
     * @generated from field: bool has_recovery_code = 3;
     */
    hasRecoveryCode: boolean;
    /**
     * Whether the player is a subject of the outside issuer.
     *
     * @generated from field: bool has_sign_in = 4;
     */
    hasSignIn: boolean;
    /**
     * Present while the caller is banned.
     *
     * @generated from field: rapsheet.v1.Ban ban = 5;
     */
    ban?: Ban | undefined;
    /**
     * A moderator has set the name, and the caller cannot change it.
     *
     * @generated from field: bool name_held = 6;
     */
    nameHeld: boolean;
};
/**
 * Describes the message rapsheet.v1.GetPlayerResponse.
 * Use `create(GetPlayerResponseSchema)` to create a new message.
 */
export declare const GetPlayerResponseSchema: GenMessage<GetPlayerResponse>;
/**
 * While it lasts, the player's writes are PERMISSION_DENIED, with the reason BANNED.
 *
 * @generated from message rapsheet.v1.Ban
 */
export type Ban = Message<"rapsheet.v1.Ban"> & {
    /**
     * The moderator's own words: escape them.
     *
     * @generated from field: string reason = 1;
     */
    reason: string;
    /**
     * @generated from field: google.protobuf.Timestamp start_time = 2;
     */
    startTime?: Timestamp | undefined;
    /**
     * Absent if it lasts until it is lifted.
     *
     * @generated from field: google.protobuf.Timestamp end_time = 3;
     */
    endTime?: Timestamp | undefined;
};
/**
 * Describes the message rapsheet.v1.Ban.
 * Use `create(BanSchema)` to create a new message.
 */
export declare const BanSchema: GenMessage<Ban>;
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
 * @generated from message rapsheet.v1.CreateTransferCodeRequest
 */
export type CreateTransferCodeRequest = Message<"rapsheet.v1.CreateTransferCodeRequest"> & {
    /**
     * Empty means the caller. Only an admin who may moderate can name someone else.
     *
     * @generated from field: string player_id = 1;
     */
    playerId: string;
};
/**
 * Describes the message rapsheet.v1.CreateTransferCodeRequest.
 * Use `create(CreateTransferCodeRequestSchema)` to create a new message.
 */
export declare const CreateTransferCodeRequestSchema: GenMessage<CreateTransferCodeRequest>;
/**
 * @generated from message rapsheet.v1.CreateTransferCodeResponse
 */
export type CreateTransferCodeResponse = Message<"rapsheet.v1.CreateTransferCodeResponse"> & {
    /**
     * The web table takes it as a link: its own address, then `#/code/CODE`.
     *
     * @generated from field: string code = 1;
     */
    code: string;
    /**
     * @generated from field: google.protobuf.Timestamp expire_time = 2;
     */
    expireTime?: Timestamp | undefined;
};
/**
 * Describes the message rapsheet.v1.CreateTransferCodeResponse.
 * Use `create(CreateTransferCodeResponseSchema)` to create a new message.
 */
export declare const CreateTransferCodeResponseSchema: GenMessage<CreateTransferCodeResponse>;
/**
 * @generated from message rapsheet.v1.CreateRecoveryCodeRequest
 */
export type CreateRecoveryCodeRequest = Message<"rapsheet.v1.CreateRecoveryCodeRequest"> & {};
/**
 * Describes the message rapsheet.v1.CreateRecoveryCodeRequest.
 * Use `create(CreateRecoveryCodeRequestSchema)` to create a new message.
 */
export declare const CreateRecoveryCodeRequestSchema: GenMessage<CreateRecoveryCodeRequest>;
/**
 * @generated from message rapsheet.v1.CreateRecoveryCodeResponse
 */
export type CreateRecoveryCodeResponse = Message<"rapsheet.v1.CreateRecoveryCodeResponse"> & {
    /**
     * @generated from field: string code = 1;
     */
    code: string;
};
/**
 * Describes the message rapsheet.v1.CreateRecoveryCodeResponse.
 * Use `create(CreateRecoveryCodeResponseSchema)` to create a new message.
 */
export declare const CreateRecoveryCodeResponseSchema: GenMessage<CreateRecoveryCodeResponse>;
/**
 * @generated from message rapsheet.v1.RedeemCodeRequest
 */
export type RedeemCodeRequest = Message<"rapsheet.v1.RedeemCodeRequest"> & {
    /**
     * In any case, with any spaces or dashes, or as a link.
     *
     * @generated from field: string code = 1;
     */
    code: string;
    /**
     * Only says whose account the code opens: there is no token, and the code is not used up.
     *
     * @generated from field: bool preview = 2;
     */
    preview: boolean;
};
/**
 * Describes the message rapsheet.v1.RedeemCodeRequest.
 * Use `create(RedeemCodeRequestSchema)` to create a new message.
 */
export declare const RedeemCodeRequestSchema: GenMessage<RedeemCodeRequest>;
/**
 * @generated from message rapsheet.v1.RedeemCodeResponse
 */
export type RedeemCodeResponse = Message<"rapsheet.v1.RedeemCodeResponse"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * @generated from field: string display_name = 2;
     */
    displayName: string;
    /**
     * @generated from field: string token = 3;
     */
    token: string;
    /**
     * @generated from field: google.protobuf.Timestamp expire_time = 4;
     */
    expireTime?: Timestamp | undefined;
    /**
     * Whether RefreshToken takes the token. If not, it ends with the issuer's token that made the code.
     *
     * @generated from field: bool renewable = 5;
     */
    renewable: boolean;
};
/**
 * Describes the message rapsheet.v1.RedeemCodeResponse.
 * Use `create(RedeemCodeResponseSchema)` to create a new message.
 */
export declare const RedeemCodeResponseSchema: GenMessage<RedeemCodeResponse>;
/**
 * @generated from message rapsheet.v1.SignOutEverywhereRequest
 */
export type SignOutEverywhereRequest = Message<"rapsheet.v1.SignOutEverywhereRequest"> & {
    /**
     * Empty means the caller. Only an admin who may moderate can name someone else.
     *
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * Optional, and random. If the answer is lost, the ended token can repeat the call with the same
     * id for five minutes.
     *
     * @generated from field: string command_id = 2;
     */
    commandId: string;
};
/**
 * Describes the message rapsheet.v1.SignOutEverywhereRequest.
 * Use `create(SignOutEverywhereRequestSchema)` to create a new message.
 */
export declare const SignOutEverywhereRequestSchema: GenMessage<SignOutEverywhereRequest>;
/**
 * Empty for an admin.
 *
 * @generated from message rapsheet.v1.SignOutEverywhereResponse
 */
export type SignOutEverywhereResponse = Message<"rapsheet.v1.SignOutEverywhereResponse"> & {
    /**
     * @generated from field: string token = 1;
     */
    token: string;
    /**
     * @generated from field: google.protobuf.Timestamp expire_time = 2;
     */
    expireTime?: Timestamp | undefined;
    /**
     * Whether RefreshToken takes the token. If not, it ends when the caller's would have.
     *
     * @generated from field: bool renewable = 3;
     */
    renewable: boolean;
};
/**
 * Describes the message rapsheet.v1.SignOutEverywhereResponse.
 * Use `create(SignOutEverywhereResponseSchema)` to create a new message.
 */
export declare const SignOutEverywhereResponseSchema: GenMessage<SignOutEverywhereResponse>;
/**
 * @generated from message rapsheet.v1.LinkIdentityRequest
 */
export type LinkIdentityRequest = Message<"rapsheet.v1.LinkIdentityRequest"> & {
    /**
     * @generated from field: string issuer_token = 1;
     */
    issuerToken: string;
};
/**
 * Describes the message rapsheet.v1.LinkIdentityRequest.
 * Use `create(LinkIdentityRequestSchema)` to create a new message.
 */
export declare const LinkIdentityRequestSchema: GenMessage<LinkIdentityRequest>;
/**
 * @generated from message rapsheet.v1.LinkIdentityResponse
 */
export type LinkIdentityResponse = Message<"rapsheet.v1.LinkIdentityResponse"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * The name in the issuer's token, if it has one, replaces the guest's.
     *
     * @generated from field: string display_name = 2;
     */
    displayName: string;
};
/**
 * Describes the message rapsheet.v1.LinkIdentityResponse.
 * Use `create(LinkIdentityResponseSchema)` to create a new message.
 */
export declare const LinkIdentityResponseSchema: GenMessage<LinkIdentityResponse>;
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
    SEAT_RESERVED = 4,
    /**
     * The game's `proposal` awaits the caller's answer.
     *
     * @generated from enum value: NOTICE_PROPOSAL = 10;
     */
    PROPOSAL = 10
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
     * Trades a guest token that is still valid for one with a full lifetime. With
     * `serve --issuer-client-id`, it takes the outside issuer's tokens too.
     *
     * @generated from rpc rapsheet.v1.PlayerService.RefreshToken
     */
    refreshToken: {
        methodKind: "unary";
        input: typeof RefreshTokenRequestSchema;
        output: typeof RefreshTokenResponseSchema;
    };
    /**
     * Makes a code that opens the player's account once, within ten minutes.
     *
     * @generated from rpc rapsheet.v1.PlayerService.CreateTransferCode
     */
    createTransferCode: {
        methodKind: "unary";
        input: typeof CreateTransferCodeRequestSchema;
        output: typeof CreateTransferCodeResponseSchema;
    };
    /**
     * Makes a code that opens the caller's account any number of times, and ends the one before.
     * A guest who has one is never forgotten.
     *
     * @generated from rpc rapsheet.v1.PlayerService.CreateRecoveryCode
     */
    createRecoveryCode: {
        methodKind: "unary";
        input: typeof CreateRecoveryCodeRequestSchema;
        output: typeof CreateRecoveryCodeResponseSchema;
    };
    /**
     * Trades either code for a token. Needs no token. NOT_FOUND for a wrong, used or expired code.
     * After ten of those in ten minutes, a caller gets RESOURCE_EXHAUSTED.
     *
     * @generated from rpc rapsheet.v1.PlayerService.RedeemCode
     */
    redeemCode: {
        methodKind: "unary";
        input: typeof RedeemCodeRequestSchema;
        output: typeof RedeemCodeResponseSchema;
    };
    /**
     * Ends all the player's tokens, streams and codes, the recovery code too, and gives a new token.
     *
     * @generated from rpc rapsheet.v1.PlayerService.SignOutEverywhere
     */
    signOutEverywhere: {
        methodKind: "unary";
        input: typeof SignOutEverywhereRequestSchema;
        output: typeof SignOutEverywhereResponseSchema;
    };
    /**
     * Ties the calling guest to a subject of the outside issuer. The player keeps their id and tokens.
     * ALREADY_EXISTS if the subject has another player, or the player another subject.
     *
     * @generated from rpc rapsheet.v1.PlayerService.LinkIdentity
     */
    linkIdentity: {
        methodKind: "unary";
        input: typeof LinkIdentityRequestSchema;
        output: typeof LinkIdentityResponseSchema;
    };
    /**
     * Changes a display name. A player who is named by an outside issuer changes it there. A name
     * that an admin sets holds until AdminService.ReleaseName.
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
