import { type Receipt, type Seal, type Trust } from "./seal.js";
import { Witness } from "./witness.js";
export interface VerifyOptions extends Trust {
    /** Heads that you saw earlier. The export must contain each, and match any `gameId`. */
    receipts?: readonly (Receipt & {
        gameId?: string;
    })[];
}
/** An export that passed the checks. Pass it to `verifyProof`. */
export interface VerifiedExport extends Seal {
    gameType: string;
    private: boolean;
    /** False for a running game: it passed so far, and its seed is still secret. */
    finished: boolean;
    /** It has seen every event, and has the draws. */
    witness: Witness;
}
/**
 * Checks an export's chain, draws, readable forms and seal, but not the game's rules. Throws
 * `Cheating` or `Unreadable`.
 */
export declare function verifyExport(file: string | Uint8Array, options?: VerifyOptions): VerifiedExport;
