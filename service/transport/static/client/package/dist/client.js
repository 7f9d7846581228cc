import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Code, createClient, } from "@connectrpc/connect";
import { addDescriptors, isUnknown } from "./any.js";
import { Backoff } from "./backoff.js";
import { ServerClock } from "./clock.js";
import { withFailover } from "./failover.js";
import { AdminService } from "./gen/rapsheet/v1/admin_service_pb.js";
import { GameStatus } from "./gen/rapsheet/v1/game_pb.js";
import { GameService, } from "./gen/rapsheet/v1/game_service_pb.js";
import { LedgerService } from "./gen/rapsheet/v1/ledger_service_pb.js";
import { PlayerService, } from "./gen/rapsheet/v1/player_service_pb.js";
import { QueryService } from "./gen/rapsheet/v1/query_service_pb.js";
import { parseGameId } from "./pasted.js";
import { endsToken, Refusal } from "./refusal.js";
import { resume, withSilenceLimit } from "./resume.js";
import { findGame, takeSeat, } from "./seating.js";
import { withSession } from "./session.js";
/** A version that no takeback or proposal has. 0 would answer whichever is pending. */
const NO_REQUEST = 1;
/**
 * A client for the API's services. Each call carries the token, gets a command id, client
 * seed and freshness tokens if it takes them, is repeated while its outcome is unknown, and fails
 * with a `Refusal`.
 */
export class Client {
    games;
    players;
    queries;
    ledger;
    admin;
    token;
    language;
    /** The token of the last write to each game. Queries send them, to reflect those writes. */
    freshnessTokens = new Map();
    timeoutMs;
    patienceMs;
    silenceMs;
    /** For each open `watchGame`, the version after this client's last move in that game. */
    watches = new Set();
    transports;
    /** With several transports, one for each server, the next is tried when one is away. */
    constructor(transport, options = {}) {
        this.token = options.token ?? "";
        this.language = options.language ?? "";
        this.timeoutMs = options.timeoutMs ?? 10_000;
        this.patienceMs = options.patienceMs ?? 30_000;
        this.silenceMs = options.silenceMs ?? 40_000;
        this.transports = [transport].flat();
        const session = withSession(withFailover(this.transports), this);
        this.games = createClient(GameService, session);
        this.players = createClient(PlayerService, session);
        this.queries = createClient(QueryService, session);
        this.ledger = createClient(LedgerService, session);
        this.admin = createClient(AdminService, session);
    }
    /** Creates a guest and signs in as it. Store the token to be the same player later. */
    async createPlayer(displayName, options) {
        const earlier = this.token;
        this.token = ""; // the server refuses any call that carries an expired token
        try {
            const player = await this.players.createPlayer({ displayName }, options);
            this.token = player.token;
            return player;
        }
        finally {
            this.token ||= earlier;
        }
    }
    /** Exchanges the guest token for one with a full lifetime, and uses that from now on. */
    async refreshToken(options) {
        const fresh = await this.players.refreshToken({}, options);
        this.token = fresh.token;
        return fresh;
    }
    /** Signs in with a code or its link. A `preview` only says whose account it opens. */
    async redeemCode(code, { preview = false, ...options } = {}) {
        const request = { code, preview };
        // A good token has tries of its own, but the server refuses any call that carries a bad one.
        const opened = await this.players.redeemCode(request, options).catch((error) => {
            if (!(error instanceof Refusal) || error.code !== Code.Unauthenticated)
                throw error;
            const { language, timeoutMs, patienceMs } = this;
            const anonymous = new Client(this.transports, { language, timeoutMs, patienceMs });
            return anonymous.players.redeemCode(request, options);
        });
        if (opened.token)
            this.token = opened.token;
        return opened;
    }
    /** Ends all your tokens and codes, the recovery code too, and uses a new token from now on. */
    async signOutEverywhere(options) {
        const fresh = await this.players.signOutEverywhere({}, options);
        this.token = fresh.token;
        return fresh;
    }
    /** Measures the server's time, by which deadlines pass. Measure again after the device slept. */
    async getServerClock(options) {
        const sent = Date.now();
        const { time } = await this.games.getServerInfo({}, options);
        return ServerClock.measured(time, Date.now() - sent);
    }
    /** Describes a game type, and registers its messages for `unpack`. */
    async describeGameType(request, options) {
        const description = await this.games.describeGameType(request, options);
        addDescriptors(description.descriptors);
        return description;
    }
    /** Joins a game, but first reads the server's commitment, so that the dice are fair to you. */
    takeSeat(gameId, options = {}) {
        return takeSeat(this, gameId, options);
    }
    /**
     * Waits for others who seek the same terms, takes your seat, and returns the started game. If
     * someone does not turn up, it seeks again.
     */
    findGame(terms, options = {}) {
        return findGame(this, terms, options);
    }
    /** Makes a move in the game as you saw it. Refused with `Code.Aborted` if it has moved on. */
    async move(game, choice, options) {
        const move = "typeUrl" in choice ? choice : choice.move;
        const seen = { gameId: game.id, expectedVersion: game.version, expectedHash: game.headHash };
        const answer = await this.games.submitMove({ ...seen, move }, options);
        for (const watch of this.watches) {
            if (watch.gameId === game.id)
                watch.movedAt = answer.game?.version ?? 0;
        }
        return answer;
    }
    /** Answers the request that `game` shows, and never a later one. */
    answerTakeback(game, accept, options) {
        const requestVersion = game.takeback?.requestVersion ?? NO_REQUEST;
        return this.games.answerTakeback({ gameId: game.id, accept, requestVersion }, options);
    }
    /** Answers the proposal to draw, abort or pause that `game` shows, and never a later one. */
    answerProposal(game, accept, options) {
        const requestVersion = game.proposal?.requestVersion ?? NO_REQUEST;
        return this.games.answerProposal({ gameId: game.id, accept, requestVersion }, options);
    }
    /** Yields each event once and in order, across broken connections, until the game is finished. */
    async *watchGame(gameId, options = {}) {
        gameId = parseGameId(gameId);
        let { afterVersion, afterHash } = options;
        let shown;
        const watch = { gameId, movedAt: 0 };
        const views = options.includeViews ? { includeViews: true } : {};
        const presence = options.includePresence ? { includePresence: true } : {};
        const open = (signal) => {
            [shown, watch.movedAt] = [undefined, 0]; // a failover may have lost that move
            const request = { gameId, afterVersion, afterHash, ...views, ...presence };
            const messages = this.games.watchGame(request, { signal });
            return this.withKnownTypes(gameId, messages, signal);
        };
        this.watches.add(watch);
        try {
            for await (const { events, game } of resume(open, this, options)) {
                if (!game || (shown && !events.length && unlogged(shown) === unlogged(game)))
                    continue;
                [afterVersion, afterHash, shown] = [game.version, game.headHash, game];
                // An update from before our last move must not offer that decision again.
                if (game.version < watch.movedAt)
                    game.legalMoves = [];
                yield { events, game };
                if (game.status === GameStatus.FINISHED)
                    return;
            }
        }
        finally {
            this.watches.delete(watch);
        }
    }
    /** Yields notices about all your games. A reconnect repeats those of your open turns. */
    async *watchPlayer(options = {}) {
        const open = (signal) => this.players.watchPlayer({}, { signal });
        for await (const message of resume(open, this, options)) {
            if (message.game)
                yield message;
        }
    }
    /** Yields every commit of every game, once and in pages, across broken connections. For admins. */
    async *watchFeed(options = {}) {
        let { cursor, fromNow, summariesOnly } = options;
        const open = (signal) => this.admin.watchFeed({ cursor, fromNow, summariesOnly }, { signal });
        for await (const page of resume(open, this, options)) {
            [cursor, fromNow] = [page.cursor, false];
            if (page.commits.length)
                yield page;
        }
    }
    /** Returns the game's sealed export, as the text of a file for `rapsheet verify`. */
    exportGame(gameId, options) {
        const open = (signal) => this.games.exportGame({ gameId: parseGameId(gameId) }, { ...options, signal });
        return this.download(open, options);
    }
    /** Returns all that is held about you, as JSON Lines. An admin may name any player. */
    exportPlayer(playerId = "", options) {
        const open = (signal) => this.players.exportPlayer({ playerId }, { ...options, signal });
        return this.download(open, options);
    }
    /** Returns the lines of a stream as one text. After a break it starts afresh. */
    async download(open, options) {
        const backoff = new Backoff(this.patienceMs, options?.signal);
        for (;;) {
            options?.signal?.throwIfAborted();
            const { token } = this;
            try {
                let text = "";
                for await (const { lines } of withSilenceLimit(open, this.silenceMs, options?.signal)) {
                    for (const line of lines)
                        text += `${line}\n`;
                }
                return text;
            }
            catch (error) {
                if (!(error instanceof Refusal))
                    throw error;
                if (endsToken(error) && token !== this.token)
                    continue;
                await backoff.pauseOrThrow(error);
            }
        }
    }
    async *withKnownTypes(gameId, messages, signal) {
        for await (const message of messages) {
            const packed = [message.game?.view, ...message.events.map((event) => event.payload)];
            if (packed.some(isUnknown))
                await this.describeGameType({ gameId }, { signal });
            yield message;
        }
    }
}
/** What can change without an event: who is away, and the deadlines after an outage. */
function unlogged(game) {
    const deadlines = [game, ...game.seats].map(({ deadline }) => deadline && timestampMs(deadline));
    return `${game.awaySeats} ${deadlines}`;
}
