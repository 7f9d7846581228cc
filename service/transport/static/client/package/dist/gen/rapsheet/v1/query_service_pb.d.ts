import type { GenFile, GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import type { Timestamp } from "@bufbuild/protobuf/wkt";
import type { GameStatus, GameSummary, Scenario } from "./game_pb.js";
import type { RatedGame, Rating } from "./rating_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/v1/query_service.proto.
 */
export declare const file_rapsheet_v1_query_service: GenFile;
/**
 * The filters combine. One that is left out lets every game through.
 *
 * @generated from message rapsheet.v1.ListGamesRequest
 */
export type ListGamesRequest = Message<"rapsheet.v1.ListGamesRequest"> & {
    /**
     * @generated from field: string game_type = 1;
     */
    gameType: string;
    /**
     * @generated from field: rapsheet.v1.GameStatus status = 2;
     */
    status: GameStatus;
    /**
     * Games that this player hosts or has a seat in, taken or reserved.
     *
     * @generated from field: string player_id = 3;
     */
    playerId: string;
    /**
     * Games that wait for the caller's decision. Needs a token.
     *
     * @generated from field: bool my_turn = 4;
     */
    myTurn: boolean;
    /**
     * From 1 to 1000. 0 means 50.
     *
     * @generated from field: int32 page_size = 5;
     */
    pageSize: number;
    /**
     * The `next_page_token` of an earlier answer with the same filters.
     *
     * @generated from field: string page_token = 6;
     */
    pageToken: string;
    /**
     * @generated from field: repeated string freshness_tokens = 7;
     */
    freshnessTokens: string[];
    /**
     * Games that have every one of these labels.
     *
     * @generated from field: map<string, string> labels = 8;
     */
    labels: {
        [key: string]: string;
    };
    /**
     * Games on this version of their rules, whether or not it is still installed.
     *
     * @generated from field: uint32 rules_version = 9;
     */
    rulesVersion: number;
    /**
     * Fill in `away_seats`.
     *
     * @generated from field: bool include_presence = 10;
     */
    includePresence: boolean;
};
/**
 * Describes the message rapsheet.v1.ListGamesRequest.
 * Use `create(ListGamesRequestSchema)` to create a new message.
 */
export declare const ListGamesRequestSchema: GenMessage<ListGamesRequest>;
/**
 * @generated from message rapsheet.v1.ListGamesResponse
 */
export type ListGamesResponse = Message<"rapsheet.v1.ListGamesResponse"> & {
    /**
     * @generated from field: repeated rapsheet.v1.GameSummary games = 1;
     */
    games: GameSummary[];
    /**
     * Empty on the last page.
     *
     * @generated from field: string next_page_token = 2;
     */
    nextPageToken: string;
};
/**
 * Describes the message rapsheet.v1.ListGamesResponse.
 * Use `create(ListGamesResponseSchema)` to create a new message.
 */
export declare const ListGamesResponseSchema: GenMessage<ListGamesResponse>;
/**
 * @generated from message rapsheet.v1.GetPlayerStatsRequest
 */
export type GetPlayerStatsRequest = Message<"rapsheet.v1.GetPlayerStatsRequest"> & {
    /**
     * Empty means the caller. An id that has finished no game has a record of zeros.
     *
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * Empty means all game types together.
     *
     * @generated from field: string game_type = 2;
     */
    gameType: string;
    /**
     * @generated from field: repeated string freshness_tokens = 3;
     */
    freshnessTokens: string[];
};
/**
 * Describes the message rapsheet.v1.GetPlayerStatsRequest.
 * Use `create(GetPlayerStatsRequestSchema)` to create a new message.
 */
export declare const GetPlayerStatsRequestSchema: GenMessage<GetPlayerStatsRequest>;
/**
 * Games against bots count. Cancelled, expired and voided games do not.
 *
 * @generated from message rapsheet.v1.GetPlayerStatsResponse
 */
export type GetPlayerStatsResponse = Message<"rapsheet.v1.GetPlayerStatsResponse"> & {
    /**
     * @generated from field: uint32 games_finished = 1;
     */
    gamesFinished: number;
    /**
     * @generated from field: uint32 games_won = 2;
     */
    gamesWon: number;
    /**
     * Nobody won these.
     *
     * @generated from field: uint32 games_drawn = 3;
     */
    gamesDrawn: number;
    /**
     * @generated from field: uint32 games_lost = 4;
     */
    gamesLost: number;
    /**
     * @generated from field: string player_id = 5;
     */
    playerId: string;
    /**
     * Free text from the player's profile: escape it. Empty once the player is deleted.
     *
     * @generated from field: string display_name = 6;
     */
    displayName: string;
    /**
     * The rating in `game_type`; a newcomer's if the player has no rated game of that type. Without a
     * `game_type`, it is the first of `ratings`, or absent.
     *
     * @generated from field: rapsheet.v1.Rating rating = 7;
     */
    rating?: Rating | undefined;
    /**
     * One for each game type asked for in which the player has a rated game, most played first.
     *
     * @generated from field: repeated rapsheet.v1.Rating ratings = 8;
     */
    ratings: Rating[];
};
/**
 * Describes the message rapsheet.v1.GetPlayerStatsResponse.
 * Use `create(GetPlayerStatsResponseSchema)` to create a new message.
 */
export declare const GetPlayerStatsResponseSchema: GenMessage<GetPlayerStatsResponse>;
/**
 * @generated from message rapsheet.v1.GetRatingsRequest
 */
export type GetRatingsRequest = Message<"rapsheet.v1.GetRatingsRequest"> & {
    /**
     * @generated from field: string game_type = 1;
     */
    gameType: string;
    /**
     * From 1 to 1000. 0 means 50.
     *
     * @generated from field: int32 page_size = 2;
     */
    pageSize: number;
    /**
     * The `next_page_token` of an earlier answer with the same filters.
     *
     * @generated from field: string page_token = 3;
     */
    pageToken: string;
    /**
     * @generated from field: repeated string freshness_tokens = 4;
     */
    freshnessTokens: string[];
    /**
     * List the provisional ratings, instead of the others.
     *
     * @generated from field: bool provisional = 5;
     */
    provisional: boolean;
    /**
     * Fill in `withheld_player_ids`, which it takes to compute the ranks.
     *
     * @generated from field: bool name_withheld = 6;
     */
    nameWithheld: boolean;
};
/**
 * Describes the message rapsheet.v1.GetRatingsRequest.
 * Use `create(GetRatingsRequestSchema)` to create a new message.
 */
export declare const GetRatingsRequestSchema: GenMessage<GetRatingsRequest>;
/**
 * @generated from message rapsheet.v1.GetRatingsResponse
 */
export type GetRatingsResponse = Message<"rapsheet.v1.GetRatingsResponse"> & {
    /**
     * Highest `ordinal` first; then by player id.
     *
     * @generated from field: repeated rapsheet.v1.Rating ratings = 1;
     */
    ratings: Rating[];
    /**
     * Empty on the last page.
     *
     * @generated from field: string next_page_token = 2;
     */
    nextPageToken: string;
    /**
     * How many entries of the ledger this page was computed from.
     *
     * @generated from field: uint64 ledger_size = 3;
     */
    ledgerSize: bigint;
    /**
     * A player whose last rated game ended by this time is idle, and not listed. It is 90 days ago.
     * Provisional ratings are listed however old they are.
     *
     * @generated from field: google.protobuf.Timestamp idle_time = 4;
     */
    idleTime?: Timestamp | undefined;
    /**
     * The players whom a ban keeps off any page of this list, if `name_withheld` asks for them.
     *
     * @generated from field: repeated string withheld_player_ids = 5;
     */
    withheldPlayerIds: string[];
};
/**
 * Describes the message rapsheet.v1.GetRatingsResponse.
 * Use `create(GetRatingsResponseSchema)` to create a new message.
 */
export declare const GetRatingsResponseSchema: GenMessage<GetRatingsResponse>;
/**
 * @generated from message rapsheet.v1.GetRatingHistoryRequest
 */
export type GetRatingHistoryRequest = Message<"rapsheet.v1.GetRatingHistoryRequest"> & {
    /**
     * Empty means the caller.
     *
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * @generated from field: string game_type = 2;
     */
    gameType: string;
    /**
     * From 1 to 1000. 0 means 50.
     *
     * @generated from field: int32 page_size = 3;
     */
    pageSize: number;
    /**
     * The `next_page_token` of an earlier answer for the same player and game type.
     *
     * @generated from field: string page_token = 4;
     */
    pageToken: string;
    /**
     * @generated from field: repeated string freshness_tokens = 5;
     */
    freshnessTokens: string[];
};
/**
 * Describes the message rapsheet.v1.GetRatingHistoryRequest.
 * Use `create(GetRatingHistoryRequestSchema)` to create a new message.
 */
export declare const GetRatingHistoryRequestSchema: GenMessage<GetRatingHistoryRequest>;
/**
 * @generated from message rapsheet.v1.GetRatingHistoryResponse
 */
export type GetRatingHistoryResponse = Message<"rapsheet.v1.GetRatingHistoryResponse"> & {
    /**
     * @generated from field: repeated rapsheet.v1.RatedGame games = 1;
     */
    games: RatedGame[];
    /**
     * Empty on the last page.
     *
     * @generated from field: string next_page_token = 2;
     */
    nextPageToken: string;
};
/**
 * Describes the message rapsheet.v1.GetRatingHistoryResponse.
 * Use `create(GetRatingHistoryResponseSchema)` to create a new message.
 */
export declare const GetRatingHistoryResponseSchema: GenMessage<GetRatingHistoryResponse>;
/**
 * @generated from message rapsheet.v1.GetRatingChangesRequest
 */
export type GetRatingChangesRequest = Message<"rapsheet.v1.GetRatingChangesRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.GetRatingChangesRequest.
 * Use `create(GetRatingChangesRequestSchema)` to create a new message.
 */
export declare const GetRatingChangesRequestSchema: GenMessage<GetRatingChangesRequest>;
/**
 * @generated from message rapsheet.v1.GetRatingChangesResponse
 */
export type GetRatingChangesResponse = Message<"rapsheet.v1.GetRatingChangesResponse"> & {
    /**
     * Absent if the game was not rated.
     *
     * @generated from field: rapsheet.v1.RatedGame game = 1;
     */
    game?: RatedGame | undefined;
};
/**
 * Describes the message rapsheet.v1.GetRatingChangesResponse.
 * Use `create(GetRatingChangesResponseSchema)` to create a new message.
 */
export declare const GetRatingChangesResponseSchema: GenMessage<GetRatingChangesResponse>;
/**
 * @generated from message rapsheet.v1.GetLeaderboardRequest
 */
export type GetLeaderboardRequest = Message<"rapsheet.v1.GetLeaderboardRequest"> & {
    /**
     * @generated from field: string game_type = 1;
     */
    gameType: string;
    /**
     * From 1 to 1000. 0 means 50.
     *
     * @generated from field: int32 page_size = 2;
     */
    pageSize: number;
    /**
     * The `next_page_token` of an earlier answer for the same game type.
     *
     * @generated from field: string page_token = 3;
     */
    pageToken: string;
    /**
     * @generated from field: repeated string freshness_tokens = 4;
     */
    freshnessTokens: string[];
};
/**
 * Describes the message rapsheet.v1.GetLeaderboardRequest.
 * Use `create(GetLeaderboardRequestSchema)` to create a new message.
 */
export declare const GetLeaderboardRequestSchema: GenMessage<GetLeaderboardRequest>;
/**
 * @generated from message rapsheet.v1.GetLeaderboardResponse
 */
export type GetLeaderboardResponse = Message<"rapsheet.v1.GetLeaderboardResponse"> & {
    /**
     * Most wins first; then fewest games.
     *
     * @generated from field: repeated rapsheet.v1.Standing standings = 1;
     */
    standings: Standing[];
    /**
     * Empty on the last page.
     *
     * @generated from field: string next_page_token = 2;
     */
    nextPageToken: string;
};
/**
 * Describes the message rapsheet.v1.GetLeaderboardResponse.
 * Use `create(GetLeaderboardResponseSchema)` to create a new message.
 */
export declare const GetLeaderboardResponseSchema: GenMessage<GetLeaderboardResponse>;
/**
 * @generated from message rapsheet.v1.Standing
 */
export type Standing = Message<"rapsheet.v1.Standing"> & {
    /**
     * Counted from 1. Players with the same wins and games share a rank.
     *
     * @generated from field: uint32 rank = 1;
     */
    rank: number;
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
     * @generated from field: uint32 games_finished = 4;
     */
    gamesFinished: number;
    /**
     * @generated from field: uint32 games_won = 5;
     */
    gamesWon: number;
};
/**
 * Describes the message rapsheet.v1.Standing.
 * Use `create(StandingSchema)` to create a new message.
 */
export declare const StandingSchema: GenMessage<Standing>;
/**
 * @generated from message rapsheet.v1.GetStatisticsRequest
 */
export type GetStatisticsRequest = Message<"rapsheet.v1.GetStatisticsRequest"> & {
    /**
     * @generated from field: string game_type = 1;
     */
    gameType: string;
    /**
     * @generated from field: repeated string freshness_tokens = 2;
     */
    freshnessTokens: string[];
};
/**
 * Describes the message rapsheet.v1.GetStatisticsRequest.
 * Use `create(GetStatisticsRequestSchema)` to create a new message.
 */
export declare const GetStatisticsRequestSchema: GenMessage<GetStatisticsRequest>;
/**
 * @generated from message rapsheet.v1.GetStatisticsResponse
 */
export type GetStatisticsResponse = Message<"rapsheet.v1.GetStatisticsResponse"> & {
    /**
     * How many games the tables cover.
     *
     * @generated from field: uint32 games = 1;
     */
    games: number;
    /**
     * By name. `dice` and `endings` are kept for every game type; the others are its own.
     *
     * @generated from field: repeated rapsheet.v1.StatisticsTable tables = 2;
     */
    tables: StatisticsTable[];
};
/**
 * Describes the message rapsheet.v1.GetStatisticsResponse.
 * Use `create(GetStatisticsResponseSchema)` to create a new message.
 */
export declare const GetStatisticsResponseSchema: GenMessage<GetStatisticsResponse>;
/**
 * @generated from message rapsheet.v1.StatisticsTable
 */
export type StatisticsTable = Message<"rapsheet.v1.StatisticsTable"> & {
    /**
     * @generated from field: string name = 1;
     */
    name: string;
    /**
     * @generated from field: repeated string columns = 2;
     */
    columns: string[];
    /**
     * @generated from field: repeated rapsheet.v1.StatisticsRow rows = 3;
     */
    rows: StatisticsRow[];
};
/**
 * Describes the message rapsheet.v1.StatisticsTable.
 * Use `create(StatisticsTableSchema)` to create a new message.
 */
export declare const StatisticsTableSchema: GenMessage<StatisticsTable>;
/**
 * @generated from message rapsheet.v1.StatisticsRow
 */
export type StatisticsRow = Message<"rapsheet.v1.StatisticsRow"> & {
    /**
     * @generated from field: string name = 1;
     */
    name: string;
    /**
     * One for each of the table's columns.
     *
     * @generated from field: repeated int64 counts = 2;
     */
    counts: bigint[];
};
/**
 * Describes the message rapsheet.v1.StatisticsRow.
 * Use `create(StatisticsRowSchema)` to create a new message.
 */
export declare const StatisticsRowSchema: GenMessage<StatisticsRow>;
/**
 * @generated from message rapsheet.v1.GetCampaignProgressRequest
 */
export type GetCampaignProgressRequest = Message<"rapsheet.v1.GetCampaignProgressRequest"> & {
    /**
     * @generated from field: string game_type = 1;
     */
    gameType: string;
    /**
     * Empty means the caller. Only an admin may name someone else.
     *
     * @generated from field: string player_id = 2;
     */
    playerId: string;
    /**
     * @generated from field: repeated string freshness_tokens = 3;
     */
    freshnessTokens: string[];
};
/**
 * Describes the message rapsheet.v1.GetCampaignProgressRequest.
 * Use `create(GetCampaignProgressRequestSchema)` to create a new message.
 */
export declare const GetCampaignProgressRequestSchema: GenMessage<GetCampaignProgressRequest>;
/**
 * @generated from message rapsheet.v1.GetCampaignProgressResponse
 */
export type GetCampaignProgressResponse = Message<"rapsheet.v1.GetCampaignProgressResponse"> & {
    /**
     * In the order in which they unlock. Empty if the game type has no campaign.
     *
     * @generated from field: repeated rapsheet.v1.ScenarioProgress scenarios = 1;
     */
    scenarios: ScenarioProgress[];
};
/**
 * Describes the message rapsheet.v1.GetCampaignProgressResponse.
 * Use `create(GetCampaignProgressResponseSchema)` to create a new message.
 */
export declare const GetCampaignProgressResponseSchema: GenMessage<GetCampaignProgressResponse>;
/**
 * @generated from message rapsheet.v1.ScenarioProgress
 */
export type ScenarioProgress = Message<"rapsheet.v1.ScenarioProgress"> & {
    /**
     * @generated from field: rapsheet.v1.Scenario scenario = 1;
     */
    scenario?: Scenario | undefined;
    /**
     * Whether CreateGame accepts it: it is the first, or the one before it is completed.
     *
     * @generated from field: bool unlocked = 2;
     */
    unlocked: boolean;
    /**
     * Whether the player has ever met its objective.
     *
     * @generated from field: bool completed = 3;
     */
    completed: boolean;
    /**
     * Games of it that the player has played out.
     *
     * @generated from field: uint32 attempts = 4;
     */
    attempts: number;
};
/**
 * Describes the message rapsheet.v1.ScenarioProgress.
 * Use `create(ScenarioProgressSchema)` to create a new message.
 */
export declare const ScenarioProgressSchema: GenMessage<ScenarioProgress>;
/**
 * @generated from message rapsheet.v1.ListRowsRequest
 */
export type ListRowsRequest = Message<"rapsheet.v1.ListRowsRequest"> & {
    /**
     * The name of the plug-in's `Projection`.
     *
     * @generated from field: string projection = 1;
     */
    projection: string;
    /**
     * Only the rows whose key begins with this. At most 256 characters.
     *
     * @generated from field: string prefix = 2;
     */
    prefix: string;
    /**
     * From 1 to 1000. 0 means 50. A page also ends once its values reach 1 MB.
     *
     * @generated from field: int32 page_size = 3;
     */
    pageSize: number;
    /**
     * The `next_page_token` of an earlier answer with the same projection and prefix.
     *
     * @generated from field: string page_token = 4;
     */
    pageToken: string;
    /**
     * @generated from field: repeated string freshness_tokens = 5;
     */
    freshnessTokens: string[];
};
/**
 * Describes the message rapsheet.v1.ListRowsRequest.
 * Use `create(ListRowsRequestSchema)` to create a new message.
 */
export declare const ListRowsRequestSchema: GenMessage<ListRowsRequest>;
/**
 * @generated from message rapsheet.v1.ListRowsResponse
 */
export type ListRowsResponse = Message<"rapsheet.v1.ListRowsResponse"> & {
    /**
     * In ascending order of their keys' UTF-8 bytes.
     *
     * @generated from field: repeated rapsheet.v1.Row rows = 1;
     */
    rows: Row[];
    /**
     * Empty on the last page.
     *
     * @generated from field: string next_page_token = 2;
     */
    nextPageToken: string;
};
/**
 * Describes the message rapsheet.v1.ListRowsResponse.
 * Use `create(ListRowsResponseSchema)` to create a new message.
 */
export declare const ListRowsResponseSchema: GenMessage<ListRowsResponse>;
/**
 * @generated from message rapsheet.v1.Row
 */
export type Row = Message<"rapsheet.v1.Row"> & {
    /**
     * The whole key, with its prefix.
     *
     * @generated from field: string key = 1;
     */
    key: string;
    /**
     * The sum of what the fold has added to this key, if it has. Exact up to 2^53.
     *
     * @generated from field: optional int64 count = 2;
     */
    count?: bigint | undefined;
    /**
     * What the fold has last put under this key, if it has.
     *
     * @generated from field: optional bytes value = 3;
     */
    value?: Uint8Array | undefined;
};
/**
 * Describes the message rapsheet.v1.Row.
 * Use `create(RowSchema)` to create a new message.
 */
export declare const RowSchema: GenMessage<Row>;
/**
 * Lobbies, histories and statistics. They follow the games by a fraction of a second.
 *
 * To read your own writes, pass their `freshness_tokens` (at most 1024; the last one of each game
 * is enough). The call then waits until the answer includes those writes, and fails with
 * UNAVAILABLE if that would outlast its deadline.
 *
 * A game is "played out" if it finished and was not cancelled, expired or voided. A casual game is
 * listed, and counts for nothing else.
 *
 * @generated from service rapsheet.v1.QueryService
 */
export declare const QueryService: GenService<{
    /**
     * The games that the caller may see, newest first. A private game is listed only for its host,
     * its players and admins.
     *
     * @generated from rpc rapsheet.v1.QueryService.ListGames
     */
    listGames: {
        methodKind: "unary";
        input: typeof ListGamesRequestSchema;
        output: typeof ListGamesResponseSchema;
    };
    /**
     * A player's record. Their private games count only when they, or an admin, ask.
     *
     * @generated from rpc rapsheet.v1.QueryService.GetPlayerStats
     */
    getPlayerStats: {
        methodKind: "unary";
        input: typeof GetPlayerStatsRequestSchema;
        output: typeof GetPlayerStatsResponseSchema;
    };
    /**
     * Players by their wins in ranked games: public ones, played out, with no bot at the table.
     *
     * @generated from rpc rapsheet.v1.QueryService.GetLeaderboard
     */
    getLeaderboard: {
        methodKind: "unary";
        input: typeof GetLeaderboardRequestSchema;
        output: typeof GetLeaderboardResponseSchema;
    };
    /**
     * Players by their rating in one game type, best first.
     *
     * @generated from rpc rapsheet.v1.QueryService.GetRatings
     */
    getRatings: {
        methodKind: "unary";
        input: typeof GetRatingsRequestSchema;
        output: typeof GetRatingsResponseSchema;
    };
    /**
     * A player's rated games of one type, newest first, with each rating before and after.
     *
     * @generated from rpc rapsheet.v1.QueryService.GetRatingHistory
     */
    getRatingHistory: {
        methodKind: "unary";
        input: typeof GetRatingHistoryRequestSchema;
        output: typeof GetRatingHistoryResponseSchema;
    };
    /**
     * What a finished game did to its players' ratings. It waits and fails as GetGameProof does.
     *
     * @generated from rpc rapsheet.v1.QueryService.GetRatingChanges
     */
    getRatingChanges: {
        methodKind: "unary";
        input: typeof GetRatingChangesRequestSchema;
        output: typeof GetRatingChangesResponseSchema;
    };
    /**
     * What happened in all the public games of a type that were played out.
     *
     * @generated from rpc rapsheet.v1.QueryService.GetStatistics
     */
    getStatistics: {
        methodKind: "unary";
        input: typeof GetStatisticsRequestSchema;
        output: typeof GetStatisticsResponseSchema;
    };
    /**
     * Which scenarios of a solo campaign a player has completed, and which they may play.
     *
     * @generated from rpc rapsheet.v1.QueryService.GetCampaignProgress
     */
    getCampaignProgress: {
        methodKind: "unary";
        input: typeof GetCampaignProgressRequestSchema;
        output: typeof GetCampaignProgressResponseSchema;
    };
    /**
     * The rows of a read model that a plug-in keeps. Only admins may read one, unless it is public.
     *
     * @generated from rpc rapsheet.v1.QueryService.ListRows
     */
    listRows: {
        methodKind: "unary";
        input: typeof ListRowsRequestSchema;
        output: typeof ListRowsResponseSchema;
    };
}>;
