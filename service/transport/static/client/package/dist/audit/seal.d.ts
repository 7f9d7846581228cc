import { type PublicKey } from "./keys.js";
/** A version and its hash, which stand for the history up to there. A `Game` is one. */
export interface Receipt {
    version: number;
    headHash: Uint8Array;
}
/** A server's signature over a game's head. */
export interface Seal extends Receipt {
    gameId: string;
    publicKey: Uint8Array;
    keyId: string;
    signature: Uint8Array;
}
export interface Trust {
    /** The server's keys. Without any, a signature by any key passes: anyone can make one. */
    publicKeys?: readonly PublicKey[];
}
export declare const keyIdOf: (key: Uint8Array) => string;
/** Checks the `receipt` of `GetReceipt`, and returns what it says. Throws `Cheating` or `Unreadable`. */
export declare function verifyReceipt(receipt: string | Uint8Array, { publicKeys }?: Trust): Seal;
export declare const isSealLine: (line: unknown) => boolean;
/** Reads a seal, which must be the last value of its file. */
export declare function readSeal(line: unknown, rest: Iterator<unknown>): Seal;
export declare function checkSignature({ gameId, version, headHash, publicKey, signature }: Seal): void;
export declare function checkTrusted(seal: Seal, publicKeys?: readonly PublicKey[]): void;
