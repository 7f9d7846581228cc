import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Any } from "@bufbuild/protobuf/wkt";
import { type CallOptions, type Client as Service, type Transport } from "@connectrpc/connect";
import { ServerClock } from "./clock.js";
import { AdminService, type WatchFeedResponse } from "./gen/rapsheet/v1/admin_service_pb.js";
import { type Event, type Game, type LegalMove } from "./gen/rapsheet/v1/game_pb.js";
import { type AnswerProposalResponse, type AnswerTakebackResponse, type DescribeGameTypeRequestSchema, type DescribeGameTypeResponse, type FindGameRequestSchema, GameService, type SubmitMoveResponse } from "./gen/rapsheet/v1/game_service_pb.js";
import { LedgerService } from "./gen/rapsheet/v1/ledger_service_pb.js";
import { type CreatePlayerResponse, PlayerService, type RedeemCodeResponse, type RefreshTokenResponse, type SignOutEverywhereResponse, type WatchPlayerResponse } from "./gen/rapsheet/v1/player_service_pb.js";
import { QueryService } from "./gen/rapsheet/v1/query_service_pb.js";
import { type WatchOptions } from "./resume.js";
import { type FindGameOptions, type TakenSeat, type TakeSeatOptions } from "./seating.js";
import { type Token } from "./session.js";
export interface ClientOptions {
    token?: Token;
    /** The language of the server's sentences, such as "de". English unless given. */
    language?: string;
    /** The deadline of one attempt at a call. 10 s unless given. */
    timeoutMs?: number;
    /** How long to go on trying while no server answers. 30 s unless given. */
    patienceMs?: number;
    /** A watch reconnects after this long without a heartbeat. 40 s unless given. */
    silenceMs?: number;
}
export interface WatchGameOptions extends WatchOptions {
    /** The last version that you have handled. 0, the default, begins with the first event. */
    afterVersion?: number;
    /** That event's hash, so that a history which differs is refused. */
    afterHash?: Uint8Array;
    /** Has each event carry the `view` after it, for animating. */
    includeViews?: boolean;
    /** Fills in `game.awaySeats`, and yields an update without events when they change. */
    includePresence?: boolean;
}
export interface WatchFeedOptions extends WatchOptions {
    /** The cursor of the last page that you have handled. Without it, begins at the first commit. */
    cursor?: string;
    /** Instead of a cursor: begin with the next commit. */
    fromNow?: boolean;
    /** Leave out each commit's events. */
    summariesOnly?: boolean;
}
export interface Update {
    /** Whole commands. May be empty on connecting, and for news of a deadline or of presence. */
    events: Event[];
    /** The game after those events. */
    game: Game;
}
/**
 * A client for the API's services. Each call carries the token, gets a command id, client
 * seed and freshness tokens if it takes them, is repeated while its outcome is unknown, and fails
 * with a `Refusal`.
 */
export declare class Client {
    readonly games: Service<typeof GameService>;
    readonly players: Service<typeof PlayerService>;
    readonly queries: Service<typeof QueryService>;
    readonly ledger: Service<typeof LedgerService>;
    readonly admin: Service<typeof AdminService>;
    token: Token;
    language: string;
    /** The token of the last write to each game. Queries send them, to reflect those writes. */
    readonly freshnessTokens: Map<string, string>;
    readonly timeoutMs: number;
    readonly patienceMs: number;
    readonly silenceMs: number;
    /** For each open `watchGame`, the version after this client's last move in that game. */
    private readonly watches;
    private readonly transports;
    /** With several transports, one for each server, the next is tried when one is away. */
    constructor(transport: Transport | readonly Transport[], options?: ClientOptions);
    /** Creates a guest and signs in as it. Store the token to be the same player later. */
    createPlayer(displayName: string, options?: CallOptions): Promise<CreatePlayerResponse>;
    /** Exchanges the guest token for one with a full lifetime, and uses that from now on. */
    refreshToken(options?: CallOptions): Promise<RefreshTokenResponse>;
    /** Signs in with a code or its link. A `preview` only says whose account it opens. */
    redeemCode(code: string, { preview, ...options }?: CallOptions & {
        preview?: boolean;
    }): Promise<RedeemCodeResponse>;
    /** Ends all your tokens and codes, the recovery code too, and uses a new token from now on. */
    signOutEverywhere(options?: CallOptions): Promise<SignOutEverywhereResponse>;
    /** Measures the server's time, by which deadlines pass. Measure again after the device slept. */
    getServerClock(options?: CallOptions): Promise<ServerClock>;
    /** Describes a game type, and registers its messages for `unpack`. */
    describeGameType(request: MessageInitShape<typeof DescribeGameTypeRequestSchema>, options?: CallOptions): Promise<DescribeGameTypeResponse>;
    /** Joins a game, but first reads the server's commitment, so that the dice are fair to you. */
    takeSeat(gameId: string, options?: TakeSeatOptions): Promise<TakenSeat>;
    /**
     * Waits for others who seek the same terms, takes your seat, and returns the started game. If
     * someone does not turn up, it seeks again.
     */
    findGame(terms: MessageInitShape<typeof FindGameRequestSchema>, options?: FindGameOptions): Promise<Game>;
    /** Makes a move in the game as you saw it. Refused with `Code.Aborted` if it has moved on. */
    move(game: Game, choice: LegalMove | Any, options?: CallOptions): Promise<SubmitMoveResponse>;
    /** Answers the request that `game` shows, and never a later one. */
    answerTakeback(game: Game, accept: boolean, options?: CallOptions): Promise<AnswerTakebackResponse>;
    /** Answers the proposal to draw, abort or pause that `game` shows, and never a later one. */
    answerProposal(game: Game, accept: boolean, options?: CallOptions): Promise<AnswerProposalResponse>;
    /** Yields each event once and in order, across broken connections, until the game is finished. */
    watchGame(gameId: string, options?: WatchGameOptions): AsyncGenerator<Update, void>;
    /** Yields notices about all your games. A reconnect repeats those of your open turns. */
    watchPlayer(options?: WatchOptions): AsyncGenerator<WatchPlayerResponse, void>;
    /** Yields every commit of every game, once and in pages, across broken connections. For admins. */
    watchFeed(options?: WatchFeedOptions): AsyncGenerator<WatchFeedResponse, void>;
    /** Returns the game's sealed export, as the text of a file for `rapsheet verify`. */
    exportGame(gameId: string, options?: CallOptions): Promise<string>;
    /** Returns all that is held about you, as JSON Lines. An admin may name any player. */
    exportPlayer(playerId?: string, options?: CallOptions): Promise<string>;
    /** Returns the lines of a stream as one text. After a break it starts afresh. */
    private download;
    private withKnownTypes;
}
