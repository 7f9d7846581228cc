export declare const KEY_HASH_BYTES = 4;
/** A seal key's bytes, or a ledger's verifier key, which also pins that ledger's origin. */
export type PublicKey = Uint8Array | string;
export interface TrustedKey {
    publicKey: Uint8Array;
    /** Without one, the key is trusted for any ledger. */
    origin?: string;
}
/** Throws `RangeError` for a string that is no verifier key. */
export declare function readKey(key: PublicKey): TrustedKey;
export declare function keyHashOf(origin: string, publicKey: Uint8Array): Uint8Array;
