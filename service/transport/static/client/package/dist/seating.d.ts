import { type MessageInitShape } from "@bufbuild/protobuf";
import { type CallOptions, type Client as Service } from "@connectrpc/connect";
import { type Game } from "./gen/rapsheet/v1/game_pb.js";
import { FindGameRequestSchema, type GameService } from "./gen/rapsheet/v1/game_service_pb.js";
import { type Limits, type WatchOptions } from "./resume.js";
/** The part of `Client` that this module uses. */
interface Caller extends Limits {
    readonly games: Service<typeof GameService>;
    watchGame(gameId: string, options: WatchOptions): AsyncIterable<{
        game: Game;
    }>;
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
export declare function takeSeat({ games }: Caller, gameId: string, { inviteCode, ...options }: TakeSeatOptions): Promise<TakenSeat>;
export declare function findGame(client: Caller, terms: MessageInitShape<typeof FindGameRequestSchema>, options: FindGameOptions): Promise<Game>;
export {};
