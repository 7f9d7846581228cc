import type { GenFile, GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import type { Any, Duration } from "@bufbuild/protobuf/wkt";
import type { Clock, Event, Game, GameSummary } from "./game_pb.js";
import type { Ban } from "./player_service_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/v1/admin_service.proto.
 */
export declare const file_rapsheet_v1_admin_service: GenFile;
/**
 * The fields without a comment are as in CreateGameRequest.
 *
 * @generated from message rapsheet.v1.ArrangeGameRequest
 */
export type ArrangeGameRequest = Message<"rapsheet.v1.ArrangeGameRequest"> & {
    /**
     * Unique among all admins' ArrangeGame calls, so a retry may come with another token.
     *
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_type = 2;
     */
    gameType: string;
    /**
     * In seat order. For a scenario, only its player.
     *
     * @generated from field: repeated rapsheet.v1.ArrangedSeat seats = 3;
     */
    seats: ArrangedSeat[];
    /**
     * Your own ids: at most 8, with keys and values of at most 64 characters. They stay in the
     * game's log for good, and all who see the game see them.
     *
     * @generated from field: map<string, string> labels = 4;
     */
    labels: {
        [key: string]: string;
    };
    /**
     * Seat everyone and start at once. No player then has a client seed in the draws.
     *
     * @generated from field: bool start = 5;
     */
    start: boolean;
    /**
     * The game expires unless everyone joins within this time, from 0.1 s to 30 days. Absent or 0
     * leaves it to the server's idle expiry.
     *
     * @generated from field: google.protobuf.Duration join_timeout = 6;
     */
    joinTimeout?: Duration | undefined;
    /**
     * @generated from field: google.protobuf.Any options = 7;
     */
    options?: Any | undefined;
    /**
     * @generated from field: google.protobuf.Duration move_timeout = 8;
     */
    moveTimeout?: Duration | undefined;
    /**
     * @generated from field: bool private = 9;
     */
    private: boolean;
    /**
     * @generated from field: string content = 10;
     */
    content: string;
    /**
     * @generated from field: string scenario = 11;
     */
    scenario: string;
    /**
     * May be left out: it is the number of `seats`.
     *
     * @generated from field: uint32 seat_count = 12;
     */
    seatCount: number;
    /**
     * @generated from field: rapsheet.v1.Clock clock = 13;
     */
    clock?: Clock | undefined;
    /**
     * @generated from field: bool allow_autopilot = 14;
     */
    allowAutopilot: boolean;
    /**
     * @generated from field: bool allow_takebacks = 15;
     */
    allowTakebacks: boolean;
    /**
     * @generated from field: bool rated = 16;
     */
    rated: boolean;
    /**
     * Whether players may call Propose and GiveTime. An abort always needs everyone's consent here.
     *
     * @generated from field: bool allow_agreements = 17;
     */
    allowAgreements: boolean;
};
/**
 * Describes the message rapsheet.v1.ArrangeGameRequest.
 * Use `create(ArrangeGameRequestSchema)` to create a new message.
 */
export declare const ArrangeGameRequestSchema: GenMessage<ArrangeGameRequest>;
/**
 * @generated from message rapsheet.v1.ArrangedSeat
 */
export type ArrangedSeat = Message<"rapsheet.v1.ArrangedSeat"> & {
    /**
     * @generated from oneof rapsheet.v1.ArrangedSeat.holder
     */
    holder: {
        /**
         * The outside issuer's `sub`. One that has never called gets its player id now.
         *
         * @generated from field: string subject = 1;
         */
        value: string;
        case: "subject";
    } | {
        /**
         * @generated from field: string player_id = 2;
         */
        value: string;
        case: "playerId";
    } | {
        /**
         * The kind of bot.
         *
         * @generated from field: string bot = 3;
         */
        value: string;
        case: "bot";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message rapsheet.v1.ArrangedSeat.
 * Use `create(ArrangedSeatSchema)` to create a new message.
 */
export declare const ArrangedSeatSchema: GenMessage<ArrangedSeat>;
/**
 * @generated from message rapsheet.v1.ArrangeGameResponse
 */
export type ArrangeGameResponse = Message<"rapsheet.v1.ArrangeGameResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.ArrangeGameResponse.
 * Use `create(ArrangeGameResponseSchema)` to create a new message.
 */
export declare const ArrangeGameResponseSchema: GenMessage<ArrangeGameResponse>;
/**
 * @generated from message rapsheet.v1.FindPlayerRequest
 */
export type FindPlayerRequest = Message<"rapsheet.v1.FindPlayerRequest"> & {
    /**
     * The outside issuer's `sub`.
     *
     * @generated from field: string subject = 1;
     */
    subject: string;
};
/**
 * Describes the message rapsheet.v1.FindPlayerRequest.
 * Use `create(FindPlayerRequestSchema)` to create a new message.
 */
export declare const FindPlayerRequestSchema: GenMessage<FindPlayerRequest>;
/**
 * @generated from message rapsheet.v1.FindPlayerResponse
 */
export type FindPlayerResponse = Message<"rapsheet.v1.FindPlayerResponse"> & {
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
 * Describes the message rapsheet.v1.FindPlayerResponse.
 * Use `create(FindPlayerResponseSchema)` to create a new message.
 */
export declare const FindPlayerResponseSchema: GenMessage<FindPlayerResponse>;
/**
 * @generated from message rapsheet.v1.VoidGameRequest
 */
export type VoidGameRequest = Message<"rapsheet.v1.VoidGameRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * Why. It goes into the game's log for good, where all its readers see it.
     *
     * @generated from field: string note = 3;
     */
    note: string;
};
/**
 * Describes the message rapsheet.v1.VoidGameRequest.
 * Use `create(VoidGameRequestSchema)` to create a new message.
 */
export declare const VoidGameRequestSchema: GenMessage<VoidGameRequest>;
/**
 * @generated from message rapsheet.v1.VoidGameResponse
 */
export type VoidGameResponse = Message<"rapsheet.v1.VoidGameResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.VoidGameResponse.
 * Use `create(VoidGameResponseSchema)` to create a new message.
 */
export declare const VoidGameResponseSchema: GenMessage<VoidGameResponse>;
/**
 * @generated from message rapsheet.v1.ReplaceSeatRequest
 */
export type ReplaceSeatRequest = Message<"rapsheet.v1.ReplaceSeatRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * Required.
     *
     * @generated from field: optional uint32 seat = 3;
     */
    seat?: number | undefined;
    /**
     * @generated from oneof rapsheet.v1.ReplaceSeatRequest.holder
     */
    holder: {
        /**
         * Not one who holds, or has held, another seat of this game.
         *
         * @generated from field: string player_id = 4;
         */
        value: string;
        case: "playerId";
    } | {
        /**
         * The kind of bot.
         *
         * @generated from field: string bot = 5;
         */
        value: string;
        case: "bot";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message rapsheet.v1.ReplaceSeatRequest.
 * Use `create(ReplaceSeatRequestSchema)` to create a new message.
 */
export declare const ReplaceSeatRequestSchema: GenMessage<ReplaceSeatRequest>;
/**
 * @generated from message rapsheet.v1.ReplaceSeatResponse
 */
export type ReplaceSeatResponse = Message<"rapsheet.v1.ReplaceSeatResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.ReplaceSeatResponse.
 * Use `create(ReplaceSeatResponseSchema)` to create a new message.
 */
export declare const ReplaceSeatResponseSchema: GenMessage<ReplaceSeatResponse>;
/**
 * @generated from message rapsheet.v1.ForfeitSeatRequest
 */
export type ForfeitSeatRequest = Message<"rapsheet.v1.ForfeitSeatRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * Required.
     *
     * @generated from field: optional uint32 seat = 3;
     */
    seat?: number | undefined;
    /**
     * Why. It goes into the game's log for good, where all its readers see it.
     *
     * @generated from field: string note = 4;
     */
    note: string;
};
/**
 * Describes the message rapsheet.v1.ForfeitSeatRequest.
 * Use `create(ForfeitSeatRequestSchema)` to create a new message.
 */
export declare const ForfeitSeatRequestSchema: GenMessage<ForfeitSeatRequest>;
/**
 * @generated from message rapsheet.v1.ForfeitSeatResponse
 */
export type ForfeitSeatResponse = Message<"rapsheet.v1.ForfeitSeatResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.ForfeitSeatResponse.
 * Use `create(ForfeitSeatResponseSchema)` to create a new message.
 */
export declare const ForfeitSeatResponseSchema: GenMessage<ForfeitSeatResponse>;
/**
 * A player, as a moderator sees them.
 *
 * @generated from message rapsheet.v1.PlayerProfile
 */
export type PlayerProfile = Message<"rapsheet.v1.PlayerProfile"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * Free text: escape it.
     *
     * @generated from field: string display_name = 2;
     */
    displayName: string;
    /**
     * The outside issuer's `sub`. Empty for a guest.
     *
     * @generated from field: string subject = 3;
     */
    subject: string;
    /**
     * Present while they are banned.
     *
     * @generated from field: rapsheet.v1.Ban ban = 4;
     */
    ban?: Ban | undefined;
    /**
     * An admin has set the name, and has not released it.
     *
     * @generated from field: bool name_held = 5;
     */
    nameHeld: boolean;
};
/**
 * Describes the message rapsheet.v1.PlayerProfile.
 * Use `create(PlayerProfileSchema)` to create a new message.
 */
export declare const PlayerProfileSchema: GenMessage<PlayerProfile>;
/**
 * @generated from message rapsheet.v1.BanPlayerRequest
 */
export type BanPlayerRequest = Message<"rapsheet.v1.BanPlayerRequest"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * Required, and at most 200 characters. The player is told it; no log or other player is.
     *
     * @generated from field: string reason = 2;
     */
    reason: string;
    /**
     * From a second to ten years. Absent means until UnbanPlayer.
     *
     * @generated from field: google.protobuf.Duration duration = 3;
     */
    duration?: Duration | undefined;
};
/**
 * Describes the message rapsheet.v1.BanPlayerRequest.
 * Use `create(BanPlayerRequestSchema)` to create a new message.
 */
export declare const BanPlayerRequestSchema: GenMessage<BanPlayerRequest>;
/**
 * @generated from message rapsheet.v1.BanPlayerResponse
 */
export type BanPlayerResponse = Message<"rapsheet.v1.BanPlayerResponse"> & {
    /**
     * @generated from field: rapsheet.v1.PlayerProfile player = 1;
     */
    player?: PlayerProfile | undefined;
};
/**
 * Describes the message rapsheet.v1.BanPlayerResponse.
 * Use `create(BanPlayerResponseSchema)` to create a new message.
 */
export declare const BanPlayerResponseSchema: GenMessage<BanPlayerResponse>;
/**
 * @generated from message rapsheet.v1.UnbanPlayerRequest
 */
export type UnbanPlayerRequest = Message<"rapsheet.v1.UnbanPlayerRequest"> & {
    /**
     * @generated from oneof rapsheet.v1.UnbanPlayerRequest.who
     */
    who: {
        /**
         * @generated from field: string player_id = 1;
         */
        value: string;
        case: "playerId";
    } | {
        /**
         * The outside issuer's `sub`. Its ban outlasts the deletion of its player.
         *
         * @generated from field: string subject = 2;
         */
        value: string;
        case: "subject";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message rapsheet.v1.UnbanPlayerRequest.
 * Use `create(UnbanPlayerRequestSchema)` to create a new message.
 */
export declare const UnbanPlayerRequestSchema: GenMessage<UnbanPlayerRequest>;
/**
 * @generated from message rapsheet.v1.UnbanPlayerResponse
 */
export type UnbanPlayerResponse = Message<"rapsheet.v1.UnbanPlayerResponse"> & {
    /**
     * Absent for a subject that has no player.
     *
     * @generated from field: rapsheet.v1.PlayerProfile player = 1;
     */
    player?: PlayerProfile | undefined;
};
/**
 * Describes the message rapsheet.v1.UnbanPlayerResponse.
 * Use `create(UnbanPlayerResponseSchema)` to create a new message.
 */
export declare const UnbanPlayerResponseSchema: GenMessage<UnbanPlayerResponse>;
/**
 * @generated from message rapsheet.v1.ReleaseNameRequest
 */
export type ReleaseNameRequest = Message<"rapsheet.v1.ReleaseNameRequest"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
};
/**
 * Describes the message rapsheet.v1.ReleaseNameRequest.
 * Use `create(ReleaseNameRequestSchema)` to create a new message.
 */
export declare const ReleaseNameRequestSchema: GenMessage<ReleaseNameRequest>;
/**
 * @generated from message rapsheet.v1.ReleaseNameResponse
 */
export type ReleaseNameResponse = Message<"rapsheet.v1.ReleaseNameResponse"> & {
    /**
     * @generated from field: rapsheet.v1.PlayerProfile player = 1;
     */
    player?: PlayerProfile | undefined;
};
/**
 * Describes the message rapsheet.v1.ReleaseNameResponse.
 * Use `create(ReleaseNameResponseSchema)` to create a new message.
 */
export declare const ReleaseNameResponseSchema: GenMessage<ReleaseNameResponse>;
/**
 * @generated from message rapsheet.v1.SearchPlayersRequest
 */
export type SearchPlayersRequest = Message<"rapsheet.v1.SearchPlayersRequest"> & {
    /**
     * Case, accents and punctuation do not matter. A player's id finds that player.
     *
     * @generated from field: string query = 1;
     */
    query: string;
    /**
     * From 1 to 1000. 0 means 50.
     *
     * @generated from field: int32 page_size = 2;
     */
    pageSize: number;
    /**
     * The `next_page_token` of an earlier answer to the same query.
     *
     * @generated from field: string page_token = 3;
     */
    pageToken: string;
};
/**
 * Describes the message rapsheet.v1.SearchPlayersRequest.
 * Use `create(SearchPlayersRequestSchema)` to create a new message.
 */
export declare const SearchPlayersRequestSchema: GenMessage<SearchPlayersRequest>;
/**
 * @generated from message rapsheet.v1.SearchPlayersResponse
 */
export type SearchPlayersResponse = Message<"rapsheet.v1.SearchPlayersResponse"> & {
    /**
     * In order of their names, from the word that matches on.
     *
     * @generated from field: repeated rapsheet.v1.PlayerProfile players = 1;
     */
    players: PlayerProfile[];
    /**
     * Empty on the last page.
     *
     * @generated from field: string next_page_token = 2;
     */
    nextPageToken: string;
};
/**
 * Describes the message rapsheet.v1.SearchPlayersResponse.
 * Use `create(SearchPlayersResponseSchema)` to create a new message.
 */
export declare const SearchPlayersResponseSchema: GenMessage<SearchPlayersResponse>;
/**
 * @generated from message rapsheet.v1.WatchFeedRequest
 */
export type WatchFeedRequest = Message<"rapsheet.v1.WatchFeedRequest"> & {
    /**
     * The cursor of the last message that you handled. Empty begins at the first commit ever.
     *
     * @generated from field: string cursor = 1;
     */
    cursor: string;
    /**
     * Instead of a cursor: begin with the next commit.
     *
     * @generated from field: bool from_now = 2;
     */
    fromNow: boolean;
    /**
     * Leave out each commit's events.
     *
     * @generated from field: bool summaries_only = 3;
     */
    summariesOnly: boolean;
};
/**
 * Describes the message rapsheet.v1.WatchFeedRequest.
 * Use `create(WatchFeedRequestSchema)` to create a new message.
 */
export declare const WatchFeedRequestSchema: GenMessage<WatchFeedRequest>;
/**
 * A message without commits is a heartbeat.
 *
 * @generated from message rapsheet.v1.WatchFeedResponse
 */
export type WatchFeedResponse = Message<"rapsheet.v1.WatchFeedResponse"> & {
    /**
     * @generated from field: repeated rapsheet.v1.FeedCommit commits = 1;
     */
    commits: FeedCommit[];
    /**
     * @generated from field: string cursor = 2;
     */
    cursor: string;
};
/**
 * Describes the message rapsheet.v1.WatchFeedResponse.
 * Use `create(WatchFeedResponseSchema)` to create a new message.
 */
export declare const WatchFeedResponseSchema: GenMessage<WatchFeedResponse>;
/**
 * The events of one command.
 *
 * @generated from message rapsheet.v1.FeedCommit
 */
export type FeedCommit = Message<"rapsheet.v1.FeedCommit"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string game_type = 3;
     */
    gameType: string;
    /**
     * The game after the command, as an admin sees it. It can be absent only with `unreadable`.
     *
     * @generated from field: rapsheet.v1.GameSummary summary = 4;
     */
    summary?: GameSummary | undefined;
    /**
     * The game's version after the command.
     *
     * @generated from field: uint32 version = 5;
     */
    version: number;
    /**
     * Why this server cannot read the game: unknown rules or events, or a damaged log. Empty if it
     * can. If it is set, `events` has whatever is still stored: unchecked, and without hidden data or
     * descriptions.
     *
     * @generated from field: string unreadable = 6;
     */
    unreadable: string;
};
/**
 * Describes the message rapsheet.v1.FeedCommit.
 * Use `create(FeedCommitSchema)` to create a new message.
 */
export declare const FeedCommitSchema: GenMessage<FeedCommit>;
/**
 * For operators, and a site's own backend. Every call needs an admin token, which
 * `rapsheet token --admin` mints.
 *
 * @generated from service rapsheet.v1.AdminService
 */
export declare const AdminService: GenService<{
    /**
     * Creates a game that has no host, with every seat reserved. Needs the scope `arrange`.
     *
     * @generated from rpc rapsheet.v1.AdminService.ArrangeGame
     */
    arrangeGame: {
        methodKind: "unary";
        input: typeof ArrangeGameRequestSchema;
        output: typeof ArrangeGameResponseSchema;
    };
    /**
     * NOT_FOUND until the subject has called, or has had a game arranged.
     *
     * @generated from rpc rapsheet.v1.AdminService.FindPlayer
     */
    findPlayer: {
        methodKind: "unary";
        input: typeof FindPlayerRequestSchema;
        output: typeof FindPlayerResponseSchema;
    };
    /**
     * Ends a game with no winner. It does not rank, and its hidden parts open. Needs the scope
     * `moderate`.
     *
     * @generated from rpc rapsheet.v1.AdminService.VoidGame
     */
    voidGame: {
        methodKind: "unary";
        input: typeof VoidGameRequestSchema;
        output: typeof VoidGameResponseSchema;
    };
    /**
     * Gives a seat of a running game to another player or a bot, which makes the game casual. Needs
     * the scope `moderate`.
     *
     * @generated from rpc rapsheet.v1.AdminService.ReplaceSeat
     */
    replaceSeat: {
        methodKind: "unary";
        input: typeof ReplaceSeatRequestSchema;
        output: typeof ReplaceSeatResponseSchema;
    };
    /**
     * Takes a seat out of a running game. It loses, as if it had resigned. Needs the scope `moderate`.
     *
     * @generated from rpc rapsheet.v1.AdminService.ForfeitSeat
     */
    forfeitSeat: {
        methodKind: "unary";
        input: typeof ForfeitSeatRequestSchema;
        output: typeof ForfeitSeatResponseSchema;
    };
    /**
     * Refuses the player's writes, ends their streams, takes them out of their unfinished games, and
     * leaves them out of the lists. It replaces any earlier ban. Needs the scope `moderate`.
     *
     * @generated from rpc rapsheet.v1.AdminService.BanPlayer
     */
    banPlayer: {
        methodKind: "unary";
        input: typeof BanPlayerRequestSchema;
        output: typeof BanPlayerResponseSchema;
    };
    /**
     * Lifts a ban, if there is one. Forfeited games stay lost. Needs the scope `moderate`.
     *
     * @generated from rpc rapsheet.v1.AdminService.UnbanPlayer
     */
    unbanPlayer: {
        methodKind: "unary";
        input: typeof UnbanPlayerRequestSchema;
        output: typeof UnbanPlayerResponseSchema;
    };
    /**
     * Lets a player, or their sign-in, change a name that an admin has set with UpdatePlayer. Needs
     * the scope `moderate`.
     *
     * @generated from rpc rapsheet.v1.AdminService.ReleaseName
     */
    releaseName: {
        methodKind: "unary";
        input: typeof ReleaseNameRequestSchema;
        output: typeof ReleaseNameResponseSchema;
    };
    /**
     * Finds players by the start of any word of their name. Needs the scope `moderate`.
     *
     * @generated from rpc rapsheet.v1.AdminService.SearchPlayers
     */
    searchPlayers: {
        methodKind: "unary";
        input: typeof SearchPlayersRequestSchema;
        output: typeof SearchPlayersResponseSchema;
    };
    /**
     * Every commit of every game, without hidden parts. Commits of one game come in order. Fails with
     * HISTORY_DIVERGED if the store has lost commits that the cursor covers.
     *
     * @generated from rpc rapsheet.v1.AdminService.WatchFeed
     */
    watchFeed: {
        methodKind: "server_streaming";
        input: typeof WatchFeedRequestSchema;
        output: typeof WatchFeedResponseSchema;
    };
}>;
