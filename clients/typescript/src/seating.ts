// Getting a seat: in a given game, or in whichever one a quick match finds.
import { clone, create, type MessageInitShape } from "@bufbuild/protobuf";
import { type CallOptions, Code, type Client as Service } from "@connectrpc/connect";
import { unpack } from "./any.js";
import { type Game, GameStatus } from "./gen/rapsheet/v1/game_pb.js";
import {
  type FindGameRequest,
  FindGameRequestSchema,
  type GameService,
} from "./gen/rapsheet/v1/game_service_pb.js";
import { PlayerJoinedSchema } from "./gen/rapsheet/v1/table_pb.js";
import { Refusal } from "./refusal.js";
import { type Limits, resume, type WatchOptions } from "./resume.js";
import { newClientSeed, newCommandId } from "./session.js";

/** The part of `Client` that this module uses. */
interface Caller extends Limits {
  readonly games: Service<typeof GameService>;
  watchGame(gameId: string, options: WatchOptions): AsyncIterable<{ game: Game }>;
}

/** A player keeps this to check later that the server chose its seed before it knew theirs. */
export interface TakenSeat {
  game: Game;
  /** The hash of the first event, which commits the server to its seed. Read before joining. */
  firstHash: Uint8Array;
  clientSeed: Uint8Array;
  /** The version of the `PlayerJoined` event, which must hold `clientSeed`. */
  joinedAt: number;
}

export interface TakeSeatOptions extends CallOptions {
  inviteCode?: string;
}

export interface FindGameOptions extends WatchOptions {
  /** Withdraws, and rejects with the signal's reason. A seat that was taken stays taken. */
  signal?: AbortSignal;
  /** Called once you are matched and seated, while the others may still be on their way. */
  onSeated?: (seat: TakenSeat) => void;
  /** Called when someone did not turn up, and the search begins again. */
  onMissed?: () => void;
}

export async function takeSeat(
  { games }: Caller,
  gameId: string,
  { inviteCode, ...options }: TakeSeatOptions,
): Promise<TakenSeat> {
  const [first] = (await games.listEvents({ gameId, inviteCode, pageSize: 1 }, options)).events;
  const clientSeed = newClientSeed();
  const { game, events } = await games.joinGame({ gameId, inviteCode, clientSeed }, options);
  const joined = events.find(({ payload }) => unpack(payload, PlayerJoinedSchema));
  if (!first || !game || !joined) throw new Error("The server's answers lack the game's events.");
  return { game, firstHash: first.hash, clientSeed, joinedAt: joined.version };
}

export async function findGame(
  client: Caller,
  terms: MessageInitShape<typeof FindGameRequestSchema>,
  options: FindGameOptions,
): Promise<Game> {
  const request = clone(FindGameRequestSchema, create(FindGameRequestSchema, terms));
  request.commandId ||= newCommandId();
  for (;;) {
    const gameId = await seek(client, request, options);
    const game = await sitUntilStart(client, gameId, options);
    if (game) return game;
    request.commandId = newCommandId(); // the old one would find the same match again
    options.onMissed?.();
  }
}

/** Returns the id of a game in which a seat is reserved. */
async function seek(client: Caller, request: FindGameRequest, options: WatchOptions) {
  const open = (signal: AbortSignal) => client.games.findGame(request, { signal });
  for await (const { game } of resume(open, client, options)) {
    if (game) return game.id;
  }
  throw options.signal?.reason; // only an abort ends `resume`
}

/** Undefined if the game ends before it starts. */
async function sitUntilStart(client: Caller, gameId: string, options: FindGameOptions) {
  const { signal } = options;
  const seat = await takeSeat(client, gameId, { signal }).catch((error) => {
    // The game has expired, or this player has joined from elsewhere.
    if (!(error instanceof Refusal) || error.code !== Code.FailedPrecondition) throw error;
  });
  if (seat) options.onSeated?.(seat);
  for await (const { game } of client.watchGame(gameId, options)) {
    if (game.status !== GameStatus.OPEN) return game.view && game;
  }
  throw signal?.reason;
}
