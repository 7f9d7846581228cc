// Getting a seat: in a given game, or in whichever one a quick match finds.
import { clone, create } from "@bufbuild/protobuf";
import { Code } from "@connectrpc/connect";
import { unpack } from "./any.js";
import { GameStatus } from "./gen/rapsheet/v1/game_pb.js";
import { FindGameRequestSchema, } from "./gen/rapsheet/v1/game_service_pb.js";
import { PlayerJoinedSchema } from "./gen/rapsheet/v1/table_pb.js";
import { Refusal } from "./refusal.js";
import { resume } from "./resume.js";
import { newClientSeed, newCommandId } from "./session.js";
export async function takeSeat({ games }, gameId, { inviteCode, ...options }) {
    const [first] = (await games.listEvents({ gameId, inviteCode, pageSize: 1 }, options)).events;
    const clientSeed = newClientSeed();
    const { game, events } = await games.joinGame({ gameId, inviteCode, clientSeed }, options);
    const joined = events.find(({ payload }) => unpack(payload, PlayerJoinedSchema));
    if (!first || !game || !joined)
        throw new Error("The server's answers lack the game's events.");
    return { game, firstHash: first.hash, clientSeed, joinedAt: joined.version };
}
export async function findGame(client, terms, options) {
    const request = clone(FindGameRequestSchema, create(FindGameRequestSchema, terms));
    request.commandId ||= newCommandId();
    for (;;) {
        const gameId = await seek(client, request, options);
        const game = await sitUntilStart(client, gameId, options);
        if (game)
            return game;
        request.commandId = newCommandId(); // the old one would find the same match again
        options.onMissed?.();
    }
}
/** Returns the id of a game in which a seat is reserved. */
async function seek(client, request, options) {
    const open = (signal) => client.games.findGame(request, { signal });
    for await (const { game } of resume(open, client, options)) {
        if (game)
            return game.id;
    }
    throw options.signal?.reason; // only an abort ends `resume`
}
/** Undefined if the game ends before it starts. */
async function sitUntilStart(client, gameId, options) {
    const { signal } = options;
    const seat = await takeSeat(client, gameId, { signal }).catch((error) => {
        // The game has expired, or this player has joined from elsewhere.
        if (!(error instanceof Refusal) || error.code !== Code.FailedPrecondition)
            throw error;
    });
    if (seat)
        options.onSeated?.(seat);
    for await (const { game } of client.watchGame(gameId, options)) {
        if (game.status !== GameStatus.OPEN)
            return game.view && game;
    }
    throw signal?.reason;
}
