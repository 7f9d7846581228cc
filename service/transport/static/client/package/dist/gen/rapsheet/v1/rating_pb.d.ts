import type { GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Timestamp } from "@bufbuild/protobuf/wkt";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/v1/rating.proto.
 */
export declare const file_rapsheet_v1_rating: GenFile;
/**
 * A player's rating in one game type.
 *
 * @generated from message rapsheet.v1.Rating
 */
export type Rating = Message<"rapsheet.v1.Rating"> & {
    /**
     * @generated from field: string game_type = 1;
     */
    gameType: string;
    /**
     * @generated from field: string player_id = 2;
     */
    playerId: string;
    /**
     * Free text from the player's profile: escape it. Empty once the player is deleted.
     *
     * @generated from field: string display_name = 3;
     */
    displayName: string;
    /**
     * The number to show, and to order by: `mu` less three times `sigma`. It begins at 0.
     *
     * @generated from field: double ordinal = 4;
     */
    ordinal: number;
    /**
     * The estimate of the player's skill.
     *
     * @generated from field: double mu = 5;
     */
    mu: number;
    /**
     * How uncertain that estimate is.
     *
     * @generated from field: double sigma = 6;
     */
    sigma: number;
    /**
     * The rated games that it rests on.
     *
     * @generated from field: uint32 games = 7;
     */
    games: number;
    /**
     * How many different players those were against, counted up to 5.
     *
     * @generated from field: uint32 opponents = 8;
     */
    opponents: number;
    /**
     * It is provisional, and off the list, until it rests on 10 games against 5 opponents.
     *
     * @generated from field: bool provisional = 9;
     */
    provisional: boolean;
    /**
     * Its place in the list, counted from 1. It is 0 if provisional, idle or banned, and in a
     * RatingChange.
     *
     * @generated from field: uint32 rank = 10;
     */
    rank: number;
    /**
     * It is off the list until the player's next rated game, since the last is 90 days ago.
     *
     * @generated from field: bool idle = 11;
     */
    idle: boolean;
};
/**
 * Describes the message rapsheet.v1.Rating.
 * Use `create(RatingSchema)` to create a new message.
 */
export declare const RatingSchema: GenMessage<Rating>;
/**
 * What one game did to one player's rating.
 *
 * @generated from message rapsheet.v1.RatingChange
 */
export type RatingChange = Message<"rapsheet.v1.RatingChange"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * As in RatedResult.
     *
     * @generated from field: uint32 place = 2;
     */
    place: number;
    /**
     * @generated from field: rapsheet.v1.Rating before = 3;
     */
    before?: Rating | undefined;
    /**
     * @generated from field: rapsheet.v1.Rating after = 4;
     */
    after?: Rating | undefined;
};
/**
 * Describes the message rapsheet.v1.RatingChange.
 * Use `create(RatingChangeSchema)` to create a new message.
 */
export declare const RatingChangeSchema: GenMessage<RatingChange>;
/**
 * @generated from message rapsheet.v1.RatedGame
 */
export type RatedGame = Message<"rapsheet.v1.RatedGame"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: string game_type = 2;
     */
    gameType: string;
    /**
     * Of its entry in the ledger, counted from 0.
     *
     * @generated from field: uint64 ledger_index = 3;
     */
    ledgerIndex: bigint;
    /**
     * @generated from field: google.protobuf.Timestamp finish_time = 4;
     */
    finishTime?: Timestamp | undefined;
    /**
     * In seat order.
     *
     * @generated from field: repeated rapsheet.v1.RatingChange changes = 5;
     */
    changes: RatingChange[];
};
/**
 * Describes the message rapsheet.v1.RatedGame.
 * Use `create(RatedGameSchema)` to create a new message.
 */
export declare const RatedGameSchema: GenMessage<RatedGame>;
/**
 * All that ratings take from a game. It follows from the game's log.
 *
 * @generated from message rapsheet.v1.RatedResult
 */
export type RatedResult = Message<"rapsheet.v1.RatedResult"> & {
    /**
     * @generated from field: string game_type = 1;
     */
    gameType: string;
    /**
     * In seat order.
     *
     * @generated from field: repeated string player_ids = 2;
     */
    playerIds: string[];
    /**
     * In seat order: 1 for a winner, 2 for any other seat that stayed to the end, and 3 for one that
     * resigned, ran out of time or was deleted. Equal places are a draw.
     *
     * @generated from field: repeated uint32 places = 3;
     */
    places: number[];
    /**
     * @generated from field: google.protobuf.Timestamp finish_time = 4;
     */
    finishTime?: Timestamp | undefined;
};
/**
 * Describes the message rapsheet.v1.RatedResult.
 * Use `create(RatedResultSchema)` to create a new message.
 */
export declare const RatedResultSchema: GenMessage<RatedResult>;
