import { type Timestamp } from "@bufbuild/protobuf/wkt";
import type { Game } from "./gen/rapsheet/v1/game_pb.js";
/** The server's time, from `Client.getServerClock`. A device's own may be minutes off. */
export declare class ServerClock {
    readonly offsetMs: number;
    constructor(offsetMs?: number);
    /** Makes a clock from a time that the server has just sent. */
    static measured(time: Timestamp | undefined, roundTripMs: number): ServerClock;
    /** Like `Date.now()`. */
    now(): number;
    /** The time that a seat has now, running or not. Undefined if nothing limits it. */
    timeLeftMs(game: Game, seat: number): number | undefined;
}
