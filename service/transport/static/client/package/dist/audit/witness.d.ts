import type { Update } from "../client.js";
import { type Draw } from "../gen/rapsheet/v1/envelope_pb.js";
import { type Event } from "../gen/rapsheet/v1/game_pb.js";
import { type Entry, type EventRecord } from "./entry.js";
/** A public draw that has passed the checks, with all that it takes to explain it. */
export interface CheckedDraw extends Pick<Draw, "number" | "nonce" | "bounds" | "outcomes"> {
    /** The event that holds it. */
    version: number;
    /** The earlier event that fixed it, with `commitment`. */
    committedAt: number;
    commitment: Uint8Array;
    /** Each outcome is one of these, modulo its bound. */
    words: number[];
    /** What the dice show, if it is a roll. */
    dice?: number[];
}
/**
 * Checks a game's hash chain, public draws and agreements, without its rules. Pass it each event
 * once, from version 1. It throws `Cheating` at a bad one.
 */
export declare class Witness {
    readonly gameId: string;
    version: number;
    headHash: Uint8Array<ArrayBufferLike>;
    /** The seed that you joined with: the game must not start without it. Clear it if you leave. */
    clientSeed: Uint8Array | undefined;
    /** In seat order, once the game has started. Takebacks and replaced seats do not change them. */
    clientSeeds: Uint8Array[] | undefined;
    /** The game's seed, if the first event's hidden part was open. */
    seed: Uint8Array | undefined;
    finished: boolean;
    /** By the version of their event. */
    readonly draws: Map<number, CheckedDraw>;
    /** Payload types that `registry` lacked. Their hashes and draws were checked, their dice not. */
    readonly unknownTypes: Set<string>;
    private readonly seats;
    private readonly agreements;
    private host;
    /** The client seed of each player who was removed before the start, by their id. */
    private readonly removed;
    private reserved;
    private result;
    private pending;
    private unixMillis;
    constructor(gameId: string, options?: {
        clientSeed?: Uint8Array;
    });
    /** Whether the player who gave `clientSeed` was removed before the start. */
    get kicked(): boolean;
    /** Checks an event from the API, and that its other fields agree with its hashed bytes. */
    see(event: Event): void;
    /** Checks an update's events, and that its game has their head and their result. */
    seeUpdate({ events, game }: Update): void;
    /** Checks an event from an export. */
    seeRecord(record: EventRecord): Entry;
    private read;
    private accept;
    /** Follows the events that decide what goes into the draws. */
    private follow;
    private changeSeat;
    private start;
    private checkDraw;
    private commitTo;
    private checkSalts;
    private require;
    private cheating;
}
