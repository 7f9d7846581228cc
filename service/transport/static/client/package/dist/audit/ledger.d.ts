import { type Receipt, type Trust } from "./seal.js";
/** The game that a proof should cover, such as the result of `verifyExport`. */
export interface FinishedGame extends Receipt {
    gameId: string;
    private: boolean;
    /** The key that sealed it, which is trusted if no `publicKeys` are given. */
    publicKey?: Uint8Array;
}
/** Where a game is in the ledger, and the checkpoint that says so. */
export interface VerifiedProof {
    /** Counted from 0. */
    index: number;
    origin: string;
    size: number;
    root: Uint8Array;
    /** Of the key that signed the checkpoint. */
    keyId: string;
}
/**
 * Checks that the `proof` of `GetGameProof` puts this very history in a signed checkpoint. Throws
 * `Cheating` or `Unreadable`.
 */
export declare function verifyProof(proof: string | Uint8Array, game: FinishedGame, { publicKeys }?: Trust): VerifiedProof;
