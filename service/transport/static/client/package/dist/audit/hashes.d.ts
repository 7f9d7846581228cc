import type { Draw } from "../gen/rapsheet/v1/envelope_pb.js";
export declare function eventHash(gameId: string, previous: Uint8Array, publicBytes: Uint8Array, digests: Uint8Array[]): Uint8Array;
export declare function hiddenDigest(data: Uint8Array): Uint8Array;
export declare function saltOf(gameId: string, seed: Uint8Array, version: number, part: number): Uint8Array;
export declare function nonceOf(gameId: string, seed: Uint8Array, number: number): Uint8Array;
export declare function commitmentTo(gameId: string, number: number, nonce: Uint8Array): Uint8Array;
/** For each bound, the random word that was used. The outcome is that word modulo the bound. */
export declare function decidingWords(gameId: string, draw: Draw, clientSeeds: Uint8Array[]): number[];
